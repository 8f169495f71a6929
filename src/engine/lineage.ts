import { Breeder, type BreederParts } from './breeder.js';
import { isBetter } from './fitness.js';
import { ScoredProgram } from './front.js';
import type { Genome, ReadonlyGenome } from './genome.js';
import type { Columns } from './population.js';

/** How a program came about. Only mothers link further back, which keeps a long run's memory small. */
export interface Birth {
  evaluation: number;
  generation: number;
  operators: string[];
  scored: ScoredProgram;
  mother?: Birth;
  father?: ScoredProgram;
}

export interface OperatorUse {
  operator: string;
  uses: number;
  /** Children that beat their mother. Null for an operator that has none. */
  improvements: number | null;
}

/** Notes which operators make each child. Only a replay asks for one, so ordinary runs pay nothing. */
export class Lineage {
  /** The birth of the run's best program. */
  best: Birth | undefined;
  readonly uses: Map<string, OperatorUse> = new Map();
  /** The operators that have worked on the child in the making. */
  applied: string[] = [];
  /** The births of this generation. */
  private recent: Birth[] = [];

  watch<Operator extends (...operands: never[]) => void>(name: string, operator: Operator): Operator {
    return ((...operands) => {
      this.applied.push(name);
      operator(...operands);
    }) as Operator;
  }

  announce(birth: Birth): void {
    if (this.recent[0]?.generation !== birth.generation) this.recent = [];
    this.recent.push(birth);
  }

  /** Under down-sampling a best program is known only at the end of its generation. */
  noteBest(program: Genome): void {
    this.best = this.recent.findLast(({ scored }) => sameGenes(program, scored.program));
  }

  count({ operators, scored, mother }: Birth): void {
    const improved =
      mother && isBetter(scored.error, scored.length, mother.scored.error, mother.scored.length);
    for (const operator of operators) {
      const use = this.uses.get(operator) ?? { operator, uses: 0, improvements: null };
      this.uses.set(operator, use);
      use.uses++;
      if (mother) use.improvements = (use.improvements ?? 0) + Number(improved);
    }
  }
}

function sameGenes(program: Genome, { genes, length }: Genome): boolean {
  return (
    program.length === length && genes.subarray(0, length).every((gene, at) => gene === program.genes[at])
  );
}

/** Breeds exactly as its base does, and gives every member its birth. */
export class TracingBreeder extends Breeder {
  private readonly lineage: Lineage;
  private origin: string = '';
  private parents: Birth[] = [];
  private last: Birth | undefined;

  constructor(parts: BreederParts, lineage: Lineage) {
    super(parts);
    this.lineage = lineage;
  }

  override addSuggestion(into: Columns): boolean {
    // A suggestion is a relative of the program scored last.
    this.expect('suggestion', this.last ? [this.last] : []);
    return super.addSuggestion(into);
  }

  override addRandom(into: Columns): void {
    this.expect(this.start.length > 0 ? 'start' : 'creation', []);
    super.addRandom(into);
  }

  override addChild(into: Columns, parents: Columns, select: () => number): void {
    this.expect('copy', []);
    super.addChild(into, parents, () => {
      const member = select();
      this.parents.push(parents.births[member]);
      return member;
    });
  }

  override addMutant(into: Columns, parents: Columns, member: number): void {
    this.expect('copy', [parents.births[member]]);
    super.addMutant(into, parents, member);
  }

  override addGenome(into: Columns, genome: ReadonlyGenome): boolean {
    this.expect('written by the search', []);
    return super.addGenome(into, genome);
  }

  override addSurvivor(into: Columns, source: Columns, member: number): void {
    this.expect('copy', [source.births[member]]);
    super.addSurvivor(into, source, member);
  }

  protected override admit(into: Columns): void {
    const { lineage, evaluator } = this;
    const [mother, father] = this.parents;
    const program = this.representation.express(into.vacant);
    const birth: Birth = {
      evaluation: evaluator.budget.evaluations + 1,
      generation: evaluator.generation,
      operators: lineage.applied.length > 0 ? lineage.applied : [this.origin],
      scored: new ScoredProgram(),
      mother,
      father: father?.scored,
    };
    birth.scored.program = program.clone();
    lineage.announce(birth);
    super.admit(into);
    birth.scored.keep(program, evaluator.score);
    lineage.count(birth);
    // A child that is its mother again adds no step to the line.
    this.last = mother && sameGenes(program, mother.scored.program) ? mother : birth;
    into.births[into.size - 1] = this.last;
  }

  private expect(origin: string, parents: Birth[]): void {
    this.origin = origin;
    this.parents = parents;
    this.lineage.applied = [];
  }
}
