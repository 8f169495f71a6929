import type { Task } from '../../../engine/task.js';
import type { BooleanAnswer } from '../answer.js';
import { primitivesOf } from '../gates.js';
import type { BooleanFunction } from '../instance.js';
import { BooleanScorer } from './scorer.js';

export function booleanTask(target: BooleanFunction): Task<BooleanAnswer> {
  const { inputs, gates } = target;
  return {
    primitives: primitivesOf(inputs, gates),
    maxProgramSize: inputs <= 4 ? 63 : 255,
    prefersSmall: true,
    cases: 2 ** inputs,
    keepsFront: true,
    createScorer: (options, random) => new BooleanScorer(target, options, random),
  };
}
