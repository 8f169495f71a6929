import { isBetter } from '../fitness.js';
import { fittest, type Population } from '../population.js';
import type { SearchKit } from './search.js';

/** Returns a test, to be made after each generation, of whether the search should start afresh. */
export function restartRule({ settings, evaluator }: SearchKit): (population: Population) => boolean {
  let bestError = Infinity;
  let bestLength = Infinity;
  let staleGenerations = 0;
  return ({ fitness }) => {
    if (settings.restartAfter > 0) {
      const [best] = fittest(fitness, 1);
      if (isBetter(fitness.errors[best], fitness.lengths[best], bestError, bestLength)) {
        [bestError, bestLength, staleGenerations] = [fitness.errors[best], fitness.lengths[best], 0];
      } else {
        staleGenerations++;
      }
    }
    const stagnant = settings.restartAfter > 0 && staleGenerations >= settings.restartAfter;
    if (!stagnant && !evaluator.scoresOutdated) return false;
    [bestError, bestLength, staleGenerations] = [Infinity, Infinity, 0];
    evaluator.scoresOutdated = false;
    return true;
  };
}
