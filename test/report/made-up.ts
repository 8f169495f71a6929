import type { Results } from '../../src/experiment/records.js';
import { resolveRules } from '../../src/problems/countdown/rules.js';

/** An instance whose optimum has this distance, by two operations, found after 500 expressions. */
export function truth(id, error = 0, { numbers = [1, 2, 3], ...rest } = {}) {
  const solvers = [{ method: 'bfs', expressions: 500, timing: { ms: 4 } }];
  return {
    instance: { id, numbers, target: 9 },
    optimum: null,
    goal: { error, length: 2 },
    solvers,
    ...rest,
  };
}

/** A run from its improvements, as `[evaluation, error]`. It takes a millisecond for ten evaluations. */
export function run(algorithm, { instance, goal }, repeat, steps, evaluations = 100, generations = []) {
  const hit = steps.find(([, error]) => error === goal.error)?.[0] ?? null;
  const generationOf = (evaluation) => Math.floor((evaluation - 1) / 10);
  return {
    id: `${algorithm}/${instance.id}/${repeat}`,
    algorithm,
    repeat,
    instance,
    best: steps.length > 0 ? { distance: steps.at(-1)[1], operations: 2 } : null,
    evaluations: hit ?? evaluations,
    generations: generationOf(hit ?? evaluations),
    evaluationsToClosest: hit,
    generationsToClosest: hit && generationOf(hit),
    evaluationsToOptimal: null,
    history: { improvements: steps.map(([at, error]) => [at, generationOf(at), error, 2]), generations },
    timing: { ms: (hit ?? evaluations) / 10 },
  };
}

/** A line chart's guides, each with the id of its axis. */
export function guidesOf({ x, panels = [] }) {
  const axes = [['x', x], ...panels.map(({ axis }, panel) => [`y${panel}`, axis])];
  return axes.flatMap(([axis, { guides = [] }]) => guides.map((guide) => ({ axis, ...guide })));
}

export function results(algorithms, instances, runs): Results {
  return {
    experiment: {
      name: 'made-up',
      seed: 1,
      repeats: 1,
      budget: { evaluations: 100 },
      stop: 'closest',
      problem: { type: 'countdown', rules: resolveRules(undefined) },
      algorithms: algorithms.map((algorithm) =>
        typeof algorithm === 'string' ? { name: algorithm } : algorithm,
      ),
    },
    engineVersion: 1,
    instances,
    async *runs() {
      yield* runs;
    },
  };
}
