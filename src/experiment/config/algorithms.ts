import { InputError, rethrowAt } from '../../errors.js';
import { formatCount } from '../../format.js';
import type { ExpandContext, TuningOf } from '../../problems/problem.js';
import { OPERATOR_KEYS, resolveOptions } from '../algorithm.js';
import { namesModule } from '../module-references.js';
import type { Algorithm } from '../records.js';
import { type AlgorithmConfig, MAX_ALGORITHMS, MAX_NAME_CHARACTERS } from './schema.js';
import { expandSweep, type Variant } from './sweep.js';
import { type KeyPath, suggestion, valueText } from './validate.js';

/** Of all algorithms as JSON. A sweep copies a module's options into each variant. */
const MAX_CHARACTERS = 4_000_000;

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

function checkLimits(name: string, count: number, characters: number, place: string): void {
  const refuse = (subject: string, limit: number, unit: string): never => {
    throw new InputError(`${place}: ${subject} the limit of ${formatCount(limit)} ${unit}.`);
  };
  if (count > MAX_ALGORITHMS) refuse('the sweeps pass', MAX_ALGORITHMS, 'algorithms');
  if (characters > MAX_CHARACTERS) refuse('the algorithms, written out, pass', MAX_CHARACTERS, 'characters');
  if (name.length > MAX_NAME_CHARACTERS) {
    refuse(`the variant's name ${valueText(name)} passes`, MAX_NAME_CHARACTERS, 'characters');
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
    for (const variant of expandSweep(config, placeOf(['algorithms', index, 'sweep']), context.warn)) {
      const { name } = variant;
      if (algorithms.has(name)) throw new InputError(`${place}: two algorithms have the name "${name}".`);
      characters += JSON.stringify(variant).length;
      checkLimits(name, algorithms.size + 1, characters, place);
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
