import { InputError } from '../../errors.js';
import { plural } from '../../format.js';
import { quote } from '../../tables/cells.js';

export type Operator = '+' | '-' | '*' | '/';
export const OPERATORS: readonly Operator[] = ['+', '-', '*', '/'];

export const PRESET_NAMES = ['countdown', 'use-all', '24', '4=10'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export const USES = ['any', 'all'] as const;
export const VALUE_KINDS = ['positive', 'non-negative', 'integer', 'rational'] as const;

export interface Puzzle {
  numbers: number[];
  target: number;
}

/** The rules of a game, with nothing left to a default. */
export interface Rules {
  /** Also decides the deck and the default target. */
  preset: PresetName;
  use: (typeof USES)[number];
  /** What the result of every step must be. All but `rational` are whole. */
  values: (typeof VALUE_KINDS)[number];
  /** A subset of `+-*` and `/`, in that order. */
  operators: string;
  eachOperatorOnce: boolean;
  keepOrder: boolean;
  /** Pairs in the printed expression; null for any number. */
  maxParentheses: number | null;
}

/** Rules as a user gives them: a preset's name, or options over a preset. */
export type RulesInput = PresetName | Partial<Rules>;

const COUNTDOWN: Rules = {
  preset: 'countdown',
  use: 'any',
  values: 'positive',
  operators: OPERATORS.join(''),
  eachOperatorOnce: false,
  keepOrder: false,
  maxParentheses: null,
};

const PRESETS: Record<PresetName, Rules> = {
  countdown: COUNTDOWN,
  'use-all': { ...COUNTDOWN, preset: 'use-all', use: 'all', values: 'non-negative' },
  '24': { ...COUNTDOWN, preset: '24', use: 'all', values: 'rational' },
  '4=10': { ...COUNTDOWN, preset: '4=10', use: 'all', values: 'rational', maxParentheses: 1 },
};

/** Fills in what the preset decides. The game's name and the operators, which come as free text, are checked. */
export function resolveRules(input: RulesInput = 'countdown'): Rules {
  const options = typeof input === 'object' ? input : { preset: input };
  // YAML reads a bare 24 as a number.
  const preset = String(options.preset ?? 'countdown') as PresetName;
  if (!PRESET_NAMES.includes(preset))
    throw new InputError(`The rules must be one of ${PRESET_NAMES.join(', ')}, not ${quote(preset)}.`);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const rules: Rules = { ...PRESETS[preset], ...Object.fromEntries(given), preset };
  if (/^[ ,]*[-+*/][-+*/ ,]*$/.test(rules.operators))
    return { ...rules, operators: operatorsOf(rules).join('') };
  throw new InputError(
    `The operators must be one or more of + - * /, such as "+-*", not ${quote(rules.operators)}.`,
  );
}

/** How the rules differ from the show's: `under changed rules (every number used)`. Undefined where they do not. */
export function rulesText(rules: Rules): string | undefined {
  const changes = [
    rules.use === 'all' && 'every number used',
    rules.values !== COUNTDOWN.values && `${rules.values} values`,
    rules.operators !== COUNTDOWN.operators && `only ${operatorsOf(rules).join(' ')}`,
    rules.eachOperatorOnce && 'each operator once',
    rules.keepOrder && 'the numbers in order',
    rules.maxParentheses !== null && `at most ${plural(rules.maxParentheses, 'pair')} of parentheses`,
  ].filter(Boolean);
  return changes.length > 0 ? `under changed rules (${changes.join(', ')})` : undefined;
}

export function operatorsOf(rules: Rules): Operator[] {
  return OPERATORS.filter((operator) => rules.operators.includes(operator));
}

export function defaultTarget(rules: Rules): number | undefined {
  return ({ '24': 24, '4=10': 10 } as Partial<Record<PresetName, number>>)[rules.preset];
}

/** The least value that a step may have. */
export function lowestValue(rules: Rules): number {
  if (rules.values === 'positive') return 1;
  return rules.values === 'non-negative' ? 0 : -Infinity;
}

/** How many of `size` given numbers one answer can use. */
export function mostNumbersUsed(size: number, rules: Rules): number {
  return rules.eachOperatorOnce ? Math.min(size, rules.operators.length + 1) : size;
}

/** Whether an expression may have any order of numbers, and any operators and parentheses. */
export function allowsAnyShape(rules: Rules): boolean {
  return !rules.eachOperatorOnce && !rules.keepOrder && rules.maxParentheses === null;
}

/** Throws an InputError where no game of this many numbers can be played by the rules. */
export function checkSize(size: number, rules: Rules): void {
  if (rules.use === 'any' || size <= mostNumbersUsed(size, rules)) return;
  throw new InputError(
    `These rules contradict each other: using all ${size} numbers takes ${size - 1} operators, ` +
      `but each of ${rules.operators} may appear only once.`,
  );
}

function checkWhole(name: string, value: number): void {
  if (Number.isSafeInteger(value)) return;
  const fault = Math.abs(value) >= 2 ** 53 ? 'below 2^53 (9,007,199,254,740,992)' : 'whole';
  throw new InputError(`${name} must be ${fault}, not ${value}.`);
}

/** Throws an InputError for numbers or a target that the rules do not allow. */
export function checkPuzzle({ numbers, target }: Puzzle, rules: Rules): void {
  if (numbers.length === 0) throw new InputError('A puzzle needs at least one number.');
  for (const number of numbers) {
    checkWhole('A number', number);
    if (number < 0) throw new InputError(`A number must not be negative, but ${number} is.`);
    if (number < lowestValue(rules)) {
      throw new InputError('0 is no legal number where values are positive. Set values to non-negative.');
    }
  }
  checkWhole('The target', target);
  if (target < lowestValue(rules)) {
    const wider = target < 0 ? 'integer' : 'non-negative';
    throw new InputError(
      `${target} is no legal target where values are ${rules.values}. Set values to ${wider}.`,
    );
  }
}

/** The numbers in the one order that all equal puzzles share. */
export function canonicalNumbers(numbers: readonly number[], rules: Rules): number[] {
  return rules.keepOrder ? [...numbers] : numbers.toSorted((a, b) => a - b);
}
