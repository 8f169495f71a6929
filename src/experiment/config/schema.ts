import * as z from 'zod';
import { algorithmOptionsSchema } from '../algorithm.js';
import { STOP_RULES } from '../records.js';

const MAX_REPEATS = 1_000_000;
/** Counted once sweeps are expanded. */
export const MAX_ALGORITHMS = 1000;
export const MAX_NAME_CHARACTERS = 1000;

const nameSchema = z.string().min(1).max(MAX_NAME_CHARACTERS);

const sweepSchema = z.record(z.string(), z.union([z.array(z.unknown()).min(1), z.looseObject({})]));

export const algorithmSchema = z.strictObject({
  name: nameSchema.optional().describe('Unique. By default its search, or for GP its representation.'),
  ...algorithmOptionsSchema.shape,
  sweep: sweepSchema
    .optional()
    .describe('A list of values for each option to vary. Makes every combination.'),
  variantOf: z
    .strictObject({ name: nameSchema, values: z.record(z.string(), z.unknown()) })
    .optional()
    .describe('Written by run: the sweep that made this algorithm.'),
});
export type AlgorithmConfig = z.infer<typeof algorithmSchema>;

const budgetSchema = z.strictObject({
  evaluations: z.int().min(1).optional().describe('The most programs that a run may score.'),
  generations: z.int().min(1).optional().describe('The most generations after the first population.'),
  seconds: z.number().gt(0).max(1e9).optional().describe('The most time. Such runs differ between machines.'),
});

/** Its problem is left to the schema of that problem's kind, which gives sharper messages than a union. */
export const configSchema = z.strictObject({
  $schema: z.string().optional().describe('Tells an editor where this schema is.'),
  name: nameSchema.optional().describe("Results go to results/NAME. By default the file's name."),
  seed: z.union([z.int(), nameSchema]).default(1).describe('Every random choice follows from it.'),
  repeats: z.int().min(1).max(MAX_REPEATS).default(30).describe('Runs of each algorithm on each instance.'),
  budget: budgetSchema.optional().describe('What one run may spend. By default 50,000 evaluations.'),
  stop: z
    .enum(STOP_RULES)
    .default('optimal')
    .describe('A run ends at the best error and length, at the best error, or only with its budget.'),
  baseline: nameSchema
    .nullish()
    .describe('The algorithm to compare the others with. Without one, all pairs are compared.'),
  countRevisits: z
    .boolean()
    .optional()
    .describe('Each run counts the distinct programs and behaviours that it scores.'),
  density: z
    .boolean()
    .optional()
    .describe("Counts each instance's solutions, for the chance curve. By default, where that is quick."),
  problem: z.looseObject({}),
  algorithms: z.array(algorithmSchema).min(1).max(MAX_ALGORITHMS).optional().describe('What to compare.'),
  formatVersion: z.int().min(1).optional().describe('Written by run: the layout of the results folder.'),
  engineVersion: z.int().min(1).optional().describe('Written by run: the version of the search.'),
  stored: z.looseObject({}).optional().describe('Written by run, and ignored in a config.'),
});

/** An experiment config, as a file holds it. */
export type ExperimentConfig = z.input<typeof configSchema>;
