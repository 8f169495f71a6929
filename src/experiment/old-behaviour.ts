/** The options that a stored algorithm may lack, each with the value that keeps its runs the same. */
export const OLD_BEHAVIOUR = {
  offspring: 'auto',
  islands: null,
  maxDepth: null,
  start: [] as string[],
  parsimony: 1.4,
  preferShorter: true,
  downsample: 1,
} as const;

/** An algorithm that an earlier release wrote out, with the options that have been added since. */
export function withOldBehaviour<Stored extends object>(algorithm: Stored): Stored {
  const lacking = Object.entries(OLD_BEHAVIOUR).filter(([key]) => !Object.hasOwn(algorithm, key));
  return { ...algorithm, ...Object.fromEntries(lacking) };
}
