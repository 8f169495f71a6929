import { DuplicateFinder } from '../diversity.js';
import type { Genome } from '../genome.js';
import { fittest, Population } from '../population.js';
import { Breeder } from '../breeder.js';
import { restartRule } from './restarts.js';
import { fill, type SearchKit } from './search.js';

/** Generational GP: keep the elites, breed the rest, and start afresh when stuck. */
export function* geneticProgramming(kit: SearchKit): Generator<Population, void> {
  const { settings, representation, evaluator, selection } = kit;
  const breeder = new Breeder(kit);
  const duplicates = new DuplicateFinder(settings.population);
  const shouldRestart = restartRule(kit);
  const create = (genome: Genome): void => representation.create(genome);
  let parents = new Population(settings.population, representation.maxSize);
  fill(parents, evaluator, create);
  yield parents;

  let children = new Population(settings.population, representation.maxSize);
  while (!evaluator.finished) {
    children.clear();
    if (shouldRestart(parents)) {
      fill(children, evaluator, create);
    } else {
      const standings = settings.diversity ? duplicates.demoteDuplicates(parents) : parents.fitness;
      for (const elite of fittest(standings, settings.elites)) children.carryOver(parents, elite);
      const select = selection(standings);
      const { genomes } = parents;
      fill(children, evaluator, (child) => breeder.breed(genomes, select, child));
    }
    [parents, children] = [children, parents];
    yield parents;
  }
}
