import * as z from 'zod';
import { Random } from '../../engine/random.js';
import { InputError } from '../../errors.js';
import { formatCount, plural } from '../../format.js';
import type { ExpandContext, Instance } from '../problem.js';
import { wholeBatches } from './avalanche.js';
import { MAX_KEYS, MAX_SEEDED_KEYS, ownKey } from './collisions.js';
import { type Bits, hexadecimal, MAX_STEPS, STEP_NAMES, type StepName } from './steps.js';

const MAX_TABLE_SIZE = 2 ** 24;
const MAX_SEARCH_SAMPLES = 2 ** 24;

const keyFile = z.strictObject({
  file: z.string().min(1).describe('A text, CSV or JSON file of whole numbers, relative to the config.'),
  column: z.string().min(1).optional().describe('The column of keys, if its name is not key or id.'),
});

export const hashSchema = z.strictObject({
  type: z.literal('hash').describe('Integer hash functions, as chains of mixing steps.'),
  bits: z.literal([16, 32]).optional().describe('The width of keys and hashes. Default: 16.'),
  maxOperations: z
    .int()
    .min(1)
    .max(MAX_STEPS)
    .optional()
    .describe('The most steps in a function. Default: 5.'),
  steps: z.array(z.enum(STEP_NAMES)).min(1).optional().describe('The steps allowed. Default: all.'),
  fitness: z.enum(['avalanche', 'collisions']).optional().describe('What to minimise. Default: avalanche.'),
  samples: z
    .int()
    .min(1)
    .max(MAX_SEARCH_SAMPLES)
    .optional()
    .describe('For avalanche at 32 bits: the inputs that score a function. Default: 16384.'),
  tableSize: z
    .int()
    .min(2)
    .max(MAX_TABLE_SIZE)
    .optional()
    .describe('For collisions: the buckets in the table. Default: 1024.'),
  keys: z
    .union([z.int().min(2), z.array(z.int()).min(2).max(MAX_KEYS), keyFile])
    .optional()
    .describe(
      'For collisions: how many keys each seeded set has, or your own keys. Default: half the table.',
    ),
  seed: z
    .union([z.int(), z.string().min(1)])
    .optional()
    .describe("Picks the sampled inputs or the sets of keys. Default: the experiment's seed."),
});

export type HashConfig = z.infer<typeof hashSchema>;

type Common = { type: 'hash'; maxOperations: number; steps: StepName[] };

type AvalancheSettings = Common & { fitness: 'avalanche' } & (
    | { bits: 16 }
    | { bits: 32; samples: number; seed: string }
  );

export type CollisionSettings = Common & {
  fitness: 'collisions';
  bits: Bits;
  tableSize: number;
  /** The size of each seeded set, or the user's own keys. */
  keys: number | number[];
  seed: string;
};

export type HashSettings = AvalancheSettings | CollisionSettings;

const DEFAULT_SAMPLES = 2 ** 14;
const DEFAULT_TABLE_SIZE = 1024;

async function keysOf(
  keys: NonNullable<HashConfig['keys']>,
  bits: Bits,
  context: ExpandContext,
): Promise<number | number[]> {
  if (typeof keys === 'number') {
    if (keys <= MAX_SEEDED_KEYS) return keys;
    throw new InputError(`problem.keys: a seeded set has at most ${formatCount(MAX_SEEDED_KEYS)} keys.`);
  }
  const given = Array.isArray(keys)
    ? keys.map((key, index) => ownKey(key, bits, `problem.keys[${index}]`))
    : await (await import('./files/read-keys.js')).readKeys(
        context.openFile(keys.file),
        bits,
        keys.column,
        context.warn,
      );
  const distinct = [...new Set(given)].sort((a, b) => a - b);
  if (distinct.length < 2) throw new InputError('problem.keys needs at least two different keys.');
  if (distinct.length < given.length)
    context.warn(`Dropped ${plural(given.length - distinct.length, 'repeated key')}.`);
  return distinct;
}

function refuse(config: HashConfig, options: (keyof HashConfig)[], purpose: string): void {
  const given = options.find((option) => config[option] !== undefined);
  if (given) throw new InputError(`problem.${given} is only for ${purpose}.`);
}

export async function settingsOf(config: HashConfig, context: ExpandContext): Promise<HashSettings> {
  const {
    type,
    bits = 16,
    maxOperations = 5,
    fitness = 'avalanche',
    tableSize = DEFAULT_TABLE_SIZE,
  } = config;
  const steps = STEP_NAMES.filter((name) => config.steps?.includes(name) ?? true);
  const seed = String(config.seed ?? context.seed);
  if (fitness === 'collisions' || bits === 16) refuse(config, ['samples'], 'avalanche at 32 bits');
  if (fitness === 'avalanche') {
    refuse(config, ['keys', 'tableSize'], '"fitness": "collisions"');
    if (bits === 32) {
      const samples = wholeBatches(config.samples ?? DEFAULT_SAMPLES);
      return { type, bits, maxOperations, steps, fitness, samples, seed };
    }
    refuse(config, ['seed'], "collisions, or avalanche at 32 bits. The experiment's seed goes at the top");
    return { type, bits, maxOperations, steps, fitness };
  }
  if (tableSize > 2 ** bits) {
    throw new InputError(
      `problem.tableSize: a ${bits}-bit hash reaches only ${formatCount(2 ** bits)} buckets.`,
    );
  }
  const halfTable = Math.max(2, Math.min(tableSize >> 1, MAX_SEEDED_KEYS));
  const keys = await keysOf(config.keys ?? halfTable, bits, context);
  return { type, bits, maxOperations, steps, fitness, tableSize, keys, seed };
}

/** Experiments whose errors mean the same share an id, whatever steps they allow. */
export function instanceOf(settings: HashSettings): Instance {
  const name = `${settings.fitness}-${settings.bits}`;
  if (!('seed' in settings)) return { id: name };
  const inputs =
    settings.fitness === 'avalanche'
      ? [settings.samples, settings.seed]
      : [settings.tableSize, settings.keys, Array.isArray(settings.keys) || settings.seed];
  return { id: `${name}-${hexadecimal(new Random(JSON.stringify(inputs)).int32() >>> 0, 32)}` };
}
