import { sum } from 'd3-array';
import * as z from 'zod';
import { InputError, rethrowAt } from '../../errors.js';
import { shortDigest } from '../digests.js';
import { checkInstanceCount, withoutRepeats } from '../instances.js';
import type { ExpandContext, Instance } from '../problem.js';
import { deal, MAX_DEAL } from './deal/deal.js';
import { readAllPuzzles, readExcluded } from './files/read-puzzles.js';
import { MAX_GP_NUMBERS } from './gp/task.js';
import {
  canonicalNumbers,
  checkPuzzle,
  defaultTarget,
  PRESET_NAMES,
  type Puzzle,
  type Rules,
  type RulesInput,
  USES,
  VALUE_KINDS,
} from './rules.js';

// YAML reads a bare 24 as a number.
const preset = z.literal([...PRESET_NAMES, 24]);

const ruleOptions = z.strictObject({
  preset: preset.optional().describe('The game that the other options change. Default: countdown.'),
  use: z.enum(USES).optional().describe('Whether an answer may use any of the numbers, or must use all.'),
  values: z.enum(VALUE_KINDS).optional().describe('What the result of every step must be.'),
  operators: z.string().optional().describe('The operators allowed, such as "+-*".'),
  eachOperatorOnce: z.boolean().optional().describe('No operator may appear twice.'),
  keepOrder: z.boolean().optional().describe('The numbers appear in the order given.'),
  maxParentheses: z
    .int()
    .min(0)
    .nullable()
    .optional()
    .describe('The most pairs of parentheses in an answer; null for any number.'),
});

export const rulesSchema = z.union([preset, ruleOptions]) as z.ZodType<RulesInput, RulesInput>;

const puzzle = z.strictObject({
  numbers: z.array(z.int()).min(1).max(MAX_GP_NUMBERS).describe('The numbers to combine.'),
  target: z.int().optional().describe('The number to make. The rules 24 and 4=10 have a default.'),
});

const file = z.strictObject({
  file: z.string().min(1).describe('A CSV, TSV, JSON, JSON Lines or text file, relative to the config.'),
  numbersColumn: z.string().min(1).optional().describe('The column of numbers, if its name is unusual.'),
  targetColumn: z.string().min(1).optional().describe('The column of targets, if its name is unusual.'),
  target: z.int().optional().describe('The target of rows that have none.'),
  targetLast: z.boolean().optional().describe("Take a row's last number as its target."),
});

const dealt = z.strictObject({
  deal: z.int().min(1).max(MAX_DEAL).describe("How many different puzzles to deal from the rules' deck."),
  seed: z
    .union([z.int(), z.string().min(1)])
    .optional()
    .describe("The same seed deals the same puzzles. Default: the experiment's seed."),
  size: z.int().min(1).max(MAX_GP_NUMBERS).optional().describe("Numbers in a puzzle. Default: the game's."),
  large: z.int().min(0).optional().describe('Large TV tiles in a puzzle. Default: 0 to 4, equally likely.'),
  targets: z
    .union([z.string(), z.int()])
    .optional()
    .describe('A range of targets such as "101..999", or one target. Default: the game\'s.'),
  solvable: z.boolean().optional().describe('Deal only puzzles with an exact answer.'),
  minOperations: z
    .int()
    .min(0)
    .optional()
    .describe('Deal only solvable puzzles whose shortest solution has at least this many operations.'),
  exclude: z
    .union([z.string().min(1), z.array(z.string().min(1))])
    .optional()
    .describe(
      'A file of puzzles, or a list of files, relative to the config. None of their puzzles is dealt.',
    ),
});

const source = z.union([puzzle, file, dealt]);

export const countdownSchema = z.strictObject({
  type: z.literal('countdown').optional().describe('Number puzzles: Countdown, 24, 4=10 and their kin.'),
  rules: rulesSchema.optional().describe('The name of a game, or options over one. Default: countdown.'),
  puzzles: z
    .union([puzzle, file, dealt, z.array(source).min(1)])
    .describe('A puzzle, a file of puzzles or a deal; or a list of these.'),
});

export type CountdownConfig = z.infer<typeof countdownSchema>;
type PuzzleSource = z.infer<typeof source>;

export interface PuzzleInstance extends Instance, Puzzle {}

const LONGEST_LISTING = 32;

/** Its id reads `1-1-2-3-4-75_888`; a long list of numbers shrinks to its count and a 64-bit digest. */
function toInstance(puzzle: Puzzle, rules: Rules): PuzzleInstance {
  const numbers = canonicalNumbers(puzzle.numbers, rules);
  const listing = numbers.join('-');
  const name = listing.length <= LONGEST_LISTING ? listing : `${numbers.length}n-${shortDigest(listing)}`;
  return { id: `${name}_${puzzle.target}`, numbers, target: puzzle.target };
}

export function labelOf({ numbers, target }: Puzzle): string {
  return `${numbers.join(' ')} → ${target}`;
}

export type CountdownSettings = { type: 'countdown'; rules: Rules };

async function puzzlesOf(source: PuzzleSource, rules: Rules, context: ExpandContext): Promise<Puzzle[]> {
  if ('deal' in source) {
    const { deal: count, seed = context.seed, exclude: paths = [], ...options } = source;
    const files = [paths].flat().map((path) => context.openFile(path));
    const exclude = await readExcluded(files, { rules, warn: context.warn }, options.targets);
    return deal({ ...options, count, seed, exclude }, rules);
  }
  if ('file' in source) {
    const options = { ...source, rules, maxNumbers: MAX_GP_NUMBERS, warn: context.warn };
    return readAllPuzzles(context.openFile(source.file), options);
  }
  const target = source.target ?? defaultTarget(rules);
  if (target === undefined) throw new InputError(`The puzzle ${source.numbers.join(' ')} needs a target.`);
  const puzzle = { numbers: source.numbers, target };
  checkPuzzle(puzzle, rules);
  return [puzzle];
}

export async function instancesOf(
  { puzzles }: CountdownConfig,
  rules: Rules,
  context: ExpandContext,
): Promise<PuzzleInstance[]> {
  const sources = [puzzles].flat();
  // A few lines can ask for millions.
  checkInstanceCount(
    sum(sources, (source) => ('deal' in source ? source.deal : 0)),
    'problem.puzzles',
  );
  const found: Puzzle[][] = [];
  for (const [index, source] of sources.entries()) {
    const place = Array.isArray(puzzles) ? `problem.puzzles[${index}]` : 'problem.puzzles';
    found.push(await puzzlesOf(source, rules, context).catch((error) => rethrowAt(place, error)));
  }
  const instances = found.flat().map((puzzle) => toInstance(puzzle, rules));
  return withoutRepeats(instances, 'puzzle', labelOf, context.warn);
}

/** A lone puzzle as `expand` would give it. Throws an InputError if it is too large for GP. */
export function expandPuzzle(
  puzzle: Puzzle,
  rules: Rules,
): { settings: CountdownSettings; instance: PuzzleInstance } {
  if (puzzle.numbers.length > MAX_GP_NUMBERS) {
    throw new InputError(`GP takes at most ${MAX_GP_NUMBERS} numbers, not ${puzzle.numbers.length}.`);
  }
  return { settings: { type: 'countdown', rules }, instance: toInstance(puzzle, rules) };
}
