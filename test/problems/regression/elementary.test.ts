import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { exp, log } from '../../../src/problems/regression/formula/elementary.js';

const elementary = { exp, log };
const NAMES = ['exp', 'log'] as const;

test.each(NAMES)("%s is within two last digits of the engine's, for numbers of every size", (name) => {
  const random = seedrandom(name);
  const sized = (digits) =>
    Array.from({ length: 10_000 }, () => (random() - 0.4) * 10 ** (digits * (2 * random() - 1)));
  const edges = [Number.MAX_VALUE, Number.MIN_VALUE, 709.78, -745, 1 + 1e-15, 1 - 1e-15];
  const wrong = [...sized(1), ...sized(3), ...sized(12), ...sized(308), ...edges].filter((x) => {
    const [ours, theirs] = [elementary[name](x), Math[name](x)];
    const allowed = Math.max(2 * Number.EPSILON * Math.abs(theirs), Number.MIN_VALUE);
    return !Object.is(ours, theirs) && !(Number.isFinite(theirs) && Math.abs(ours - theirs) <= allowed);
  });
  expect(wrong).toEqual([]);
});

test.each(NAMES)('%s has the usual special values', (name) => {
  const special = [0, -0, Infinity, -Infinity, Number.NaN, ...{ exp: [710, -746], log: [1, -1] }[name]];
  expect(special.map((x) => elementary[name](x))).toEqual(special.map((x) => Math[name](x)));
});
