import type { Task } from '../../../engine/task.js';
import type { BooleanAnswer } from '../answer.js';
import { primitivesOf } from '../gates.js';
import type { BooleanFunction } from '../instance.js';
import { BooleanScorer } from './scorer.js';

/** Parity needs hundreds of nodes, but short programs make better parts to begin with. */
const MAX_SIZE = 1000;
const INITIAL_SIZE = 31;

export function booleanTask(target: BooleanFunction): Task<BooleanAnswer> {
  const { inputs, gates } = target;
  return {
    primitives: primitivesOf(inputs, gates),
    maxProgramSize: MAX_SIZE,
    initialSize: INITIAL_SIZE,
    prefersSmall: true,
    ignores: ['lenientDecoding'],
    cases: 2 ** inputs,
    keepsFront: true,
    createScorer: (options, random) => new BooleanScorer(target, options, random),
  };
}
