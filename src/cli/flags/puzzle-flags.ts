import { InputError } from '../../errors.js';
import { commandLine } from '../../format.js';
import type { ReadOptions } from '../../problems/countdown/files/columns.js';
import { MAX_PUZZLE_NUMBERS, parseNumber, parseNumbers } from '../../problems/countdown/number-text.js';
import {
  checkPuzzle,
  defaultTarget,
  PRESET_NAMES,
  type Puzzle,
  type Rules,
  resolveRules,
  USES,
  VALUE_KINDS,
} from '../../problems/countdown/rules.js';
import type { ValuesOf } from '../command.js';
import { warn } from '../output/output.js';
import { choiceFlag, type Flag, switchFlag, textFlag, wholeFlag, words } from './flags.js';

const asRule = <Value>(flag: Flag<Value>): Flag<Value> => ({ ...flag, group: 'Rules:' });

export const RULE_FLAGS = {
  rules: asRule(choiceFlag('The game (default countdown)', PRESET_NAMES)),
  use: asRule(choiceFlag('Which numbers an answer must use', USES)),
  values: asRule(choiceFlag('What every step must give', VALUE_KINDS)),
  operators: asRule(textFlag("The operators allowed, such as '+-*'")),
  eachOperatorOnce: asRule(switchFlag('No operator may appear twice')),
  keepOrder: asRule(switchFlag('The numbers appear in the order given')),
  maxParentheses: asRule(wholeFlag('The most pairs of parentheses', 0)),
};

/** For a command whose usage is `name [numbers..]`. */
export const PUZZLE_FLAGS = {
  numbers: words('Split by spaces or commas'),
  ...RULE_FLAGS,
  target: textFlag('The number to make (24 and 4=10 have a default)'),
};

/** A config in place of a puzzle. `rivals` are the command's other flags that only a puzzle takes. */
export function configFlags(purpose: string, rivals: string[] = []) {
  return {
    config: { ...textFlag(purpose), excludes: [...Object.keys(PUZZLE_FLAGS), ...rivals] },
    instance: { ...textFlag("With --config: the instance's name (default the first)"), needs: ['config'] },
  };
}

/** How to read the puzzles of the file that the flag `file` names. */
export function columnFlags(file: string) {
  const needs = [file];
  return {
    numbersColumn: { ...textFlag("The file's column of numbers, or several split by commas"), needs },
    targetColumn: { ...textFlag("The file's column of targets"), needs },
    targetLast: {
      ...switchFlag("Take a row's last number as its target"),
      needs,
      excludes: ['target', 'targetColumn'],
    },
  };
}

/** What `deal` and `levels` both ask about the puzzles to draw. */
export const DRAW_FLAGS = {
  seed: textFlag('The same seed gives the same puzzles (default 1)'),
  size: wholeFlag("Numbers in a puzzle (default: the game's)", 1, MAX_PUZZLE_NUMBERS),
  large: wholeFlag('Large TV tiles in a puzzle (default: 0 to 4)', 0, MAX_PUZZLE_NUMBERS),
  targets: textFlag("A range such as 101..999, or one target (default: the game's)"),
};

type Given = Partial<ValuesOf<typeof PUZZLE_FLAGS & ReturnType<typeof columnFlags>>>;

export function rulesFromFlags(flags: Given): Rules {
  const { rules: preset, use, values, operators, eachOperatorOnce, keepOrder, maxParentheses } = flags;
  return resolveRules({ preset, use, values, operators, eachOperatorOnce, keepOrder, maxParentheses });
}

/** `--target`, or else the rules' own. */
export function targetFromFlags({ target }: Given, rules: Rules): number | undefined {
  return target === undefined ? defaultTarget(rules) : parseNumber(target, '--target');
}

export function readOptionsFromFlags(flags: Given, rules: Rules): ReadOptions {
  const target = flags.target === undefined ? undefined : targetFromFlags(flags, rules);
  return { ...flags, rules, target, warn };
}

export function puzzleFromFlags(flags: Given, rules: Rules): Puzzle {
  const text = flags.numbers?.join(' ') ?? '';
  if (/\.(json|ya?ml)$/i.test(text))
    throw new InputError(`For a config, write ${commandLine([], { config: text })}.`);
  const numbers = parseNumbers(text, rules);
  if (numbers.length === 0) throw new InputError('Give the numbers, such as 3 75 2 4 1 1.');
  const target = targetFromFlags(flags, rules);
  if (target === undefined) throw new InputError('Give the target with --target, such as --target 888.');
  const puzzle = { numbers, target };
  checkPuzzle(puzzle, rules);
  return puzzle;
}
