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
])('a faulty %s is named: %#', (role, operator, message) => {
  expect(() => run({ [role]: operator })).toThrow(message);
});

test('a factory of the wrong shape is bad input', () => {
  expect(() => run({ crossover: () => 5 })).toThrow(InputError);
});
