import type { Task } from '../../engine/task.js';
import { InputError, rethrowAt } from '../../errors.js';
import { withoutProof } from '../../problems/ground-truth.js';
import { problemKindOf } from '../../problems/kinds.js';
import type { Attachments, Instance, TuningOf } from '../../problems/problem.js';
import { idleOptionWarnings, maxSizeWarnings } from '../idle-options.js';
import { LiveRun } from '../live-run.js';
import { withPreset } from '../presets.js';
import type { Algorithm, Experiment } from '../records.js';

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
  const bySize = new Map<string, Instance>();
  for (const instance of instances.slice(0, MOST_COMPARED)) {
    const { primitives, maxProgramSize, cases } = taskOf(instance);
    const size = `${primitives.length} ${maxProgramSize} ${cases}`;
    if (!bySize.has(size)) bySize.set(size, instance);
  }
  return [...bySize.values()];
}

/**
 * Starts each algorithm on each size of instance, so that a combination that cannot work is bad input and
 * not thousands of failed runs, and warns of options that change nothing.
 */
export function checkAlgorithms(experiment: Experiment, instances: Instance[], context: CheckContext): void {
  const { seed, budget, stop, problem, algorithms } = experiment;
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
      const job = { seed, budget, stop, problem, truth, algorithm, repeat: 0 };
      try {
        new LiveRun(job, instance === instances[0] ? task : taskOf(instance), attachments);
      } catch (error) {
        if (instance === instances[0]) throw error;
        rethrowAt(`on ${kind.presenter(problem).label(instance)}`, error);
      }
    }
    const { preset, representation, population, variantOf, maxSize } = algorithm;
    const defaults = withPreset({ preset, representation, population }, tuningOf);
    const idle = idleOptionWarnings(algorithm, task, {
      defaults,
      swept: Object.keys(variantOf?.values ?? {}),
    });
    if (maxSize === 'auto' || maxSize === defaults.maxSize || maxSize <= task.maxProgramSize) return idle;
    largest ??= instances.reduce((size, instance) => Math.max(size, taskOf(instance).maxProgramSize), 0);
    return [...idle, ...maxSizeWarnings(algorithm, largest)];
  }

  for (const algorithm of algorithms) {
    try {
      for (const warning of check(algorithm))
        warn(`${algorithm.variantOf?.name ?? algorithm.name}: ${warning}`);
    } catch (error) {
      // Any other error belongs to a run, and is reported with its id.
      if (error instanceof InputError) rethrowAt(`${place}: ${algorithm.name}`, error);
    }
  }
}
