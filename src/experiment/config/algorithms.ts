// From a config's list of algorithms, with their sweeps, to algorithms that have every option written out.

import { OPERATOR_KEYS } from '../../engine/settings.js';
import { InputError, rethrowAt } from '../../errors.js';
import { fileNameOf } from '../../format.js';
import type { ExpandContext, TuningOf } from '../../problems/problem.js';
import { isRecord } from '../../type-guards.js';
import { algorithmOptionsSchema, defaultNameOf, namesModule, resolveOptions } from '../algorithm.js';
import type { Algorithm } from '../records.js';
import { splitKey, withValue } from './overrides.js';
import { type AlgorithmConfig, MAX_ALGORITHMS, MAX_NAME_CHARACTERS } from './schema.js';
import { checkLimit, type KeyPath, parseWith, suggestion, valueText } from './validate.js';

const MAX_AXES = 100;
/** Of all algorithms as JSON. A sweep copies a module's options into each variant. */
const MAX_CHARACTERS = 4_000_000;

type Variant = Omit<AlgorithmConfig, 'sweep'> & { name: string };

/** One value of one swept option, and its words in a variant's name. */
interface Swept {
  key: string;
  value: unknown;
  label: string;
}

/** `{ a: { b: [1] } }` means the same as `{ "a.b": [1] }`. */
function flatten(sweep: Record<string, unknown>, place: string, prefix = ''): [string, unknown[]][] {
  return Object.entries(sweep).flatMap(([key, values]): [string, unknown[]][] => {
    if (isRecord(values)) return flatten(values, place, `${prefix}${key}.`);
    if (Array.isArray(values) && values.length > 0) return [[prefix + key, values]];
    throw new InputError(
      `${place}: sweep.${prefix}${key} must be a list of values, not ${valueText(values)}.`,
    );
  });
}

/** Short labels, unless two of them would be alike. */
function distinctLabels<Item>(items: Item[], shortLabelOf: (item: Item) => string): string[] {
  const labels = items.map(shortLabelOf);
  return new Set(labels).size === labels.length ? labels : items.map(plainLabel);
}

function plainLabel(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function shortLabel(value: unknown, key: string): string {
  if (key.endsWith('.module')) return shortLabel({ module: value }, '');
  if (!namesModule(value)) return plainLabel(value);
  const options = Object.entries(value.options ?? {}).map(([name, given]) => `${name}=${plainLabel(given)}`);
  const stem = fileNameOf(value.module).replace(/(?<=.)\.[^.]*$/, '');
  return stem + (options.length > 0 ? `(${options.join(',')})` : '');
}

/** Every combination of the values, the last key changing fastest. */
function combinationsOf(axes: Map<string, unknown[]>, place: string): Swept[][] {
  const size = [...axes.values()].reduce((product, values) => product * values.length, 1);
  checkLimit(axes.size, MAX_AXES, `${place}: the sweep passes`, 'keys');
  checkLimit(size, MAX_ALGORITHMS, `${place}: the sweep passes`, 'algorithms');
  const keyLabels = distinctLabels([...axes.keys()], (key) => key.replace(/^\w+\.options\.|\.module$/, ''));
  let combinations: Swept[][] = [[]];
  for (const [axis, [key, values]] of [...axes].entries()) {
    const labels = distinctLabels(values, (value) => shortLabel(value, key));
    const choices = values.map((value, at) => ({ key, value, label: `${keyLabels[axis]}=${labels[at]}` }));
    combinations = combinations.flatMap((earlier) => choices.map((choice) => [...earlier, choice]));
  }
  return combinations;
}

/** An algorithm's variants; without a sweep, itself. */
function* expandSweep(config: AlgorithmConfig, place: string, { warn }: ExpandContext): Generator<Variant> {
  const { sweep = {}, name = defaultNameOf(config), variantOf, ...base } = config;
  const axes = new Map(flatten(sweep, place));
  if (axes.size === 0) return yield { name, ...base, ...(variantOf && { variantOf }) };
  for (const key of axes.keys())
    if (Object.hasOwn(base, key)) warn(`${name} sweeps ${key}, so its single value for it is not used.`);
  for (const combination of combinationsOf(axes, place)) {
    let options: unknown = base;
    // A whole operator is set before the options inside it.
    for (const { key, value } of combination.toSorted((a, b) => a.key.length - b.key.length))
      options = withValue(options, splitKey(key), value, `${place}: sweep.${key}`);
    yield {
      name: `${name}[${combination.map(({ label }) => label).join(',')}]`,
      ...parseWith(algorithmOptionsSchema, options, `${place}: the sweep of ${name}`),
      variantOf: { name, values: Object.fromEntries(combination.map(({ key, value }) => [key, value])) },
    };
  }
}

/** Random search takes the representation of the first GP beside it. */
export function defaultAlgorithms(names: readonly string[]): object[] {
  return names.map((name) =>
    name === 'random' ? { name, search: name, representation: names[0] } : { name, representation: name },
  );
}

async function resolveVariant(
  { name, variantOf, ...options }: Variant,
  context: ExpandContext,
  tuningOf: TuningOf,
): Promise<Algorithm> {
  const settings = { ...resolveOptions(options, tuningOf) };
  for (const key of OPERATOR_KEYS) {
    const operator = settings[key];
    if (typeof operator === 'string') continue;
    const { module, digest } = await context.loadModule(operator.module);
    warnIfChanged(operator, digest, context);
    settings[key] = { module, options: operator.options ?? {}, digest };
  }
  return { name, ...settings, ...(variantOf && { variantOf }) } as Algorithm;
}

/** For a config that records a module's digest, as experiment.json does. */
export function warnIfChanged(reference: unknown, digest: unknown, { warn }: ExpandContext): void {
  if (namesModule(reference) && reference.digest !== undefined && reference.digest !== digest) {
    warn(`The module ${reference.module} has changed since this config was written.`);
  }
}

/** Expands sweeps, fills in presets and loads modules. */
export async function resolveAlgorithms(
  configs: AlgorithmConfig[],
  placeOf: (path: KeyPath) => string,
  context: ExpandContext,
  tuningOf: TuningOf,
): Promise<Algorithm[]> {
  const algorithms = new Map<string, Algorithm>();
  let characters = 0;
  for (const [index, config] of configs.entries()) {
    const place = placeOf(['algorithms', index]);
    for (const variant of expandSweep(config, placeOf(['algorithms', index, 'sweep']), context)) {
      const { name } = variant;
      if (algorithms.has(name)) throw new InputError(`${place}: two algorithms have the name "${name}".`);
      characters += JSON.stringify(variant).length;
      checkLimit(algorithms.size + 1, MAX_ALGORITHMS, `${place}: the sweeps pass`, 'algorithms');
      checkLimit(characters, MAX_CHARACTERS, `${place}: the algorithms, written out, pass`, 'characters');
      checkLimit(
        name.length,
        MAX_NAME_CHARACTERS,
        `${place}: the name ${valueText(name)} passes`,
        'characters',
      );
      const algorithm = await resolveVariant(variant, context, tuningOf).catch((error) =>
        rethrowAt(`${place}: ${name}`, error),
      );
      algorithms.set(name, algorithm);
    }
  }
  return [...algorithms.values()];
}

export function checkBaseline(baseline: string | undefined, algorithms: Algorithm[], place: string): void {
  const names = algorithms.map(({ name }) => name);
  if (baseline === undefined || names.includes(baseline)) return;
  const help = suggestion(baseline, names) || ` Choose from: ${names.slice(0, 20).join(', ')}.`;
  throw new InputError(`${place}: baseline must name an algorithm, and there is no "${baseline}".${help}`);
}
