import { basename, dirname, extname, resolve } from 'node:path';
import { InputError, rethrowAt } from '../../errors.js';
import { algorithmOptionsSchema } from '../../experiment/algorithm.js';
import {
  checkBaseline,
  defaultAlgorithms,
  resolveAlgorithms,
  warnIfChanged,
} from '../../experiment/config/algorithms.js';
import { checkAlgorithms } from '../../experiment/config/check-algorithms.js';
import { applyOverrides, splitKey } from '../../experiment/config/overrides.js';
import { checkInstanceCount, checkPlanSize, checkRunIds } from '../../experiment/config/plan-size.js';
import { configSchema, type ExperimentConfig } from '../../experiment/config/schema.js';
import { checkSize, isRecord } from '../../experiment/config/shape.js';
import { parseInSlices } from '../../experiment/config/slices.js';
import { type KeyPath, keyText, parseWith, suggestion } from '../../experiment/config/validate.js';
import { modulePathsOf } from '../../experiment/module-references.js';
import { withOldBehaviour } from '../../experiment/old-behaviour.js';
import type { TuningOf } from '../../experiment/presets.js';
import { budgetOrDefault, ENGINE_VERSION, type Experiment } from '../../experiment/records.js';
import { problemKindOf } from '../../problems/kinds.js';
import type { ExpandContext, Instance, ProblemKind, ProblemSettings } from '../../problems/problem.js';
import type { Tables } from '../../problems/tables.js';
import { inputFile } from '../input-file.js';
import { loadModule, loadModules } from '../modules/modules.js';
import { checkFormatVersion } from '../store/manifest.js';
import { type ConfigFile, readConfigFile } from './read.js';

/** A config with nothing left implicit. Its modules' paths are absolute. */
export interface LoadedExperiment {
  experiment: Experiment;
  instances: Instance[];
  tables: Tables;
}

export interface LoadOptions {
  /** `key.path=value`, as `--set` takes them. */
  set?: readonly string[];
  onWarning?(message: string): void;
}

function kindOf(config: Record<string, unknown>, place: string): ProblemKind {
  try {
    return problemKindOf(config.problem);
  } catch (error) {
    return rethrowAt(place, error);
  }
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
      const names = kindOf(config, file.placeOf([])).defaultAlgorithms;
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

function contextFor(folder: string, seed: string, onWarning: LoadOptions['onWarning']): ExpandContext {
  const warned = new Set<string>();
  return {
    seed,
    openFile: (path) => inputFile(resolve(folder, path)),
    loadModule: (path) => loadModule(resolve(folder, path)),
    warn(message) {
      if (!warned.has(message)) onWarning?.(message);
      warned.add(message);
    },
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
): Promise<LoadedExperiment> {
  const file = await openConfig(source);
  const path = typeof source === 'string' ? source : 'experiment';
  const given = withOverrides(file, set);
  const placeOf = placesIn(file, given);
  const place = file.placeOf([]);
  checkSize(given, place);
  checkFormatVersion(given, place);
  const { seed, repeats, stop, budget = {}, ...config } = parseWith(configSchema, given, placeOf);
  const baseline = config.baseline ?? undefined;
  const context = contextFor(dirname(path), String(seed), onWarning);
  if ((config.engineVersion ?? ENGINE_VERSION) !== ENGINE_VERSION) {
    context.warn(
      `${place} was written by engine version ${config.engineVersion}, and this is ${ENGINE_VERSION}.`,
    );
  }

  const kind = kindOf(config, placeOf(['problem', 'type']));
  const { problem } = parseInSlices(configSchema.extend({ problem: kind.schema }), given, placeOf);
  const listed = config.algorithms ?? defaultAlgorithms(kind.defaultAlgorithms);
  // An experiment.json states every option that its release had, so none may take a newer preset's value.
  const configs = config.formatVersion === undefined ? listed : listed.map(withOldBehaviour);
  const tuning = await kind.loadTuning?.(problem, context).catch((error) => rethrowAt(place, error));
  const tuningOf: TuningOf = (representation) => tuning ?? kind.tuning?.(problem, representation);
  const algorithms = await resolveAlgorithms(configs, placeOf, context, tuningOf);
  checkBaseline(baseline, algorithms, placeOf(['baseline']));
  const ordered = kind.orderedInstances?.(problem);
  if (ordered) checkInstanceCount(ordered.count, placeOf(['problem', ordered.key]));
  const expanded = await kind.expand(problem, context).catch((error) => rethrowAt(place, error));
  const { settings, instances, tables = new Map() } = expanded;
  warnIfChanged(problem, (settings as ProblemSettings).digest, context);

  const experiment: Experiment = {
    name: config.name ?? basename(path, extname(path)),
    seed,
    repeats,
    budget: budgetOrDefault(budget),
    stop,
    baseline,
    problem: settings as ProblemSettings,
    algorithms,
  };
  const loaded = { experiment, instances, tables };
  checkPlanSize(experiment, instances.length, place);
  checkRunIds(experiment, instances, place);
  const modules = new Map([...(await loadModules(modulePathsOf(experiment.problem, algorithms))), ...tables]);
  checkAlgorithms(experiment, instances, { modules, tuningOf, place, warn: context.warn });
  return loaded;
}
