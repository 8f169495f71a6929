export const SEARCHES = ['gp', 'random', 'hill-climb', 'anneal', 'nsga2', 'mu-plus-lambda'] as const;

/** The options that the searches read. See experiment/algorithm.ts for meanings, presets.ts for defaults. */
export interface SearchSettings {
  search: (typeof SEARCHES)[number];
  population: number;
  elites: number;
  offspring: number | 'auto';
  crossoverRate: number;
  mutationRate: number;
  diversity: boolean;
  preferShorter: boolean;
  restartAfter: number;
  temperature: number;
  cooling: number;
}
