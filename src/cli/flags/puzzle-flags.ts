import type { Argv } from 'yargs';
import { InputError } from '../../errors.js';
import { commandLine } from '../../format.js';
import type { ReadOptions } from '../../problems/countdown/files/columns.js';
import { MAX_PUZZLE_NUMBERS, parseNumber, parseNumbers } from '../../problems/countdown/number-text.js';
import {
  checkPuzzle,
  defaultTarget,
  PRESET_NAMES,
  type PresetName,
  type Puzzle,
  type Rules,
  resolveRules,
  USES,
  VALUE_KINDS,
} from '../../problems/countdown/rules.js';
import { PARSER_CONFIGURATION } from '../command.js';
import { warn } from '../output/output.js';
import { choiceFlag, textFlag, wholeFlag } from './flags.js';

export type RuleFlags = Partial<Omit<Rules, 'preset'>> & { rules?: PresetName };
type ColumnFlags = Pick<ReadOptions, 'numbersColumn' | 'targetColumn' | 'targetLast'>;

interface PuzzleFlags {
  numbers?: string[];
  target?: string;
}

export const RULE_OPTIONS = {
  rules: choiceFlag('rules', 'The game (default countdown)', PRESET_NAMES),
  use: choiceFlag('use', 'Which numbers an answer must use', USES),
  values: choiceFlag('values', 'What every step must give', VALUE_KINDS),
  operators: textFlag('operators', "The operators allowed, such as '+-*'"),
  'each-operator-once': { type: 'boolean', describe: 'No operator may appear twice' },
  'keep-order': { type: 'boolean', describe: 'The numbers appear in the order given' },
  'max-parentheses': wholeFlag('max-parentheses', 'The most pairs of parentheses', 0),
} as const;

/** yargs replaces its configuration whole, so this includes the usual one. */
export const PARSING = {
  ...PARSER_CONFIGURATION,
  // Or `--operators '-+'` would be read as two flags.
  'nargs-eats-options': true,
};

export const targetOption = textFlag('target', 'The number to make (24 and 4=10 have a default)');

/** How to read the puzzles of a file. */
export const columnOptions = {
  'numbers-column': textFlag('numbers-column', "The file's column of numbers, or several split by commas"),
  'target-column': textFlag('target-column', "The file's column of targets"),
  'target-last': { type: 'boolean', describe: "Take a row's last number as its target" },
} as const;

export function withRuleFlags<Flags>(yargs: Argv<Flags>) {
  return yargs.parserConfiguration(PARSING).options(RULE_OPTIONS).group(Object.keys(RULE_OPTIONS), 'Rules:');
}

/** For a command declared as `name [numbers..]`. */
export function withPuzzleFlags<Flags>(yargs: Argv<Flags>) {
  return withRuleFlags(yargs)
    .positional('numbers', { type: 'string', array: true, describe: 'Split by spaces or commas' })
    .option('target', targetOption);
}

export function rulesFromFlags(flags: RuleFlags): Rules {
  const { rules: preset, use, values, operators, eachOperatorOnce, keepOrder, maxParentheses } = flags;
  return resolveRules({ preset, use, values, operators, eachOperatorOnce, keepOrder, maxParentheses });
}

/** `--target`, or else the rules' own. */
export function targetFromFlags(flags: PuzzleFlags, rules: Rules): number | undefined {
  return flags.target === undefined ? defaultTarget(rules) : parseNumber(flags.target, '--target');
}

export function refuseColumnFlags(
  { numbersColumn, targetColumn, targetLast }: ColumnFlags,
  needed: string,
): void {
  if (numbersColumn ?? targetColumn ?? targetLast) {
    throw new InputError(`--numbers-column, --target-column and --target-last need ${needed}.`);
  }
}

export function readOptionsFromFlags(flags: ColumnFlags & PuzzleFlags, rules: Rules): ReadOptions {
  const { numbersColumn, targetColumn, targetLast } = flags;
  if (targetLast && (flags.target ?? targetColumn) !== undefined) {
    throw new InputError('--target-last goes with neither --target nor --target-column.');
  }
  const target = flags.target === undefined ? undefined : parseNumber(flags.target, '--target');
  return { rules, target, numbersColumn, targetColumn, targetLast, warn };
}

export function puzzleFromFlags(flags: PuzzleFlags, rules: Rules): Puzzle {
  const numbers = parseNumbers((flags.numbers ?? []).join(' '), rules);
  if (numbers.length === 0) throw new InputError('Give the numbers, such as 3 75 2 4 1 1.');
  const target = targetFromFlags(flags, rules);
  if (target === undefined) throw new InputError('Give the target with --target, such as --target 888.');
  const puzzle = { numbers, target };
  checkPuzzle(puzzle, rules);
  return puzzle;
}

/** Whether `--config` gives the problem. It refuses a puzzle's flags beside it, and a config's without it. */
export function takesConfig(
  flags: PuzzleFlags & Record<string, unknown>,
  configFlags: string[],
  verb: string,
  puzzleFlags: string[] = [],
): flags is { config: string } {
  const given = (names: string[]): string | undefined => names.find((name) => flags[name] !== undefined);
  const [first] = flags.numbers ?? [];
  if (flags.config !== undefined) {
    const stray = given(['target', ...Object.keys(RULE_OPTIONS), ...puzzleFlags]);
    if (first === undefined && !stray) return true;
    throw new InputError(
      `--config gives the problem, so leave out ${stray ? `--${stray}` : 'the numbers'}. --instance picks one of its instances.`,
    );
  }
  const orphan = given(configFlags);
  if (orphan) throw new InputError(`--${orphan} names a part of a config, so it needs --config FILE.`);
  if (/\.(json|ya?ml)$/i.test(first ?? ''))
    throw new InputError(`To ${verb} a config, write ${commandLine([], { config: first })}.`);
  return false;
}

/** What `deal` and `levels` both ask about the puzzles to draw. */
export const drawOptions = {
  seed: textFlag('seed', 'The same seed gives the same puzzles (default 1)'),
  size: wholeFlag('size', "Numbers in a puzzle (default: the game's)", 1, MAX_PUZZLE_NUMBERS),
  large: wholeFlag('large', 'Large TV tiles in a puzzle (default: 0 to 4)', 0, MAX_PUZZLE_NUMBERS),
  targets: textFlag('targets', "A range such as 101..999, or one target (default: the game's)"),
};
