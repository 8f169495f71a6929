import type { Evaluator } from '../evaluator.js';
import type { Genome } from '../genome.js';
import type { Crossover, Mutation, Selection } from '../operators.js';
import type { Population } from '../population.js';
import type { Random } from '../random.js';
import type { Representation } from '../representation.js';
import type { SearchSettings } from '../settings.js';

/** Everything that a search works with. */
export interface SearchKit {
  settings: SearchSettings;
  random: Random;
  representation: Representation;
  evaluator: Evaluator;
  selection: Selection;
  crossover: Crossover;
  mutation: Mutation;
}

/** Yields each generation, the last perhaps cut short, until the evaluator is finished. */
export type Search = (kit: SearchKit) => Generator<Population, void>;

/** Fills a population with scored genomes: the scorer's suggestion where it has one, else what `write` writes. */
export function fill(population: Population, evaluator: Evaluator, write: (genome: Genome) => void): void {
  while (!population.isFull && !evaluator.finished) {
    const genome = population.vacant;
    if (!evaluator.takeSuggestion(genome)) write(genome);
    population.add(evaluator.evaluate(genome));
  }
}
