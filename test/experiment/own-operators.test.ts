import { expect, test } from 'vitest';
import { evolve, InputError } from '../../src/index.js';
import { HARD } from '../support/search.js';

const run = (options) => evolve(HARD, { preset: 'textbook', evaluations: 2000, ...options }).result();

test('an operator of your own that does what a built-in does gives the same run', () => {
  const crossover =
    ({ random, subtreeStart }) =>
    (mother, father, child) => {
      const [cut, donated] = [random.below(mother.length), random.below(father.length)];
      child.splice(
        mother,
        subtreeStart(mother, cut),
        cut + 1,
        father,
        subtreeStart(father, donated),
        donated + 1,
      );
    };
  const mutation =
    ({ random, neighbourOf }) =>
    (parent, child) => {
      const position = random.below(parent.length);
      child.append(parent, 0, parent.length);
      child.set(position, neighbourOf(parent.genes[position]));
    };
  expect({ ...run({ crossover, mutation }), timing: null }).toEqual({ ...run({}), timing: null });
});

test('a selection of your own decides the parents', () => {
  const selection = () => () => () => 0;
  const { history } = run({ selection, crossoverRate: 0, mutationRate: 0, elites: 0 });
  expect(history.generations.at(-1)[6]).toBeLessThan(0.01);
});

test.each([
  ['mutation', () => () => {}, /mutation .* it is empty/],
  ['mutation', () => (_, child) => child.push(99), /99 at position 0 is no gene/],
  [
    'mutation',
    ({ randomOperator }) =>
      (_, child) =>
        child.push(randomOperator()),
    /lacks an operand/,
  ],
  ['mutation', () => (parent, child) => child.append(parent, 0, 99), /took genes 0 to 99/],
  ['mutation', () => (_, child) => child.set(0, 0), /set gene 0 of a child that has 0/],
  ['crossover', () => (mother) => Object.assign(mother.genes, [1]), /crossover .* read only/],
  ['selection', () => () => () => -1, /selection .* picked -1/],
  [
    'selection',
    () => (standings) => () => Number(standings.isBetter(0, 500)),
    /isBetter .* 0 to 499, not 500/,
  ],
  ['mutation', () => (parent) => [...parent.genes], /returned its child/],
  ['mutation', () => async (parent, child) => child.append(parent, 0, 99), /must not be async/],
  ['mutation', () => (_, child) => child.push(0, 1, 6), /one gene at a time/],
  ['mutation', () => (parent, child) => child.append(parent.genes, 0, 1), /takes a whole parent/],
  [
    'mutation',
    () => (_, child) => {
      for (;;) child.push(0);
    },
    /more than 100,000 genes/,
  ],
  ['mutation', (context) => (parent) => context.subtreeStart(parent, -1), /subtreeStart .* not -1/],
  ['mutation', (context) => (parent) => context.neighbourOf(parent.genes[99]), /a gene, not undefined/],
  ['mutation', (context) => (_, child) => context.growSubtree(child), /growSubtree takes a count/],
  ['mutation', (context) => () => context.random.chance(context.options.rate), /chance .* not undefined/],
  ['mutation', (parent, child) => child.append(parent, 0, 1), /takes a context and returns/],
])('a faulty %s is named: %#', (role, operator, message) => {
  expect(() => run({ [role]: operator })).toThrow(message);
});

test('a factory of the wrong shape is bad input', () => {
  expect(() => run({ crossover: () => 5 })).toThrow(InputError);
});
