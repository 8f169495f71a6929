import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toRpn } from '../../../src/engine/program-tree.js';
import { FormulaFitter, SumFitter } from '../../../src/problems/regression/fitting/fitters.js';
import { Gradient } from '../../../src/problems/regression/fitting/levenberg-marquardt.js';
import { THOROUGH } from '../../../src/problems/regression/fitting/polisher.js';
import { boxOf } from '../../../src/problems/regression/formula/poles.js';
import { Code } from '../../../src/problems/regression/kernel/code.js';
import { exp, log } from '../../../src/problems/regression/kernel/kernel.js';
import { Machine } from '../../../src/problems/regression/kernel/machine.js';
import { anyRpn, dataOf, parseRpn, plainError, plainValues } from './formulas.js';

const codeOf = (rpn: string) => Code.of(parseRpn(rpn), ['x', 'y']);

function valuesOf(rpn: string, xs: number[]): number[] {
  const column = Float64Array.from(xs);
  const machine = new Machine({ inputs: [column], target: column }, 8, 0);
  const code = codeOf(rpn);
  return [...machine.kernel.view(machine.run(code, code.length - 1))];
}

describe('the kernel', () => {
  const magnitudes = Array.from({ length: 3000 }, (_, index) => Math.exp((index - 1500) / 83));
  const signed = magnitudes.flatMap((x) => [x, -x]);

  it.each([
    ['exp', signed.filter((x) => Math.abs(x) < 700), (value: number) => value],
    ['log', [...magnitudes, 1e-300, 1e300], Math.abs],
    ['sin', signed, () => 1],
    ['cos', signed, () => 1],
    ['tanh', [...signed, 0, 1e300], Math.abs],
    ['atan', [...signed, 0, 1e300], Math.abs],
  ] as const)('has %s to 14 digits', (name, xs, scale) => {
    const gaps = valuesOf(`x ${name}`, [...xs]).map((value, row) => {
      const right = Math[name](xs[row]);
      return Math.abs(value - right) / (scale(right) || 1);
    });
    expect(Math.max(...gaps)).toBeLessThan(3e-14);
  });

  it('has the powers of JavaScript, whether the exponent is a number or a column', () => {
    const numbers = [0, 1, -1, 2, -2, 3, -3, 0.5, -0.5, 2.5, -1.5, 8, 9, -11, 0.37, -4.2];
    for (const fixed of numbers)
      for (const rpn of [`x ${fixed} ^`, `${fixed} x ^`])
        for (const [row, value] of valuesOf(rpn, numbers).entries()) {
          const right = rpn.startsWith('x') ? numbers[row] ** fixed : fixed ** numbers[row];
          if (!Number.isFinite(right))
            expect(Number.isFinite(value), `${rpn} at ${numbers[row]}`).toBe(false);
          else
            expect(Math.abs(value - right), `${rpn} at ${numbers[row]}`).toBeLessThanOrEqual(
              3e-14 * Math.abs(right),
            );
        }
  });

  it('gives single values as it gives columns, and the plainest exactly', () => {
    expect([exp(0), log(1), exp(-800), exp(800)]).toEqual([1, 0, 0, Infinity]);
    expect(magnitudes.map(log)).toEqual(valuesOf('x log', magnitudes));
    expect(signed.map(exp)).toEqual(valuesOf('x exp', signed));
  });

  it.each([
    ['x log', [0, -1, -0, Infinity, NaN]],
    ['x exp', [710, 1e300, Infinity, -Infinity, NaN]],
    ['x sin', [1e9, Infinity, NaN]],
    ['x sqrt', [-1e-9]],
    ['1 x /', [0, Infinity]],
    ['x tanh', [Infinity, NaN]],
    ['x atan', [-Infinity, NaN]],
    ['x 1 min', [Infinity, NaN]],
    ['1 x max', [-Infinity, NaN]],
    ['x -2 ^', [0, Infinity, NaN]],
    ['x 0 ^', [Infinity, NaN]],
    ['1 x ^', [Infinity, NaN]],
    ['0 x ^', [-1, Infinity, NaN]],
    ['x x x * /', [0, 1e200]],
  ])('protects nothing: %s', (rpn, xs) => {
    expect(valuesOf(rpn, xs).filter(Number.isFinite)).toEqual([]);
  });

  it.each([1, 11, 16, 37, 300])('scores %i rows as a plain stack machine does', (rows) => {
    const data = dataOf(rows, (x, y) => x + y);
    const machine = new Machine(data, 64, 0);
    const property = fc.property(anyRpn(['x', 'y', 'x', '2', '0.7']), fc.boolean(), (rpn, keep) => {
      const [code, expected] = [codeOf(rpn), plainError(rpn, data)];
      const error = machine.errorOf(machine.run(code, code.length - 1, keep));
      if (Number.isNaN(expected)) expect(error).toBe(Infinity);
      else if (!rpn.includes('exp')) expect(Math.abs(error - expected)).toBeLessThan(1e-7 * (1 + expected));
    });
    fc.assert(property, { seed: rows, numRuns: 80 });
  });
});

describe('fitting', () => {
  it('has the derivatives that finite differences give', () => {
    const data = dataOf(5, () => 0, { from: 1, to: 2 });
    const machine = new Machine(data, 64, 64);
    const gradient = new Gradient(machine);
    let compared = 0;
    const property = fc.property(anyRpn(['x', 'y', '1.3', '0.7'], undefined, 3), (rpn) => {
      const code = codeOf(rpn);
      const moved = (node: number, step: number) =>
        plainValues(
          rpn
            .split(' ')
            .with(node, String(code.values[node] + step))
            .join(' '),
          data,
        )[0];
      const seen: number[] = [];
      for (const { node, column, factor } of gradient.differentiate(code, code.root)) {
        const expected = (moved(node, 1e-6) - moved(node, -1e-6)) / 2e-6;
        seen.push(node);
        // A kink has no slope, and nor has the root of 0.
        if (Math.abs(moved(node, 1e-6) + moved(node, -1e-6) - 2 * moved(node, 0)) > 1e-8) continue;
        if (!(Math.abs(expected) < 1e3) || (expected === 0 && rpn.includes('sqrt'))) continue;
        expect(factor * machine.kernel.view(column)[0]).toBeCloseTo(expected, 4);
        compared++;
      }
      expect(seen).toEqual(code.constantsAt(code.length - 1));
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
    expect(compared).toBeGreaterThan(200);
  });

  it('tunes every constant of a formula', () => {
    const code = codeOf('1 x * 2 x + /');
    new FormulaFitter(
      dataOf(30, (x) => (4.3 * x) / (1.7 + x)),
      16,
    ).tune(code, THOROUGH);
    expect([code.values[0], code.values[3]]).toEqual([expect.closeTo(4.3, 10), expect.closeTo(1.7, 10)]);
  });

  it('tunes inside a power whose base is negative or 0, and leaves a round exponent alone', () => {
    const tuned = (rpn: string, law: (x: number) => number, xs: number[]) => {
      const [code, x] = [codeOf(rpn), Float64Array.from(xs)];
      new FormulaFitter({ inputs: [x], target: x.map(law) }, 16).tune(code, THOROUGH);
      return code.constantsAt(code.root).map((node) => Number(code.values[node].toFixed(8)));
    };
    expect(tuned('x 2 - 2 ^', (x) => (x - 2.5) ** 2, [-1, 0, 1, 2, 4])).toEqual([2.5]);
    expect(tuned('x 2 / 0.9 ^', (x) => (x / 3) ** 0.7, [0, 1, 2, 4, 8])).toEqual([3, 0.7]);
  });

  function fitted(rpn: string, data: ReturnType<typeof dataOf>) {
    const fitter = new SumFitter(data, codeOf(rpn), boxOf(data), 1e-10);
    fitter.fit();
    return fitter;
  }

  it('weights terms as the textbook formulas for a line do', () => {
    const data = dataOf(50, (x, _, random) => 3 + 2 * x + random.fraction());
    const [xs, ys] = [[...data.inputs[0]], [...data.target]];
    const total = (values: number[]) => values.reduce((sum, value) => sum + value);
    const slope =
      (50 * total(xs.map((x, row) => x * ys[row])) - total(xs) * total(ys)) /
      (50 * total(xs.map((x) => x * x)) - total(xs) ** 2);
    const { sum } = fitted('x 2 x * + 7 +', data);
    expect(sum.terms.map(({ weight }) => weight)).toEqual([expect.closeTo(slope, 10)]);
    expect(sum.intercept).toBeCloseTo((total(ys) - slope * total(xs)) / 50, 10);
  });

  it.each([3, 5, 7, 12, 20, 40])('prunes to %i nodes, and knows the error of what is left', (maxSize) => {
    const data = dataOf(80, (x, y, random) => x * y + Math.sin(x) + 1 / y + 0.3 + random.fraction() / 10);
    const { sum } = fitted('x y * x sin + 1 y / + x + y log -', data);
    sum.prune(maxSize, 50);
    const rpn = toRpn(sum.formula(data.variables));
    expect(rpn.split(' ')).toHaveLength(sum.size);
    expect(sum.size).toBeLessThanOrEqual(maxSize);
    expect(sum.error).toBeCloseTo(plainError(rpn, data), 9);
  });

  it('tunes the constants inside terms, and pays for each step', () => {
    const fitter = fitted(
      '-2 x * exp y +',
      dataOf(40, (x, y) => 2.71 * Math.exp(-0.83 * x) + 1.37 * y),
    );
    let steps = 0;
    expect(fitter.tune([3], { ...THOROUGH, spend: () => ++steps <= 1 })).toBeGreaterThan(1e-6);
    expect(fitter.tune([3], THOROUGH)).toBeLessThan(1e-12);
  });
});
