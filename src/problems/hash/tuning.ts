import { countdownTuning } from '../countdown/tuning.js';
import type { Tuning } from '../problem.js';
import type { HashConfig } from './schema.js';

/** Good constants come from a large population that recombines them in place, and is never restarted. */
const AVALANCHE: Tuning = {
  population: 700,
  elites: 140,
  tournament: 4,
  crossoverRate: 0.7,
  mutation: 'point',
  restartAfter: 0,
};

/** The `best` preset for hashes. It was released on top of the one for puzzles, and stored runs depend on that. */
export function hashTuning({ fitness }: HashConfig, representation: 'tree' | 'rpn'): Tuning {
  return { ...countdownTuning(representation), ...(fitness !== 'collisions' && AVALANCHE) };
}
