import { InputError, rethrowAt, warningOnce, withPlace } from '../../errors.js';
import { formatCount } from '../../format.js';
import type { Tables } from '../../problems/digests.js';
import { checkInstanceCount } from '../../problems/instances.js';
import { problemKindOf } from '../../problems/kinds.js';
import type { ExpandContext, Instance, ProblemSettings, TuningOf } from '../../problems/problem.js';
import { modulePathsOf } from '../algorithm.js';
import { migrateExperiment } from '../migrate.js';
import { MAX_RUNS } from '../plan.js';
import { budgetOrDefault, ENGINE_VERSION, type Experiment } from '../records.js';
import { checkBaseline, defaultAlgorithms, resolveAlgorithms, warnIfChanged } from './algorithms.js';
import { checkAlgorithms } from './check-algorithms.js';
import { configSchema } from './schema.js';
import { checkLimit, type KeyPath, parseInSlices, parseWith } from './validate.js';

function checkPlanSize({ algorithms, repeats }: Experiment, instances: number, place: string): void {
  if (instances === 0) throw new InputError(`${place}: the problem has nothing to solve.`);
  checkInstanceCount(instances, place);
  const product = [algorithms.length, instances, repeats].map(formatCount).join(' × ');
  const subject = `${place}: algorithms × instances × repeats is ${product}, past`;
  checkLimit(algorithms.length * instances * repeats, MAX_RUNS, subject, 'runs');
}

/** A run's id joins two names with a slash, so "a" on "b/c" would share its id and its seed with "a/b" on "c". */
export function checkRunIds({ algorithms }: Experiment, instances: readonly Instance[], place: string): void {
  const names = new Set(algorithms.map(({ name }) => name));
  const ids = new Set(instances.map(({ id }) => id));
  for (const longer of names) {
    for (const { index } of longer.matchAll(/\//g)) {
      const [shorter, rest] = [longer.slice(0, index), longer.slice(index + 1)];
      const clash = names.has(shorter) && instances.find(({ id }) => ids.has(`${rest}/${id}`));
      if (!clash) continue;
      throw new InputError(
        `${place}: the runs of "${shorter}" on "${rest}/${clash.id}" and of "${longer}" on "${clash.id}" would have the same ids. Rename one of the algorithms.`,
      );
    }
  }
}

/** A config with nothing left implicit. Its modules' paths are absolute. */
export interface LoadedExperiment {
  experiment: Experiment;
  instances: Instance[];
  tables: Tables;
}

/** Where a config comes from: a file among others on a disk, or the lab's fields. */
interface Surroundings extends Pick<ExpandContext, 'openFile' | 'loadModule'> {
  /** For a config that has none. */
  name: string;
  placeOf(path: KeyPath): string;
  onWarning?(message: string): void;
}

/** Checks a config, fills in its presets and makes its instances. */
export async function resolveExperiment(
  written: object,
  surroundings: Surroundings,
): Promise<LoadedExperiment> {
  const { placeOf, openFile, loadModule, onWarning } = surroundings;
  const place = placeOf([]);
  const given = migrateExperiment(written) as object;
  const { seed, repeats, stop, budget = {}, ...config } = parseWith(configSchema, given, placeOf);
  const baseline = config.baseline ?? undefined;
  const context: ExpandContext = { seed: String(seed), openFile, loadModule, warn: warningOnce(onWarning) };
  const isOfThisEngine = (config.engineVersion ?? ENGINE_VERSION) === ENGINE_VERSION;
  if (!isOfThisEngine) {
    context.warn(
      `${place} was written by engine version ${config.engineVersion}, and this is ${ENGINE_VERSION}, so the same seed gives other runs.`,
    );
  }

  const kind = withPlace(placeOf(['problem', 'type']), () => problemKindOf(config.problem));
  const { problem } = parseInSlices(configSchema.extend({ problem: kind.schema }), given, placeOf);
  const configs = config.algorithms ?? defaultAlgorithms(kind.defaultAlgorithms);
  const tuningOf: TuningOf =
    (await kind.loadTuning?.(problem, context).catch((error) => rethrowAt(place, error))) ??
    ((representation) => kind.tuning?.(problem, representation));
  const algorithms = await resolveAlgorithms(configs, placeOf, context, tuningOf);
  checkBaseline(baseline, algorithms, placeOf(['baseline']));
  const expanded = await kind.expand(problem, context).catch((error) => rethrowAt(place, error));
  const { settings, instances, tables = new Map() } = expanded;
  warnIfChanged(problem, (settings as ProblemSettings).digest, context);

  const experiment: Experiment = {
    name: config.name ?? surroundings.name,
    seed,
    repeats,
    budget: budgetOrDefault(budget),
    stop,
    baseline,
    countRevisits: config.countRevisits || undefined,
    density: config.density,
    problem: settings as ProblemSettings,
    algorithms,
  };
  checkPlanSize(experiment, instances.length, place);
  checkRunIds(experiment, instances, place);
  const attachments = new Map<string, unknown>(tables);
  for (const [digest, path] of Object.entries(modulePathsOf(experiment.problem, algorithms))) {
    attachments.set(digest, (await context.loadModule(path)).exported);
  }
  // Another engine wrote its own defaults out, which would pass for choices that have no effect.
  const warn = isOfThisEngine ? context.warn : (): void => {};
  checkAlgorithms(experiment, instances, { attachments, tuningOf, place, warn });
  return { experiment, instances, tables };
}
