import type { Evaluator } from './evaluator.js';
import { Genome, type ReadonlyGenome, type Representation } from './genome.js';
import type { Lineage } from './lineage.js';
import type { Crossover, Mutation, Selection } from './operators.js';
import { type PopulationLayout, PopulationTable } from './population.js';
import type { Random } from './random.js';
import { restartRule, type SearchContext } from './searches/search.js';
import type { SearchSettings } from './settings.js';
import { fittest, type Standings } from './standings.js';

export interface BreederParts {
  settings: SearchSettings;
  random: Random;
  representation: Representation;
  evaluator: Evaluator;
  selection: Selection;
  crossover: Crossover;
  mutation: Mutation;
  layout: PopulationLayout;
  /** Genomes that join the first population: the `start` programs, and then any that were created early. */
  start: Genome[];
  /** Whether each generation is scored on cases of its own. */
  resamples: boolean;
  lineage?: Lineage | undefined;
}

/**
 * Makes the programs that a search asks for, in the places after a population's members, and then has them
 * scored as one batch. A child that passes a limit, or that repair cannot mend, becomes a copy of its mother.
 */
export class Breeder implements SearchContext<SearchSettings> {
  readonly random: Random = this.parts.random;
  readonly options: SearchSettings = this.parts.settings;
  readonly populationSize: number = this.options.population;
  readonly selection: Selection = this.parts.selection;
  readonly fittest = fittest;
  /** How many of the genomes in `start` have joined a population. */
  private started: number = 0;
  private readonly crossed: Genome;
  private readonly suggestion: Genome;
  /** A suggestion follows from the score before it, so a scorer that makes them has batches of one. */
  private readonly takesSuggestions: boolean = this.parts.evaluator.scorer.suggest !== undefined;

  constructor(private readonly parts: BreederParts) {
    const { maxSize, hasConstants } = parts.layout;
    this.crossed = Genome.withCapacity(maxSize, hasConstants);
    // A chain's program has one gene more than its RPN genome: the terminal that it starts from.
    this.suggestion = Genome.withCapacity(maxSize + 1, hasConstants);
  }

  get finished(): boolean {
    return this.parts.evaluator.finished;
  }

  get epoch(): number {
    return this.parts.evaluator.epoch;
  }

  createPopulation(capacity: number = this.populationSize): PopulationTable {
    return new PopulationTable(capacity, this.parts.layout, this.parts.lineage);
  }

  standingsOf(population: PopulationTable): Standings {
    return this.options.diversity ? population.withDuplicatesLast() : population;
  }

  restartRule(): (population: Standings) => boolean {
    return restartRule(this.options.restartAfter, this.options.preferShorter, this.parts.evaluator);
  }

  fillWithRandom(into: PopulationTable, size: number = into.capacity): void {
    if (this.takesSuggestions) {
      while (into.size < size && !this.finished) if (!this.addSuggestion(into)) this.addRandom(into);
    } else if (!this.finished) {
      for (let place = into.size; place < size; place++) this.create(into.genomes[place]);
      this.scoreBatch(into, size);
    }
  }

  fillWithChildren(
    into: PopulationTable,
    parents: PopulationTable,
    select: () => number,
    size: number = into.capacity,
  ): void {
    if (this.takesSuggestions) {
      while (into.size < size && !this.finished)
        if (!this.addSuggestion(into)) this.addChild(into, parents, select);
    } else if (!this.finished) {
      for (let place = into.size; place < size; place++) this.breed(into.genomes[place], parents, select);
      this.scoreBatch(into, size);
    }
  }

  addSuggestion(into: PopulationTable): boolean {
    if (this.started < this.parts.start.length) this.create(into.vacant);
    else if (this.writeSuggestion(into.vacant)) this.parts.lineage?.noteOrigin(into.vacant, 'suggestion');
    else return false;
    this.scoreBatch(into);
    return true;
  }

  addRandom(into: PopulationTable): void {
    this.create(into.vacant);
    this.scoreBatch(into);
  }

  addChild(into: PopulationTable, parents: PopulationTable, select: () => number): void {
    this.breed(into.vacant, parents, select);
    this.scoreBatch(into);
  }

  addMutant(into: PopulationTable, parents: PopulationTable, member: number): void {
    this.mutate(parents.genomes[member], into.vacant);
    this.parts.lineage?.noteOrigin(into.vacant, 'copy', parents.genomes[member]);
    this.scoreBatch(into);
  }

  addGenome(into: PopulationTable, genome: ReadonlyGenome): boolean {
    into.vacant.copy(genome);
    if (!this.mend(into.vacant)) return false;
    this.parts.lineage?.noteOrigin(into.vacant, 'written by the search');
    this.scoreBatch(into);
    return true;
  }

  addSurvivor(into: PopulationTable, source: PopulationTable, member: number): void {
    if (this.parts.resamples) {
      into.vacant.copy(source.genomes[member]);
      this.parts.lineage?.noteOrigin(into.vacant, 'copy', source.genomes[member]);
      this.scoreBatch(into);
    } else {
      into.add(source, member);
    }
  }

  /**
   * Scores the genomes from the vacant place up to `end`, in order, and each joins the population. Those left
   * when the run ends are dropped. No batch is cut to fit the budget, so a shorter run is the start of a longer.
   */
  private scoreBatch(into: PopulationTable, end: number = into.size + 1): void {
    const { evaluator, representation, lineage } = this.parts;
    if (evaluator.scorer.prepare) {
      const affordable = into.genomes.slice(into.size, Math.min(end, into.size + evaluator.programsLeft));
      const programs = affordable.map((genome) => representation.express(genome).clone());
      evaluator.scorer.prepare(programs.filter(({ length }) => length > 0));
    }
    while (into.size < end && !evaluator.finished) {
      const genome = into.vacant;
      const program = representation.express(genome);
      const score = lineage ? lineage.evaluate(genome, program, evaluator) : evaluator.evaluate(program);
      if (program !== genome && evaluator.scorer.rewrites && program.length > 0)
        representation.adopt(program, genome);
      into.admit(score, evaluator.caseErrors);
    }
  }

  private create(genome: Genome): void {
    const { start, representation, lineage } = this.parts;
    lineage?.noteOrigin(genome, this.started < this.options.start.length ? 'start' : 'creation');
    if (this.started < start.length) genome.copy(start[this.started++]);
    else representation.create(genome);
  }

  private breed(child: Genome, { genomes }: PopulationTable, select: () => number): void {
    const { crossoverRate, mutationRate } = this.options;
    const mother = genomes[select()];
    // One draw decides both, independently: where it falls within its side of crossoverRate is uniform too.
    const draw = this.random.fraction();
    const father = draw < crossoverRate ? genomes[select()] : undefined;
    const mutates = father
      ? draw < crossoverRate * mutationRate
      : 1 - draw <= (1 - crossoverRate) * mutationRate;
    const crossed = father ? (mutates ? this.crossed : child) : mother;
    if (father) {
      crossed.length = 0;
      this.parts.crossover(mother, father, crossed);
      if (!this.mend(crossed)) crossed.copy(mother);
    }
    if (mutates) this.mutate(crossed, child);
    else if (!father) child.copy(mother);
    this.parts.lineage?.noteOrigin(child, 'copy', mother, father);
  }

  private mutate(parent: Genome, child: Genome): void {
    child.length = 0;
    this.parts.mutation(parent, child);
    if (!this.mend(child)) child.copy(parent);
  }

  private writeSuggestion(genome: Genome): boolean {
    const { suggestion } = this;
    suggestion.length = 0;
    if (!this.parts.evaluator.scorer.suggest?.(suggestion) || suggestion.overflows) return false;
    this.parts.representation.adopt(suggestion, genome);
    return this.mend(genome);
  }

  private mend(genome: Genome): boolean {
    return !genome.overflows && this.parts.representation.repair(genome);
  }
}
