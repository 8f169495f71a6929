import { greatest, groups } from 'd3-array';
import * as z from 'zod';
import { InputError, rethrowAt, withPlace } from '../../errors.js';
import { exactSchema } from '../../exact/reach.js';
import { firstFew, formatCount } from '../../format.js';
import { wholeText } from '../../tables/file.js';
import { withoutRepeats } from '../instances.js';
import type { ExpandContext } from '../problem.js';
import {
  type BooleanInstance,
  type BooleanSettings,
  benchmarkInstance,
  dealTables,
  functionOf,
  MAX_INPUTS,
  readTruthTable,
  tableInstance,
} from './functions.js';
import { GATE_NAMES } from './gates.js';
import { checkExact } from './proof.js';
import { obstacleTo } from './reach.js';

const MAX_DEAL = 100_000;
const MAX_EXCLUDED_MEGABYTES = 200;
/** A cell such as `#12` or `#N/A` starts none. */
const REMARK = /#(?![\w/!?]*[,;|\t]).*/;

const benchmark = z
  .string()
  .describe('A benchmark: multiplexer-N, even-parity-N, majority-N or comparator-N, for N inputs.');

const table = z.strictObject({
  table: z
    .string({
      error: ({ input }) =>
        typeof input === 'number' || typeof input === 'bigint'
          ? 'put the table in quotes, as in "0110". Without them it is read as a number, which loses digits.'
          : undefined,
    })
    .describe('The outputs as 0s and 1s, in quotes. Character r is the output where xi is bit i of r.'),
});

const plainDeal = z.strictObject({
  deal: z.int().min(1).max(MAX_DEAL).describe('How many different random functions to deal.'),
  inputs: z.int().min(1).max(MAX_INPUTS).optional().describe('The inputs of each. Default: 4.'),
  seed: z
    .union([z.int(), z.string().min(1)])
    .optional()
    .describe("The same seed deals the same functions. Default: the experiment's seed."),
});

const excluded = z.union([z.string().min(1), table, plainDeal]);

const deal = plainDeal.extend({
  exclude: z
    .union([excluded, z.array(excluded)])
    .optional()
    .describe(
      'A file of truth tables relative to the config, a table or a deal; or a list of these. None of their functions is dealt.',
    ),
});

const bareTable = {
  error: ({ input }: { input?: unknown }) =>
    typeof input === 'number' ? 'write a truth table as { table: "0110" }, with the quotes.' : undefined,
};

const source = z.union([benchmark, table, deal], bareTable);

export const booleanSchema = z.strictObject({
  type: z.literal('boolean').describe('Boolean functions, as formulas of gates.'),
  gates: z
    .array(z.enum(GATE_NAMES))
    .min(1)
    .optional()
    .describe('The gates allowed. Default: and, or, nand, nor; for a multiplexer and, or, not, if.'),
  functions: z
    .union([benchmark, table, deal, z.array(source).min(1)], bareTable)
    .describe('A benchmark, a truth table or a deal; or a list of these.'),
  exact: exactSchema,
});

export type BooleanConfig = z.infer<typeof booleanSchema>;
type FunctionSource = z.infer<typeof source>;

const DEFAULT_DEALT_INPUTS = 4;
/** Of all dealt tables together. Written out, they still make a config within its limits. */
const MAX_DEALT_ROWS = 2 ** 22;

function checkDealtRows(sources: FunctionSource[]): void {
  let rows = 0;
  for (const source of [...sources, ...sources.flatMap(excludedBy)]) {
    if (typeof source === 'string' || !('deal' in source)) continue;
    rows += source.deal * 2 ** (source.inputs ?? DEFAULT_DEALT_INPUTS);
  }
  if (rows <= MAX_DEALT_ROWS) return;
  throw new InputError(
    `problem.functions: the dealt tables have ${formatCount(rows)} rows in all, past the limit of ${formatCount(MAX_DEALT_ROWS)}.`,
  );
}

function excludedBy(source: FunctionSource): z.infer<typeof excluded>[] {
  return typeof source !== 'string' && 'deal' in source ? [source.exclude ?? []].flat() : [];
}

/** The truth tables that an instances.jsonl or a config calls `table`, or else one on each line. */
function tablesIn(text: string): string[] {
  if (text.startsWith('id,algorithm,'))
    throw new InputError('it holds no truth tables. Name the instances.jsonl beside it.');
  const named = [...text.matchAll(/\btable"?: *["']([01][01_ ]*)["']/g)];
  if (named.length > 0) return named.map(([, table]) => readTruthTable(table));
  const tables = text.split('\n').flatMap((line, index) => {
    // A header or a remark has no number, and a row's own number is shorter than its table.
    const longest = greatest(
      line.replace(REMARK, '').match(/\b\d[\d_ .E+]*\b/g) ?? [],
      ({ length }) => length,
    );
    return longest ? withPlace(`line ${index + 1}`, () => readTruthTable(longest)) : [];
  });
  if (tables.length === 0) throw new InputError('it holds no truth table, such as 0110.');
  return tables;
}

/** The tables in each file that a deal excludes, by its path. */
export async function readExcluded(
  { functions }: BooleanConfig,
  context: ExpandContext,
): Promise<Map<string, string[]>> {
  const files = new Map<string, string[]>();
  for (const path of [functions].flat().flatMap(excludedBy)) {
    if (typeof path !== 'string') continue;
    const read = wholeText(context.openFile(path), MAX_EXCLUDED_MEGABYTES).then(tablesIn);
    files.set(path, await read.catch((error) => rethrowAt(`problem.functions: ${path}`, error)));
  }
  return files;
}

function tablesOf(source: FunctionSource, seed: string, files: Map<string, string[]>): string[] {
  if (typeof source === 'string') {
    if (files.has(source)) return files.get(source) as string[];
    throw new InputError(`evolve reads no file, so give the tables of ${source} themselves.`);
  }
  if ('table' in source) return [readTruthTable(source.table)];
  const barred = excludedBy(source).flatMap((one) => tablesOf(one, seed, files));
  return dealTables(source.deal, source.inputs ?? DEFAULT_DEALT_INPUTS, String(source.seed ?? seed), barred);
}

const idOf = ({ id }: BooleanInstance): string => id;

/** Such a function is still a fair problem, whose best formula has some wrong rows. */
function warnOfUnreachable(
  settings: BooleanSettings,
  instances: BooleanInstance[],
  context: Pick<ExpandContext, 'seed' | 'warn'>,
): void {
  if (!settings.gates) return;
  for (const [obstacle, unreachable] of groups(instances, (each) => obstacleTo(functionOf(settings, each)))) {
    if (obstacle === undefined) continue;
    context.warn(
      `The gates [${settings.gates.join(', ')}] cannot make ${firstFew(unreachable.map(idOf), 3)}: every formula of them ${obstacle}. ` +
        'Runs will look for the fewest wrong rows instead.',
    );
  }
}

/** Deals the functions of a config, and drops repeated ones. */
export function expandFunctions(
  { gates, functions, exact }: BooleanConfig,
  context: Pick<ExpandContext, 'seed' | 'warn'>,
  files: Map<string, string[]> = new Map(),
): { settings: BooleanSettings; instances: BooleanInstance[] } {
  const sources = [functions].flat();
  checkDealtRows(sources);
  const settings: BooleanSettings = { type: 'boolean' };
  if (gates) settings.gates = GATE_NAMES.filter((gate) => gates.includes(gate));
  if (exact !== undefined && exact !== true) settings.exact = exact;
  const ofTable = (table: string): BooleanInstance => {
    const instance = tableInstance(table);
    if (instance.table === undefined) settings.longTables = { ...settings.longTables, [instance.id]: table };
    return instance;
  };
  const listed = sources.flatMap((source, index) =>
    withPlace(Array.isArray(functions) ? `problem.functions[${index}]` : 'problem.functions', () =>
      typeof source === 'string'
        ? benchmarkInstance(source)
        : tablesOf(source, context.seed, files).map(ofTable),
    ),
  );
  const instances = withoutRepeats(listed, 'function', idOf, context.warn);
  checkExact(settings, instances);
  warnOfUnreachable(settings, instances, context);
  return { settings, instances };
}
