export const SEARCHES = ['gp', 'random', 'hill-climb', 'anneal'] as const;
export type SearchName = (typeof SEARCHES)[number];
