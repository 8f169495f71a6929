import { expect, test } from 'vitest';
import { fit } from '../../../src/library/fit.js';
import { loadExperiment } from '../../../src/node/config/load.js';
import { answerOf } from '../../../src/problems/regression/answer.js';
import { rowsOf } from '../../../src/problems/regression/data/data-set.js';
import { readData } from '../../../src/problems/regression/data/read-data.js';
import { SumFitter } from '../../../src/problems/regression/fitting/fitters.js';
import { linearModel } from '../../../src/problems/regression/fitting/least-squares.js';
import { Polisher, THOROUGH } from '../../../src/problems/regression/fitting/polisher.js';
import { numbersOf } from '../../../src/problems/regression/formula/formula.js';
import { boxOf } from '../../../src/problems/regression/formula/poles.js';
import { packTable, unpackTable } from '../../../src/problems/regression/instance.js';
import { Code } from '../../../src/problems/regression/kernel/code.js';
import { proveFormulas } from '../../../src/problems/regression/proof.js';
import { grammarOf } from '../../../src/problems/regression/setup.js';
import { scratchFolder } from '../../support/cli.js';
import { writeIn } from '../../support/experiment.js';
import { dataOf, parseRpn } from './formulas.js';

const data = dataOf(50, (x, y, random) => 3 * Math.exp(-0.7 * x) + 2 * y + random.fraction() / 10);
const near = (values: number[], digits: number) => values.map((value) => expect.closeTo(value, digits));
const read = (text: string, options) => readData({ name: 'rows.csv', bytes: [Buffer.from(text)] }, options);

test('a row of weight 3 counts as three rows, in every fitter', () => {
  const weights = data.target.map((_, row) => 1 + (row % 3) ** 2);
  const repeated = rowsOf(
    data,
    Int32Array.from([...weights].flatMap((weight, row) => Array(weight).fill(row))),
  );
  const numbersFor = (rows) => {
    const code = Code.of(parseRpn('-0.6 x * exp y +'), rows.variables);
    const fitter = new SumFitter(rows, code, boxOf(rows), 1e-10);
    fitter.fit();
    fitter.tune([3], THOROUGH);
    const polished = new Polisher(rows, grammarOf({}), 20).polish(parseRpn('3 -0.6 x * exp * 2 y * +'));
    return [fitter.sum.formula(rows.variables), polished, linearModel(rows)].flatMap(numbersOf);
  };
  expect(numbersFor({ ...data, weights })).toEqual(near(numbersFor(repeated), 3));
  expect(numbersFor(data)).not.toEqual(near(numbersFor(repeated), 3));
});

test('the relative loss is a straight line through logarithms, and `error` stays in the unit of the target', () => {
  const rows = dataOf(50, (x, _, random) => -4 * x ** 1.73 * Math.exp(random.fraction() / 10));
  const logs = {
    ...rows,
    variables: ['x'],
    inputs: [rows.inputs[0].map(Math.log)],
    target: rows.target.map((y) => Math.log(-y)),
  };
  const [intercept, slope] = numbersOf(linearModel(logs));
  const train = { ...rows, loss: 'relative' as const };
  const fitted = new Polisher(train, grammarOf({}), 9).polish(parseRpn('-3 x 1.6 ^ *'));
  expect(numbersOf(fitted)).toEqual(near([-Math.exp(intercept), slope], 4));
  expect(answerOf(fitted, { train, test: null }).error).toBe(
    answerOf(fitted, { train: rows, test: null }).error,
  );
});

test('error bars are no input, and keep a poor row from bending the line', async () => {
  const x = [1, 2, 3, 4, 5, 6, 7, 8];
  const y = [3.51, 5.99, 8.5, 11.01, 40, 15.99, 18.5, 21];
  const sd = x.map((value) => (value === 5 ? 30 : 0.01));
  const { inputs, best, loss } = await fit({ x, sd }, y, {
    sigma: 'sd',
    evaluations: 300,
    exact: false,
    workers: 1,
  });
  expect([inputs, loss]).toEqual([['x'], 'squared']);
  expect(numbersOf(parseRpn(best.rpn))).toEqual(near([2.5, 1], 2));
});

test('weights are read, and stored with a table', async () => {
  const { data: train, notes } = await read('x,y,s\n1,2,0.5\n2,3,\n3,5,2', { sigma: 's' });
  expect(notes).toEqual(['Dropped 1 row of 3 with an empty or NA cell in "s".']);
  const stored = unpackTable(packTable({ train, test: rowsOf(train, Int32Array.of(0)) })).train;
  expect(stored).toMatchObject({
    names: ['x'],
    targetName: 'y',
    weighting: 'sigma',
    weights: Float64Array.of(4, 0.25),
  });
});

test.each([
  [{ sigma: 's' }, 'the column "s" holds 0 in row 2 of the data, and sigma must be above 0'],
  [{ weights: 'w' }, 'there is no column "w"'],
  [{ weights: 's', target: 's' }, 'cannot also weigh the rows'],
  [{ weights: 's', sigma: 's' }, 'not both'],
])('%j is refused', (options, cause) => expect(read('x,y,s\n1,2,1\n2,3,0', options)).rejects.toThrow(cause));

test('a config refuses the relative loss for a target of both signs', async () => {
  const problem = { type: 'regression', data: 'nguyen-1', loss: 'relative' };
  const config = writeIn(scratchFolder(), 'relative.json', { problem });
  await expect(loadExperiment(config)).rejects.toThrow(/nguyen-1.*needs a target of one sign/);
});

test('a proof says its loss, and names no optimum for a search by another', () => {
  const grammar = grammarOf({ constants: 'none', operators: ['+', '*'], maxSize: 3 });
  const prove = (train) => proveFormulas({ ...grammar, train, test: null }, { maxOperations: 1 });
  expect(prove(data)).toMatchObject({ provenLoss: 'squared', optimum: { rpn: 'y y +' } });
  expect(prove({ ...data, loss: 'relative' })).toMatchObject({
    provenLoss: 'squared',
    provenAmong: 'all formulas, by unweighted squared error',
    optimum: null,
  });
});
