import { basename, dirname, extname, resolve } from 'node:path';
import { InputError, withPlace } from '../../errors.js';
import { algorithmOptionsSchema } from '../../experiment/algorithm.js';
import { defaultAlgorithms } from '../../experiment/config/algorithms.js';
import { applyOverrides, splitKey } from '../../experiment/config/overrides.js';
import { type LoadedExperiment, resolveExperiment } from '../../experiment/config/resolve.js';
import { configSchema, type ExperimentConfig } from '../../experiment/config/schema.js';
import { checkSize, type KeyPath, keyText, suggestion } from '../../experiment/config/validate.js';
import { problemKindOf } from '../../problems/kinds.js';
import type { LoadedModule } from '../../problems/problem.js';
import { isRecord } from '../../type-guards.js';
import { loadModule } from '../modules/modules.js';
import type { ScoreService } from '../modules/score-service.js';
import { checkFormatVersion } from '../store/manifest.js';
import { inputFile } from '../user-files.js';
import { type ConfigFile, readConfigFile } from './read.js';

export interface LoadOptions {
  /** `key.path=value`, as `--set` takes them. */
  set?: readonly string[];
  onWarning?(message: string): void;
}

function checkTopKey(key: string): void {
  if (Object.hasOwn(configSchema.shape, key)) return;
  const known = [configSchema, algorithmOptionsSchema].flatMap(({ shape }) => Object.keys(shape));
  const isBudget = ['evaluations', 'generations', 'seconds'].includes(key);
  const help = isBudget ? ` Did you mean "budget.${key}"?` : suggestion(key, known);
  throw new InputError(`--set: unknown key "${key}".${help}`);
}

/** An algorithm's option alone, as in `population=200`, is meant for every algorithm. */
function withOverrides(file: ConfigFile, overrides: readonly string[]): Record<string, unknown> {
  let config = file.value;
  for (const override of overrides) {
    const [key] = splitKey(override.split('=')[0].trim());
    const isOption = override.includes('=') && Object.hasOwn(algorithmOptionsSchema.shape, key);
    if (override.includes('=') && !isOption) checkTopKey(key);
    if ((isOption || key === 'algorithms') && config.algorithms === undefined) {
      const names = withPlace(file.placeOf([]), () => problemKindOf(config.problem)).defaultAlgorithms;
      config = { ...config, algorithms: defaultAlgorithms(names) };
    }
    config = applyOverrides(config, [isOption ? `algorithms.*.${override}` : override]);
  }
  return config;
}

/** Blames `--set` for a value that it changed, and else the file. */
function placesIn(file: ConfigFile, config: unknown): (path: KeyPath) => string {
  const valueAt = (root: unknown, path: KeyPath): unknown =>
    path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], root);
  return (path) => {
    const [written, used] = [valueAt(file.value, path), valueAt(config, path)];
    return Object.is(written, used) || isRecord(used) ? file.placeOf(path) : '--set';
  };
}

/** Threads, and a later `replay`, can load code only from a file. */
function refuseCode(value: unknown, path: KeyPath): void {
  if (typeof value === 'function') {
    const owner = path[0] === 'algorithms' ? keyText(path) : 'problem';
    throw new InputError(
      `config: ${owner} holds code, which an experiment needs as a module. Make it the default export of a file, and write { module: './file.js' } in its place.`,
    );
  }
  if (typeof value !== 'object' || value === null) return;
  for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (typeof child !== 'number') refuseCode(child, [...path, key]);
  }
}

async function openConfig(source: string | ExperimentConfig): Promise<ConfigFile> {
  if (typeof source === 'string') return readConfigFile(source);
  checkSize(source, 'config');
  refuseCode(source, []);
  return { value: source, placeOf: () => 'config' };
}

/** Reads and checks a config. Paths in one that is given as an object are relative to the working folder. */
export async function loadExperiment(
  source: string | ExperimentConfig,
  { set = [], onWarning }: LoadOptions = {},
  scoresFor?: (name: string) => ScoreService,
): Promise<LoadedExperiment> {
  const file = await openConfig(source);
  const path = typeof source === 'string' ? source : 'experiment';
  const given = withOverrides(file, set);
  const place = file.placeOf([]);
  checkSize(given, place);
  checkFormatVersion(given, place);
  const folder = dirname(path);
  const name = basename(path, extname(path));
  const scores = scoresFor?.(typeof given.name === 'string' ? given.name : name);
  const modules = new Map<string, Promise<LoadedModule>>();
  return resolveExperiment(given, {
    name,
    placeOf: placesIn(file, given),
    openFile: (name) => inputFile(resolve(folder, name)),
    loadModule(name) {
      const path = resolve(folder, name);
      const loaded = modules.get(path) ?? loadModule(path, undefined, scores);
      modules.set(path, loaded);
      return loaded;
    },
    onWarning,
  });
}
