import { type Evaluator, NO_PROGRAM, type ScoredProgram, withScore } from './evaluator.js';
import type { Genome } from './genome.js';
import { isBetter } from './standings.js';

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
  /** Of what each place in a population holds. */
  private readonly births: WeakMap<Genome, Birth> = new WeakMap();
  /** The operators that have worked on the child in the making. */
  private applied: string[] = [];
  /** The birth whose program is being scored, and the one that was scored before it. */
  private pending: Birth | undefined;
  private last: Birth | undefined;
  /** The newest of this generation's best, which down-sampling scores on all cases at its end. */
  private champion: Birth | undefined;

  watch<Operator extends (...operands: never[]) => void>(name: string, operator: Operator): Operator {
    return ((...operands) => {
      this.applied.push(name);
      operator(...operands);
    }) as Operator;
  }

  /** Takes a genome that has just been made. `origin` names the way, where no operator worked on it. */
  noteOrigin(genome: Genome, origin: string, mother?: Genome, father?: Genome): void {
    this.births.set(genome, {
      evaluation: 0,
      generation: 0,
      operators: this.applied.length > 0 ? this.applied : [origin],
      scored: NO_PROGRAM,
      // A suggestion is a relative of the program scored last.
      mother: origin === 'suggestion' ? this.last : mother && this.births.get(mother),
      father: father && this.births.get(father)?.scored,
    });
    this.applied = [];
  }

  noteCopy(copy: Genome, original: Genome): void {
    this.births.set(copy, this.births.get(original) as Birth);
  }

  /** Has a genome's program scored, and completes its birth. */
  evaluate(genome: Genome, program: Genome, evaluator: Evaluator): Float64Array {
    const birth = this.births.get(genome) as Birth;
    const { mother } = birth;
    birth.evaluation = evaluator.budget.evaluations + 1;
    birth.generation = evaluator.generation;
    this.pending = birth;
    const score = evaluator.evaluate(program);
    this.pending = undefined;
    birth.scored = withScore(program, score);
    this.count(birth);
    // A child that is its mother again adds no step to the line.
    this.last = mother && sameGenes(program, mother.scored.program) ? mother : birth;
    this.births.set(genome, this.last);
    return score;
  }

  /** The best keeps its score on all cases, where its birth may hold that on a sample. */
  noteBest(program: Genome, score: Float64Array): void {
    this.best = { ...((this.pending ?? this.champion) as Birth), scored: withScore(program, score) };
  }

  private count(birth: Birth): void {
    const { operators, mother, generation } = birth;
    const { champion } = this;
    if (champion?.generation !== generation || !outdoes(champion, birth)) this.champion = birth;
    const improved = mother && outdoes(birth, mother);
    for (const operator of operators) {
      const use = this.uses.get(operator) ?? { operator, uses: 0, improvements: null };
      this.uses.set(operator, use);
      use.uses++;
      if (mother) use.improvements = (use.improvements ?? 0) + Number(improved);
    }
  }
}

function outdoes({ scored }: Birth, { scored: other }: Birth): boolean {
  return isBetter(scored.error, scored.length, other.error, other.length);
}

function sameGenes(program: Genome, { genes, length }: Genome): boolean {
  return (
    program.length === length && genes.subarray(0, length).every((gene, at) => gene === program.genes[at])
  );
}
