import type { SearchSettings } from '../settings.js';
import { hillClimbing, randomSearch, simulatedAnnealing } from './baselines.js';
import { geneticProgramming } from './gp.js';
import { muPlusLambda } from './mu-plus-lambda.js';
import { nsga2 } from './nsga2.js';
import type { Search } from './search.js';

const WALKING = ['mutation', 'restartAfter', 'islands'] as const;
const BREEDING = [...WALKING, 'mutationRate', 'crossover', 'crossoverRate', 'diversity'] as const;
const SELECTING = [...BREEDING, 'selection', 'preferShorter'] as const;

export interface SearchEntry {
  search: Search<SearchSettings>;
  /** Of the options that not every search has, those that this one reads. */
  reads: readonly string[];
  keepsFront?: boolean;
}

export const BUILT_IN_SEARCHES: Record<SearchSettings['search'], SearchEntry> = {
  gp: { search: geneticProgramming, reads: [...SELECTING, 'elites', 'downsample'] },
  random: { search: randomSearch, reads: [] },
  'hill-climb': { search: hillClimbing, reads: [...WALKING, 'preferShorter'] },
  anneal: { search: simulatedAnnealing, reads: [...WALKING, 'preferShorter', 'temperature', 'cooling'] },
  nsga2: { search: nsga2, reads: [...BREEDING, 'offspring'], keepsFront: true },
  'mu-plus-lambda': { search: muPlusLambda, reads: [...SELECTING, 'offspring'] },
};

/** What a user's search can reach through its context. */
export const READ_BY_OWN_SEARCH: readonly string[] = SELECTING;
