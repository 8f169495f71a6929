import { isBetter } from '../fitness.js';
import { Genome } from '../genome.js';
import { Population } from '../population.js';
import { Score } from '../task.js';
import { Breeder } from '../breeder.js';
import { restartRule } from './restarts.js';
import { fill, type SearchKit } from './search.js';

// These searches keep no population. Their "generation" is the last `population` programs that they tried.

export function* randomSearch({
  settings,
  representation,
  evaluator,
}: SearchKit): Generator<Population, void> {
  const tried = new Population(settings.population, representation.maxSize);
  while (!evaluator.finished) {
    tried.clear();
    fill(tried, evaluator, (genome) => representation.create(genome));
    yield tried;
  }
}

/** Mutates one program, and moves to the child if it is no worse or, while hot, by chance. */
function* walk(kit: SearchKit, startTemperature: number): Generator<Population, void> {
  const { settings, random, representation, evaluator } = kit;
  const breeder = new Breeder(kit);
  const shouldRestart = restartRule(kit);
  const tried = new Population(settings.population, representation.maxSize);
  const current = Genome.withCapacity(representation.maxSize);
  const held = new Float64Array(evaluator.score.length);
  let temperature = startTemperature;

  const accepts = (score: Float64Array): boolean => {
    if (!isBetter(held[Score.error], held[Score.length], score[Score.error], score[Score.length]))
      return true;
    // Errors span orders of magnitude, so a step up is measured as a ratio.
    const ratio = (1 + held[Score.error]) / (1 + score[Score.error]);
    return temperature > 0 && random.chance(ratio ** (1 / temperature));
  };

  const takeSteps = (): void => {
    while (!tried.isFull && !evaluator.finished) {
      const genome = tried.vacant;
      if (current.length === 0) representation.create(genome);
      else if (!evaluator.takeSuggestion(genome)) breeder.mutate(current, genome);
      const score = evaluator.evaluate(genome);
      tried.add(score);
      if (current.length > 0 && !accepts(score)) continue;
      current.copy(genome);
      held[Score.error] = score[Score.error];
      held[Score.length] = score[Score.length];
    }
  };

  while (!evaluator.finished) {
    tried.clear();
    takeSteps();
    yield tried;
    temperature *= settings.cooling;
    if (shouldRestart(tried)) [current.length, temperature] = [0, startTemperature];
  }
}

export function hillClimbing(kit: SearchKit): Generator<Population, void> {
  return walk(kit, 0);
}

export function simulatedAnnealing(kit: SearchKit): Generator<Population, void> {
  return walk(kit, kit.settings.temperature);
}
