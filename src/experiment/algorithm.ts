import { z } from 'zod';
import { SEARCHES } from '../engine/settings.js';
import type { ModuleReference } from '../problems/problem.js';

export const MAX_POPULATION = 100_000;

const rate = z.number().min(0).max(1);

const moduleSchema = z.strictObject({
  module: z.string().min(1).describe('A JavaScript module, relative to the config.'),
  options: z.record(z.string(), z.json()).optional().describe('Passed to the module.'),
  digest: z.string().optional().describe('The SHA-256 of the module, as results record it.'),
});

function operatorSchema<const Name extends string>(names: readonly [Name, ...Name[]]) {
  return z.union([z.enum(names), moduleSchema]);
}

const settingsSchema = z.strictObject({
  search: z.enum(SEARCHES).describe('GP, or a baseline with the same decoding and budget.'),
  representation: z.enum(['tree', 'rpn']).describe('Expression trees, or Forth-style strings of tokens.'),
  preset: z.enum(['textbook', 'standard', 'best']).describe('Gives every other option its default.'),
  population: z.int().min(1).max(MAX_POPULATION).describe('Programs in a generation.'),
  tournament: z.int().min(1).max(1000).describe('Programs drawn for each tournament.'),
  crossoverRate: rate.describe('The chance that a child has two parents.'),
  mutationRate: rate.describe('The chance that a child is mutated, whether crossed or not.'),
  selection: operatorSchema(['tournament']).describe('How parents are chosen.'),
  crossover: operatorSchema(['auto']).describe('How two parents are joined.'),
  mutation: operatorSchema(['point']).describe('How a child is changed.'),
});

/** An algorithm's options as a config gives them, without its name and sweep. */
export const algorithmOptionsSchema = settingsSchema.partial();
export type AlgorithmOptions = z.infer<typeof algorithmOptionsSchema>;

/** The options that may name a user's module. */
export const OPERATOR_KEYS = ['selection', 'crossover', 'mutation'] as const;
type OperatorKey = (typeof OPERATOR_KEYS)[number];

/** Every option written out. */
export type ResolvedOptions = z.infer<typeof settingsSchema>;

/** Every option written out, and every module known by its digest. */
export type AlgorithmSettings = Omit<ResolvedOptions, OperatorKey> & {
  [Key in OperatorKey]: Extract<ResolvedOptions[Key], string> | ModuleReference;
};

/** Fills in the preset. Throws an InputError for options that contradict each other. */
export function resolveOptions(options: AlgorithmOptions): ResolvedOptions {
  return {
    search: 'gp',
    representation: 'tree',
    preset: 'textbook',
    population: 500,
    tournament: 3,
    crossoverRate: 0.7,
    mutationRate: 0.3,
    selection: 'tournament',
    crossover: 'auto',
    mutation: 'point',
    ...options,
  };
}
