import { z } from 'zod';

/** `problem.exact` of every problem that has cases. */
export const exactSchema = z
  .union([
    z.boolean(),
    z.strictObject({
      maxOperations: z.int().min(0).describe('Prove the best program of each length up to this one.'),
    }),
  ])
  .optional()
  .describe('The exact solver: false, or how far it goes. Default: as far as a fixed amount of work allows.');

export type ExactSetting = z.infer<typeof exactSchema>;

/** Undefined where the setting leaves it to the solver how far to go. */
export function maxOperationsOf(exact: ExactSetting): number | undefined {
  return typeof exact === 'object' ? exact.maxOperations : undefined;
}
