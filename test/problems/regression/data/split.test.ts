import fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstEqualRows, rowsOf, sampleRows } from '../../../../src/problems/regression/data/data-set.js';
import { splitRows } from '../../../../src/problems/regression/data/split.js';

/** The target is the row's number. */
function tableOf(rows: number, inputAt: (row: number) => number) {
  const target = Float64Array.from({ length: rows }, (_, row) => row);
  return { names: ['day'], variables: ['day'], inputs: [target.map(inputAt)], targetName: 'y', target };
}
const split = (data, options = {}) => splitRows(data, { seed: '1', ...options });

test('equal rows are found as a plain search finds them', () => {
  const cell = fc.constantFrom(0, -0, 1, -1, 0.1, 1e300);
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 40 }), (rows) => {
      const firsts = firstEqualRows([0, 1].map((column) => Float64Array.from(rows, (row) => row[column])));
      expect([...firsts]).toEqual(rows.map(([a, b]) => rows.findIndex(([c, d]) => a === c && b === d)));
    }),
    { seed: 1 },
  );
});

test.each([
  [tableOf(39, (row) => row), '39 rows'],
  [tableOf(90, (row) => row % 9), '9 settings of the inputs'],
])('a small table keeps all its rows unless a share is asked for (%#)', (data, few) => {
  expect(split(data)).toEqual({
    train: data,
    test: null,
    notes: [expect.stringContaining(`no test: with ${few}`)],
  });
  expect(split(data, { test: 0.25 }).test).not.toBeNull();
});

test.each([
  ['random', (row) => row % 20],
  ['last', (row) => Math.floor(row / 7)],
])('equal inputs stay on one side of a %s split', (kind, inputAt) => {
  const { train, test: held } = split(tableOf(100, inputAt), { split: kind });
  expect(held.target.length).toBe(kind === 'last' ? 23 : 25);
  expect(train.target.length + held.target.length).toBe(100);
  expect(held.inputs[0].filter((value) => train.inputs[0].includes(value))).toHaveLength(0);
});

test('rows in order get a note that offers the last rows for a test', () => {
  const data = tableOf(40, (row) => -row);
  expect(split(data).notes).toEqual([expect.stringMatching(/order of "day".*interpolation.*--split last/)]);
  expect(split(tableOf(40, Math.sin)).notes).toEqual([]);
  expect(split(data, { split: 'last' })).toMatchObject({
    test: { target: data.target.slice(30) },
    notes: [],
  });
});

test('a test of nothing but training rows is refused, in any order', () => {
  const data = tableOf(10, Math.sin);
  expect(() => split(data, { test: rowsOf(data, Int32Array.of(7, 2)) })).toThrow(
    'Every test row is a training row',
  );
  expect(split(data, { test: tableOf(12, Math.sin) }).notes).toEqual([
    'The training rows also hold 10 test rows.',
  ]);
  expect(() =>
    split(
      tableOf(40, (row) => row % 20),
      { split: 'last' },
    ),
  ).toThrow('only repeat the inputs');
});

test('a sample of a target that is nearly constant keeps a row that differs', () => {
  const data = tableOf(5000, (row) => row);
  const { inputs, target } = sampleRows(
    { ...data, target: data.target.map((row) => +(row === 77)) },
    10,
    '1',
  );
  expect([...target].sort()).toEqual([...Array(9).fill(0), 1]);
  expect(inputs[0][target.indexOf(1)]).toBe(77);
});
