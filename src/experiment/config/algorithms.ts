import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';
import type { ExpandContext } from '../../problems/problem.js';
import { OPERATOR_KEYS, resolveOptions } from '../algorithm.js';
import { namesModule } from '../modules.js';
import type { Algorithm } from '../records.js';
import { type AlgorithmConfig, MAX_ALGORITHMS } from './schema.js';
import { expandSweep, type Variant } from './sweep.js';
import { type KeyPath, suggestion } from './validate.js';

/** Random search takes the representation of the first GP beside it. */
export function defaultAlgorithms(names: readonly string[]): object[] {
  return names.map((name) =>
    name === 'random' ? { name, search: name, representation: names[0] } : { name, representation: name },
  );
}

/** Rethrows an error, and says in an InputError where it arose. */
export function rethrowAt(place: string, error: unknown): never {
  throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
}

async function resolveVariant(
  { name, variantOf, ...options }: Variant,
  context: ExpandContext,
): Promise<Algorithm> {
  const settings = { ...resolveOptions(options) };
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
): Promise<Algorithm[]> {
  const algorithms = new Map<string, Algorithm>();
  for (const [index, config] of configs.entries()) {
    const place = placeOf(['algorithms', index]);
    for (const variant of expandSweep(config, placeOf(['algorithms', index, 'sweep']), context.warn)) {
      const { name } = variant;
      if (algorithms.has(name)) throw new InputError(`${place}: two algorithms have the name "${name}".`);
      if (algorithms.size === MAX_ALGORITHMS) {
        throw new InputError(
          `${place}: the sweeps pass the limit of ${formatCount(MAX_ALGORITHMS)} algorithms.`,
        );
      }
      const algorithm = await resolveVariant(variant, context).catch((error) =>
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
