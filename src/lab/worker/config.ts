import { OPTIONS } from '../../engine/settings.js';
import { InputError, messageOf } from '../../errors.js';
import { applyOverrides } from '../../experiment/config/overrides.js';
import type { ExperimentConfig } from '../../experiment/config/schema.js';
import type { KeyPath } from '../../experiment/config/validate.js';
import { commandLine, type Flags, formatCount, shortened } from '../../format.js';
import { parseNumber, parseNumbers } from '../../problems/countdown/number-text.js';
import {
  defaultTarget,
  type Puzzle,
  type Rules,
  type RulesInput,
  resolveRules,
} from '../../problems/countdown/rules.js';
import { quote, readCell } from '../../tables/cells.js';
import type { Fault } from '../messages.js';
import {
  FIT_SEED,
  LABELS,
  LONGEST_SETTING,
  RACER_FIELDS,
  racerNames,
  racerValue,
  type Settings,
} from '../settings.js';

const LONGEST_MESSAGE = 600;

/** A message begins with its place, which here is a field's name between these marks. */
const PLACE = /^⟦(.*?)⟧: /;
const placeOfField = (name: string): string => `⟦${name}⟧`;

export function faultAt(field: string, message: string): InputError {
  return new InputError(`${placeOfField(field)}: ${message}`);
}

function inField<Value>(name: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw faultAt(name, messageOf(error));
  }
}

/** The field that holds a config's key. */
export function placeOfKey(path: KeyPath): string {
  const [top, second, third] = path.map(String);
  if (top === 'algorithms') return placeOfField(`${second}.${third ?? 'racer'}`);
  if (top === 'problem') return placeOfField(second === 'operators' ? 'functions' : (third ?? 'problem'));
  return placeOfField(second ?? top ?? 'problem');
}

/** Where a message names a flag: the field that does the flag's job, and what to say instead. */
const FLAG_ADVICE: [flag: RegExp, field: string, words: string][] = [
  [/with --target \(.*?\)/, 'column', `under “${LABELS.column}”`],
  [/with --ignore \(.*?\)/, 'ignore', `under “${LABELS.ignore}”`],
  [/with --decimal .*?\)/, 'decimal', `under “${LABELS.decimal}”`],
  [/--test 0 \(.*?\)/, 'test', `0 under “${LABELS.test}”`],
  [/use --split last \(.*?\)/, 'split', `choose “last” under “${LABELS.split}”, in “More about the data”`],
  [/"split" picks .*/, 'test', `To test on the last rows, “${LABELS.test}” must be above 0.`],
];

export function inPageWords(message: string): string {
  const general = message
    .replace(/^--set takes/, 'Each line takes')
    .replace(/^(--set |(algorithms\[\d+\]|budget)\.)/, '');
  return FLAG_ADVICE.reduce((text, [flag, , words]) => text.replace(flag, words), general);
}

/** The field for a message about the problem as a whole. */
function problemField(message: string, settings: Settings): string {
  if (settings.problem === 'boolean') return settings.function === 'table' ? 'table' : 'function';
  if (settings.problem !== 'data') return 'numbers';
  const advised = FLAG_ADVICE.find(([flag]) => flag.test(message));
  if (advised) return advised[1];
  const isQuoted = (name: string): boolean => message.includes(`no column "${name.trim()}"`);
  if (settings.column && isQuoted(settings.column)) return 'column';
  return settings.ignore?.split(',').some(isQuoted) ? 'ignore' : 'data';
}

function fieldsFor(place: string, message: string, settings: Settings): string[] {
  const named = racerNames(settings).findIndex((name) => message.startsWith(`${name}: `));
  const racer = /^\d+/.exec(place)?.[0] ?? (named < 0 ? undefined : named);
  if (racer === undefined) return [place, problemField(message, settings)];
  const isOwnField = /\.(racer|more)$|^problem$/.test(place) || place.split('.')[1] in RACER_FIELDS;
  return [isOwnField ? place : `${racer}.more`, `${racer}.racer`];
}

export function faultsIn(error: unknown, settings: Settings): Fault[] {
  return messageOf(error)
    .split(/\n(?=⟦)/)
    .map((line) => {
      const place = PLACE.exec(line)?.[1];
      const message = line.replace(PLACE, '').replace(/^problem\.\w+: /, '');
      const fields = place === undefined ? [] : fieldsFor(place, message, settings);
      return { fields, message: shortened(inPageWords(message), LONGEST_MESSAGE) };
    });
}

const RULE_FIELDS = ['use', 'values', 'operators', 'eachOperatorOnce', 'keepOrder', 'maxParentheses'];

/** A number as people type one: `0,2`, `20%` or `1e-2`. In a count, the mark of `20.000` groups thousands. */
export function numberIn(settings: Settings, name: string, isCount: boolean): number | undefined {
  const text = settings[name]?.trim().replaceAll('_', ' ');
  if (!text) return undefined;
  const { value = Number.NaN, grouped = value } = readCell(text) ?? {};
  const number = isCount ? grouped : value;
  if (isCount ? Number.isSafeInteger(number) : Number.isFinite(number)) return number;
  const wanted = isCount ? 'a whole number, such as 500' : 'a number, such as 0.2 or 20%';
  throw faultAt(name, `Give ${wanted}, not ${quote(text)}.`);
}

function listOf(text = ''): string[] | undefined {
  const items = text.split(',').flatMap((item) => item.trim() || []);
  return items.length > 0 ? items : undefined;
}

/** The rules that differ from the game's. */
function ruleChanges(settings: Settings): Record<string, unknown> {
  const ruleOf = (rule: string): unknown =>
    rule === 'maxParentheses'
      ? numberIn(settings, rule, true)
      : settings[rule] === 'true' || settings[rule].trim();
  return Object.fromEntries(
    RULE_FIELDS.flatMap((rule) => (settings[rule]?.trim() ? [[rule, ruleOf(rule)]] : [])),
  );
}

export function rulesOf(settings: Settings): Rules {
  const changes = ruleChanges(settings);
  const preset = settings.rules;
  inField('rules', () => resolveRules(preset as RulesInput));
  for (const rule of Object.keys(changes)) inField(rule, () => resolveRules({ [rule]: changes[rule] }));
  return resolveRules({ preset, ...changes } as RulesInput);
}

function puzzleProblem(settings: Settings): object {
  const rules = rulesOf(settings);
  const numbers = inField('numbers', () => parseNumbers(settings.numbers, rules));
  if (numbers.length === 0) throw faultAt('numbers', 'Give the numbers, such as 3 75 2 4 1 1.');
  const target = settings.target.trim()
    ? inField('target', () => parseNumber(settings.target, 'The target'))
    : defaultTarget(rules);
  if (target === undefined) throw faultAt('target', 'Give the target, such as 888.');
  return { rules: { preset: settings.rules, ...ruleChanges(settings) }, puzzles: { numbers, target } };
}

function booleanProblem({ function: name, table, gates }: Settings): object {
  return { type: 'boolean', gates: listOf(gates), functions: name === 'table' ? { table } : name };
}

function dataProblem(settings: Settings, file: File | undefined): object {
  if (!file) throw faultAt('data', 'Choose, drop or paste the data. An address never holds it.');
  const { column, ignore, decimal, split, functions } = settings;
  const test = numberIn(settings, 'test', false);
  if (test !== undefined && !(test >= 0 && test < 1))
    throw faultAt('test', 'Give a share from 0 to below 1, such as 0.2 or 20%.');
  const data = {
    file: file.name,
    target: column || undefined,
    ignore: listOf(ignore),
    decimal: decimal || undefined,
    test,
    seed: FIT_SEED,
    split: split || undefined,
  };
  return { type: 'regression', data, operators: listOf(functions) };
}

function algorithmOf(settings: Settings, name: string, racer: number): unknown {
  const options = Object.keys(RACER_FIELDS).map((option) => {
    // No rate is above 1, and no count is usually below 2.
    const { usual } = OPTIONS[option as keyof typeof OPTIONS];
    return typeof usual === 'number'
      ? [option, numberIn(settings, `${racer}.${option}`, usual > 1)]
      : [option, racerValue(settings, racer, option) || undefined];
  });
  const more = racerValue(settings, racer, 'more').match(/\S.*/g) ?? [];
  return { ...inField(`${racer}.more`, () => applyOverrides(Object.fromEntries(options), more)), name };
}

/** The config that the fields describe. `run` makes the same runs from it. */
export function configOf(settings: Settings, file: File | undefined): ExperimentConfig {
  const tooLong = Object.keys(settings).find((name) => settings[name].length > LONGEST_SETTING);
  if (tooLong) throw faultAt(tooLong, `A field holds up to ${formatCount(LONGEST_SETTING)} characters.`);
  const { problem, stop } = settings;
  const seed = settings.seed.trim();
  const builders: Record<string, typeof dataProblem> = { boolean: booleanProblem, data: dataProblem };
  const config = {
    name: 'lab',
    seed: /^-?\d{1,15}$/.test(seed) ? Number(seed) : seed || undefined,
    repeats: 1,
    budget: { evaluations: numberIn(settings, 'evaluations', true) },
    stop: stop || undefined,
    problem: (Object.hasOwn(builders, problem) ? builders[problem] : puzzleProblem)(settings, file),
    algorithms: racerNames(settings).map((name, racer) => algorithmOf(settings, name, racer)),
  };
  // As the downloaded file has it: without the keys that are not set.
  return JSON.parse(JSON.stringify(config));
}

function ruleFlags({ preset, ...changes }: Partial<Rules>): Flags {
  const flags = Object.entries(changes).map(([rule, value]) => [
    rule.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
    value === true || String(value),
  ]);
  return { rules: preset !== 'countdown' && String(preset), ...Object.fromEntries(flags) };
}

/** The command that makes one racer's run, or its first `evaluations`. A puzzle's needs no file. */
export function commandOf(
  config: ExperimentConfig,
  racer: number,
  seed: string,
  evaluations?: number,
): string {
  const { name, ...options } = config.algorithms?.[racer] ?? {};
  const puzzle = config.problem.puzzles as Puzzle | undefined;
  if (!puzzle)
    return commandLine(['countdown-gp', 'evolve'], {
      config: `${config.name}.json`,
      algorithm: name,
      evaluations,
    });
  const overrides = Object.entries({ ...options, stop: config.stop })
    .filter(([option, value]) => value !== undefined && value !== RACER_FIELDS[option])
    .map(([option, value]) => `${option}=${typeof value === 'string' ? value : JSON.stringify(value)}`);
  return commandLine(['countdown-gp', 'evolve', ...puzzle.numbers], {
    target: puzzle.target,
    ...ruleFlags(config.problem.rules as Partial<Rules>),
    evaluations: evaluations ?? config.budget?.evaluations,
    set: overrides,
    seed,
  });
}
