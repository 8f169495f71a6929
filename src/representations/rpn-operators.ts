import type { Crossover, Mutation } from '../engine/operators.js';
import { type BuiltIn, pointMutation, spliceGene } from './shared-operators.js';

const MAX_REGROWN_TOKENS = 3;

/** Cut and splice: the mother's head and the father's tail, each cut anywhere. */
const spliceCrossover: BuiltIn<Crossover> =
  ({ random }) =>
  (mother, father, child) => {
    child.append(mother, 0, 1 + random.below(mother.length));
    child.append(father, random.below(father.length), father.length);
  };

/** A stretch of the father's tokens overwrites the same positions of the mother's. */
const twoPointCrossover: BuiltIn<Crossover> =
  ({ random }) =>
  (mother, father, child) => {
    const shared = Math.min(mother.length, father.length);
    const from = random.below(shared);
    const to = from + 1 + random.below(shared - from);
    child.append(mother, 0, from);
    child.append(father, from, to);
    child.append(mother, to, mother.length);
  };

/** A short stretch becomes as many random tokens. */
const stretchMutation: BuiltIn<Mutation> =
  ({ random, randomToken }) =>
  (parent, child) => {
    const from = random.below(parent.length);
    const to = Math.min(parent.length, from + 1 + random.below(MAX_REGROWN_TOKENS));
    child.append(parent, 0, from);
    while (child.length < to) child.push(randomToken());
    child.append(parent, to, parent.length);
  };

const insertMutation: BuiltIn<Mutation> =
  ({ random, randomToken }) =>
  (parent, child) => {
    const position = random.below(parent.length + 1);
    spliceGene(child, parent, position, position, randomToken());
  };

const deleteMutation: BuiltIn<Mutation> =
  ({ random }) =>
  (parent, child) => {
    const position = parent.length > 1 ? random.below(parent.length) : 1;
    child.append(parent, 0, position);
    if (position < parent.length) child.append(parent, position + 1, parent.length);
  };

/** A stretch becomes the whole string. */
const hoistMutation: BuiltIn<Mutation> =
  ({ random }) =>
  (parent, child) => {
    const from = random.below(parent.length);
    child.append(parent, from, from + 1 + random.below(parent.length - from));
  };

/** Two tokens change places. */
const swapMutation: BuiltIn<Mutation> =
  ({ random }) =>
  (parent, child) => {
    const first = random.below(parent.length);
    const second = (first + 1 + random.below(parent.length - 1)) % parent.length;
    for (let index = 0; index < parent.length; index++) {
      child.push(parent.genes[index === first ? second : index === second ? first : index]);
    }
  };

export const RPN_CROSSOVERS = { splice: spliceCrossover, 'two-point': twoPointCrossover };

export const RPN_MUTATIONS = {
  point: pointMutation,
  subtree: stretchMutation,
  insert: insertMutation,
  delete: deleteMutation,
  hoist: hoistMutation,
  swap: swapMutation,
};
