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

export function resolveRules(input: RulesInput = 'countdown'): Rules {
  const options = typeof input === 'string' ? { preset: input } : input;
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const rules: Rules = { ...PRESETS[options.preset ?? 'countdown'], ...Object.fromEntries(given) };
  return { ...rules, operators: OPERATORS.filter((sign) => rules.operators.includes(sign)).join('') };
}

export function defaultTarget(rules: Rules): number | undefined {
  return ({ '24': 24, '4=10': 10 } as Partial<Record<PresetName, number>>)[rules.preset];
}

/** The least value that a step may have. */
export function lowestValue(rules: Rules): number {
  if (rules.values === 'positive') return 1;
  return rules.values === 'non-negative' ? 0 : -Infinity;
}
