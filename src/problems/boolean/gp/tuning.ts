import type { Tuning } from '../../problem.js';

/** The `best` preset for Boolean functions. */
export function booleanTuning(_representation: 'tree' | 'rpn' = 'tree'): Tuning {
  return { population: 500, elites: 10, crossoverRate: 0.7, mutationRate: 0.5, restartAfter: 0 };
}
