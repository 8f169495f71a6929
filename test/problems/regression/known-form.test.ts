import { describe, expect, it } from 'vitest';
import { toRpn } from '../../../src/engine/program-tree.js';
import { Random } from '../../../src/engine/random.js';
import { fit } from '../../../src/library/fit.js';
import { parseInfix } from '../../../src/problems/regression/formula/parse-infix.js';

const random = new Random('forms');
const jitter = (size) => size * (random.fraction() + random.fraction() - 1);
const range = (count, step = 1, from = 0) => Array.from({ length: count }, (_, index) => from + step * index);
const valuesOf = ({ best }) => Object.fromEntries(best.parameters.map(({ name, value }) => [name, value]));
const within = (share, values) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      expect.closeTo(value, -Math.log10(2 * share * Math.abs(value))),
    ]),
  );

describe('reading a typed formula', () => {
  it.each([
    ['a - b - c / d / e', 'a b - c d / e / -'],
    ['-x^2', '-1 x 2 ^ *'],
    ['a ** -b ^ c', 'a -1 b c ^ * ^'],
    ['y = np.exp(2.5e-3 × t²)', '0.0025 t 2 ^ * exp'],
    ['min + max(LN(x), Sepal.Length)', 'min x log Sepal.Length max +'],
    ['N(t) = log2(x)', `x log ${Math.LN2} /`],
    ['"mass (kg)" / `g`', 'mass (kg) g /'],
  ])('reads %s', (text, rpn) => expect(toRpn(parseInfix(text).formula)).toBe(rpn));

  it.each([
    ['', 'a number or a name is missing at the end'],
    ['2x', 'an operator such as * is missing before "x", at character 2'],
    ['(a + x', 'a ")" is missing at the end'],
    ['a + x)', 'a "(" is missing before ")"'],
    ['a(x + 1)', '"a" is not among the functions'],
    ['constructor(x)', 'is not among the functions'],
    ['max(x)', 'takes two operands'],
    ['('.repeat(5000), 'at most'],
    [`${'tan('.repeat(40)}x${')'.repeat(40)}`, 'nodes at most'],
  ])('refuses %.20s', (text, message) => expect(() => parseInfix(text)).toThrow(message));
});

describe('fitting a known form', () => {
  const conc = [0.1, 0.2, 0.5, 1, 2, 5, 10];
  const rate = [0.9, 1.8, 3.2, 5.1, 6.5, 8.5, 9];

  it("agrees with SciPy's curve_fit, on all rows and with no start", async () => {
    const result = await fit({ conc }, rate, { formula: 'a * conc / (b + conc)' });
    expect(result).toMatchObject({ loss: 'squared', rows: { train: 7, test: 0 } });
    expect(result.best.parameters).toEqual([
      { name: 'a', ...within(1e-5, { value: 9.993066, standardError: 0.1606103 }) },
      { name: 'b', ...within(1e-5, { value: 1.002031, standardError: 0.05354556 }) },
    ]);
    expect(result.predict({ conc: [1] })[0]).toBeCloseTo(9.993066 / (1 + 1.002031), 4);
  });

  it('takes standard errors from error bars alone', async () => {
    const { best } = await fit({ conc }, rate, { formula: 'a * conc', sigma: conc.map((each) => each / 2) });
    expect(best.parameters[0].standardError).toBeCloseTo(0.5 / Math.sqrt(7), 10);
  });

  it('finds a narrow peak far from zero, with a positive width', async () => {
    const x = range(120, 0.5, 6530);
    const y = x.map((each) => 3e-9 * Math.exp(-(((each - 6563) / 1.5) ** 2)) + jitter(2e-11));
    const result = await fit(x, y, { formula: 'a * e^(-((x - m) / s)^2)' });
    expect(valuesOf(result)).toEqual(within(0.02, { a: 3e-9, m: 6563, s: 1.5 }));
  });

  it('gives a wave its lowest frequency, and not an alias', async () => {
    const x = range(40);
    const y = x.map((each) => 2 * Math.sin(0.21 * each) + jitter(0.05));
    expect(valuesOf(await fit(x, y, { formula: 'a * sin(w * x)' }))).toEqual(within(0.02, { a: 2, w: 0.21 }));
  });

  it('lets the starts say which of two like terms is which', async () => {
    const x = range(30, 0.2);
    const y = x.map((each) => Math.exp(-3 * each) + 2 * Math.exp(-0.4 * each));
    const formula = 'a * exp(-k * x) + b * exp(-l * x)';
    const [fast, slow] = await Promise.all([50, 10].map((k) => fit(x, y, { formula, start: { k, l: 20 } })));
    expect(valuesOf(fast)).toEqual(within(1e-6, { a: 1, k: 3, b: 2, l: 0.4 }));
    expect(valuesOf(slow)).toEqual(within(1e-6, { a: 2, k: 0.4, b: 1, l: 3 }));
  });

  it.each(['tan', 'sinh', 'cosh'])('fits a number inside %s', async (name) => {
    const x = range(12, 0.1);
    const y = x.map((each) => 3 * Math[name](0.8 * each));
    const result = await fit(x, y, { formula: `a * ${name}(k * x)` });
    expect(valuesOf(result)).toEqual(within(1e-6, { a: 3, k: 0.8 }));
  });

  it('keeps its digits on a cubic in the year', async () => {
    const x = range(25, 1, 1995);
    const y = x.map((year) => (year - 2000) ** 3);
    const result = await fit(x, y, { formula: 'a + b*x + c*x^2 + d*x^3' });
    expect(valuesOf(result)).toEqual(within(1e-6, { a: -8e9, b: 1.2e7, c: -6000, d: 1 }));
  });

  it('fits logarithms where errors plainly grow with the target', async () => {
    const x = range(40).map((each) => 1.4 ** each);
    const y = x.map((each) => 5 * each ** 0.75 * Math.exp(jitter(0.5)));
    const result = await fit(x, y, { formula: 'a * x^b' });
    expect(result.loss).toBe('relative');
    expect(valuesOf(result).b).toBeCloseTo(0.75, 1);
  });

  it('keeps the squared loss where the only error is that of the last digit', async () => {
    const x = range(24, 0.3);
    const y = x.map((each) => Number((2.5 * Math.exp(-3 * each)).toPrecision(13)));
    expect((await fit(x, y, { formula: 'a * exp(-k * x)' })).loss).toBe('squared');
  });

  it('tells of the rows that lie outside the training range', async () => {
    const outside = [];
    const { predict } = await fit({ conc }, rate, { formula: 'a * conc' });
    predict({ conc: [0.05, 10, null, 11] }, (row, input) => outside.push(`${input} ${row}`));
    expect(outside).toEqual(['conc 0', 'conc 3']);
  });

  it('gives the linear model no needless digit', async () => {
    const { linear } = await fit({ conc }, rate, { formula: 'a * conc' });
    expect(linear.expression).toMatch(/^\d\.\d{5} \+ 0\.\d{6} \* conc$/);
  });

  it('leaves out a row of weight 0', async () => {
    const formula = 'a * conc';
    const weighed = await fit({ conc }, rate, { formula, weights: [1, 1, 1, 1, 1, 1, 0] });
    const without = await fit({ conc: conc.slice(0, 6) }, rate.slice(0, 6), { formula });
    expect(weighed.best.parameters).toEqual(without.best.parameters);
    expect(weighed.notes).toEqual(['Dropped 1 row of 7 with a weight of 0.']);
  });

  it('refuses a long formula on more rows than memory would hold', async () => {
    const x = new Float64Array(101_000).map((_, row) => row);
    await expect(fit(x, x, { formula: `a${' + x'.repeat(499)}` })).rejects.toThrow('100,100 rows at most');
  });

  it('loses no row to a gap in a column that it does not name', async () => {
    const result = await fit({ conc, other: [1, null, 3, null, 5, 6, 7] }, rate, { formula: 'a * conc' });
    expect(result.rows.train).toBe(7);
  });

  it.each([
    [{ formula: 'a * conc / (b + cnoc)' }, /"cnoc" is no column. Did you mean "conc"/],
    [{ formula: 'a * Conc' }, /"Conc" is no column/],
    [{ formula: 'a * x / (b + x)' }, /none of the inputs "conc"/],
    [{ formula: 'a * exp(b + c * conc)' }, /cannot tell the parameters "a" and "b" apart/],
    [{ formula: 'a * conc + 0 * b' }, /cannot determine the parameter "b"/],
    [{ formula: 'log(y) = a * conc' }, /gives "log\(y\)", but the target is "y"/],
    [{ weights: [1, 1, -1, 1, 1, 1, 1] }, /holds -1 in row 3/],
    [{ formula: 'a * y * conc' }, /holds the target/],
    [{ formula: 'a * log(-conc)' }, /defined on every row/],
    [{ formula: 'a * conc', start: { b: 1 } }, /"b", which is no parameter/],
    [{ start: { b: 1 } }, /none is given/],
  ])('refuses %j', (options, message) => expect(fit({ conc }, rate, options)).rejects.toThrow(message));
});

it('gives the numbers of a formula that was searched for their standard errors', async () => {
  const x = range(30, 1, 1);
  const y = x.map((each) => 40 + 3 * each + jitter(2));
  const options = { evaluations: 1500, workers: 1, exact: false, loss: 'squared' };
  const [found, given] = await Promise.all([fit(x, y, options), fit(x, y, { formula: 'a + b * x' })]);
  const errorsOf = ({ best }) =>
    best.parameters.map(({ standardError }) => standardError.toPrecision(4)).sort();
  expect(errorsOf(found)).toEqual(errorsOf(given));
});
