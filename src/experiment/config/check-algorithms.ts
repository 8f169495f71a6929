import { groups } from 'd3-array';
import { dequal } from 'dequal';
import type { Option } from '../../engine/descriptors.js';
import {
  OPTIONS,
  type ResolvedOptions,
  SEARCH_NAMES,
  SELECTION_NAMES,
  SELECTIONS,
} from '../../engine/settings.js';
import type { Task } from '../../engine/task.js';
import { InputError, rethrowAt } from '../../errors.js';
import { problemKindOf } from '../../problems/kinds.js';
import { type Attachments, type Instance, type TuningOf, withoutProof } from '../../problems/problem.js';
import { type AlgorithmSettings, reads, withPreset } from '../algorithm.js';
import { LiveRun } from '../live-run.js';
import type { Algorithm, Experiment } from '../records.js';

/** For an option that matters only through another: that one, and the values under which it does. */
function dependencyOf(option: string): Option['under'] {
  const values = SELECTION_NAMES.filter((name) => option in SELECTIONS[name].options);
  return values.length > 0 ? { option: 'selection', values } : OPTIONS[option as keyof typeof OPTIONS].under;
}

function nameOf(value: unknown): string {
  return typeof value === 'object' ? 'of your own' : String(value);
}

/** Why an option changes nothing in this algorithm's runs, if it does not. */
function whyIdle(option: string, settings: AlgorithmSettings, task: Task): string | undefined {
  if (task.ignores?.some((ignored) => ignored === option)) return 'on this problem';
  if (option === 'reading' && !task.readsProducts) return 'on this problem';
  const dependency = dependencyOf(option);
  const owned = dependency?.option ?? option;
  if (!reads(settings, owned) && SEARCH_NAMES.some((search) => reads({ search }, owned)))
    return `under search ${nameOf(settings.search)}`;
  const value = settings[owned as keyof AlgorithmSettings];
  if (dependency && !dependency.values.includes(value)) return `under ${owned} ${nameOf(value)}`;
  // Walks, and perhaps a user's search, mutate without asking the rate.
  const usesRates = typeof settings.search === 'string' && reads(settings, 'mutationRate');
  if (usesRates && owned === 'mutation' && settings.mutationRate === 0) return 'at mutationRate 0';
  if (option === 'crossover' && settings.crossoverRate === 0) return 'at crossoverRate 0';
  return undefined;
}

/**
 * A sentence for each reason why options that were chosen have no effect. One counts as chosen where it is
 * swept or differs from its default, since a results folder's config writes every option out.
 */
function idleOptionWarnings(settings: Algorithm, task: Task, defaults: ResolvedOptions): string[] {
  const swept = Object.keys(settings.variantOf?.values ?? {}).map((key) => key.split('.')[0]);
  const chosen = (Object.keys(defaults) as (keyof ResolvedOptions)[]).filter(
    (option) => swept.includes(option) || !dequal(settings[option], defaults[option]),
  );
  return groups(chosen, (option) => whyIdle(option, settings, task)).flatMap(([reason, options]) =>
    reason ? `${options.join(', ')} ${options.length > 1 ? 'have' : 'has'} no effect ${reason}.` : [],
  );
}

interface CheckContext {
  attachments: Attachments;
  tuningOf: TuningOf;
  place: string;
  warn(message: string): void;
}

/** Making a task of each of a million puzzles would hold up the start. */
const MOST_COMPARED = 1000;

/** An instance of each size, the first among them, since limits on depth and memory depend on that. */
function oneOfEachSize(instances: Instance[], taskOf: (instance: Instance) => Task): Instance[] {
  const sizeOf = ({ primitives, maxProgramSize, cases }: Task): string =>
    `${primitives.length} ${maxProgramSize} ${cases}`;
  return groups(instances.slice(0, MOST_COMPARED), (each) => sizeOf(taskOf(each))).map(
    ([, [first]]) => first,
  );
}

/**
 * Starts each algorithm on each size of instance, so that a combination that cannot work is bad input and
 * not thousands of failed runs, and warns of options that change nothing.
 */
export function checkAlgorithms(experiment: Experiment, instances: Instance[], context: CheckContext): void {
  const { problem, algorithms } = experiment;
  const { attachments, tuningOf, place, warn } = context;
  const kind = problemKindOf(problem);
  const taskOf = (instance: Instance): Task => kind.task(problem, instance, attachments);
  let largest: number | undefined;
  let typical: Instance[] | undefined;

  function check(algorithm: Algorithm): string[] {
    const task = taskOf(instances[0]);
    typical ??= oneOfEachSize(instances, taskOf);
    // A start program that suits one instance may not suit the next.
    for (const instance of algorithm.start.length > 0 ? instances : typical) {
      const truth = { instance, ...withoutProof() };
      const job = { ...experiment, truth, algorithm, repeat: 0 };
      try {
        new LiveRun(job, instance === instances[0] ? task : taskOf(instance), attachments);
      } catch (error) {
        // Any other error belongs to a run, and is reported with its id.
        if (!(error instanceof InputError)) continue;
        if (instance === instances[0]) throw error;
        rethrowAt(`on ${kind.presenter(problem).label(instance)}`, error);
      }
    }
    const { search, preset, representation, population, maxSize } = algorithm;
    const defaults = withPreset({ search, preset, representation, population }, tuningOf);
    const idle = idleOptionWarnings(algorithm, task, defaults);
    if (maxSize === 'auto' || maxSize === defaults.maxSize || maxSize <= task.maxProgramSize) return idle;
    largest ??= instances.reduce((size, instance) => Math.max(size, taskOf(instance).maxProgramSize), 0);
    if (maxSize <= largest) return idle;
    const effect =
      representation === 'tree' ? `so it runs as ${largest}` : 'so the rest can only be dead code';
    return [
      ...idle,
      `maxSize ${maxSize} is above this problem's largest program of ${largest} genes, ${effect}.`,
    ];
  }

  for (const algorithm of algorithms) {
    try {
      for (const warning of check(algorithm))
        warn(`${algorithm.variantOf?.name ?? algorithm.name}: ${warning}`);
    } catch (error) {
      if (error instanceof InputError) rethrowAt(`${place}: ${algorithm.name}`, error);
    }
  }
}
