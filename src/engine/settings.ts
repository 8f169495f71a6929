export const SEARCHES = ['gp', 'random', 'hill-climb', 'anneal'] as const;

/** The options that the searches read. Their meanings and defaults are in experiment/algorithm.ts. */
export interface SearchSettings {
  search: (typeof SEARCHES)[number];
  population: number;
  elites: number;
  crossoverRate: number;
  mutationRate: number;
  diversity: boolean;
  restartAfter: number;
  temperature: number;
  cooling: number;
}
