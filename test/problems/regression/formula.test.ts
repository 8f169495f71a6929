import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { toRpn } from '../../../src/engine/program-tree.js';
import { predictionsOf } from '../../../src/problems/regression/answer.js';
import { sizeOf } from '../../../src/problems/regression/formula/formula.js';
import { formulaText } from '../../../src/problems/regression/formula/notation.js';
import { between, OPERATOR_TABLE, OPERATORS } from '../../../src/problems/regression/formula/operators.js';
import { boxOf, hasPole, hasPoleOnCloserLook } from '../../../src/problems/regression/formula/poles.js';
import { isAllowed, simplify } from '../../../src/problems/regression/formula/simplify.js';
import { Code } from '../../../src/problems/regression/kernel/code.js';
import type { Grammar } from '../../../src/problems/regression/setup.js';
import { anyRpn, dataOf, parseRpn, plainValues } from './formulas.js';

const LEAVES = ['x', 'y', 'x', 'y', '2', '-0.5', '1', '3.25'];
const FIT = { operators: OPERATORS, constants: 'fit' } as const;
const data = dataOf(12, () => 0);
const signed = dataOf(24, () => 0, { from: -2.5 });

describe('a formula', () => {
  it('is read and written back, and computes what a plain stack machine does', () => {
    const long = dataOf(1100, () => 0, { from: -2 });
    const property = fc.property(anyRpn(LEAVES), (rpn) => {
      expect(toRpn(parseRpn(rpn))).toBe(rpn);
      const values = Array.from(predictionsOf(parseRpn(rpn), long), (value) =>
        Number.isFinite(value) ? value + 0 : NaN,
      );
      expect(values.join()).toBe(plainValues(rpn, long).join());
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it.each(['1 x x x - / /', 'x x - log exp'])('has no value where a step has none: %s', (rpn) => {
    expect(predictionsOf(parseRpn(rpn), data)[0]).toBeNaN();
  });

  it.each([
    ['x +', '"+" (token 2) takes 2 operands, but finds 1.'],
    ['x y', 'leaves 2 values'],
    [' ', 'is empty'],
    ['1e999', 'too large'],
    [`x${' sin'.repeat(1000)}`, 'at most 1000 tokens'],
  ])('refuses a malformed rpn (%#)', (rpn, message) => {
    expect(() => parseRpn(rpn)).toThrow(message);
  });
});

describe('simplify', () => {
  it.each([
    ['y x x / *', 'y'],
    ['x y + x -', 'y'],
    ['2 3 x * * 4 *', '24 x *'],
    ['1 x + 2 + 4 sqrt +', 'x 5 +'],
    ['2 x * 3 x * +', '5 x *'],
    ['3 2 x * 4 + * y *', '6 x 2 + * y *'],
    ['2 4 x * sqrt *', '4 x sqrt *'],
    ['x exp y exp *', 'x y + exp'],
    ['x sqrt x sqrt * log exp', 'x'],
    ['2 x 1 + * 3 +', '2 x * 5 +'],
    ['1 x * -1 y * +', 'x y -'],
    ['x x min', 'x'],
    ['3 1 x / *', '3 x /'],
  ])('turns %s into %s', (rpn, simple) => {
    expect(toRpn(simplify(parseRpn(rpn), FIT))).toBe(simple);
  });

  it.each([
    ['1 m 1 ^ * v 1 ^ * 1 v 2 ^ c -2 ^ * - -0.5 ^ *', 'm * v / sqrt(1 - v^2 / c^2)'],
    ['m 1 v v * c c * / - sqrt /', 'm / sqrt(1 - v^2 / c^2)'],
    ['6.28 l 0.5 ^ * g -0.5 ^ * m 0 ^ *', '6.28 * sqrt(l / g)'],
    ['3 l -0.5 ^ * c -0.5 ^ *', '3 / sqrt(l * c)'],
    ['x y * x * x * y 3 ^ /', 'x^3 / y^2'],
    ['0.37 x log * exp', 'x^0.37'],
    ['y x log * y + exp', 'x^y * exp(y)'],
    ['3 4 x * 1.5 ^ * x *', '24 * x^2.5'],
    ['x exp 2 ^ y exp *', 'exp(2 * x + y)'],
    ['x exp 0.4 ^', 'exp(0.4 * x)'],
    ['x y 1.25 ^ / 0.6 ^', 'x^0.6 / y^0.75'],
    ['3 x exp 0.4 ^ /', '3 * exp(-0.4 * x)'],
    ['-4 -3 x * tanh *', '4 * tanh(3 * x)'],
    ['y 4 -3 x * -1 + sin * +', 'y - 4 * sin(3 * x + 1)'],
    ['-3 x * cos', 'cos(3 * x)'],
    ['x 2 ^ sqrt', 'sqrt(x^2)'],
    ['x y * sqrt 2 ^ x /', 'y'],
  ])('writes the powers of %s as %s', (rpn, text) => {
    expect(formulaText(simplify(parseRpn(rpn), FIT))).toBe(text);
  });

  it('writes powers with the operators that it has', () => {
    const textOf = (rpn: string, operators) => formulaText(simplify(parseRpn(rpn), { ...FIT, operators }));
    expect(textOf('2 x * y * x * 1 *', ['+', '*'])).toBe('2 * x * x * y');
    expect(textOf('y x * x * 1 *', ['+', '*'])).toBe('y * x * x');
    expect(textOf('x 0.25 ^ x 0.25 ^ *', ['*', '^'])).toBe('x^0.5');
  });

  it('keeps x / x only where a 1 is needed and no number is allowed', () => {
    const none = { ...FIT, constants: 'none' } as const;
    expect(toRpn(simplify(parseRpn('y x x / -'), none))).toBe('y x x / -');
    expect(toRpn(simplify(parseRpn('y x x / * x x - +'), none))).toBe('y');
    expect(toRpn(simplify(parseRpn('x x / y + x *'), none))).toBe('y x * x +');
    const quartic = toRpn(simplify(parseRpn('x x * x x / + x x x * + *'), none));
    expect(quartic.split(' ').sort().join('')).toBe('***+++xxxxxxx');
    expect(toRpn(simplify(parseRpn('x y + x + y -'), none))).toBe('x x +');
  });

  const grammars: Omit<Grammar, 'maxSize'>[] = [
    FIT,
    { operators: ['+', '*', 'exp'], constants: 'fit' },
    { operators: OPERATORS, constants: 'none' },
    { operators: ['+', '-', '*', '/'], constants: [2, -0.5, 1, 3.25] },
  ];
  it.each(grammars)('keeps the values and the grammar, and never lengthens (%#)', (grammar) => {
    const leaves = grammar.constants === 'none' ? ['x', 'y'] : LEAVES;
    const property = fc.property(anyRpn(leaves, grammar.operators), (rpn) => {
      const simple = simplify(parseRpn(rpn), grammar);
      expect(isAllowed(simple, grammar)).toBe(true);
      expect(sizeOf(simple)).toBeLessThanOrEqual(rpn.split(' ').length);
      const after = plainValues(toRpn(simple), signed);
      for (const [row, value] of plainValues(rpn, signed).entries())
        if (Math.abs(value) < 1e6) expect(Math.abs(after[row] - value)).toBeLessThan(1e-5);
    });
    fc.assert(property, { seed: 2, numRuns: 200 });
  });
});

describe('poles', () => {
  const box = [
    { low: -1, high: 2 },
    { low: 0, high: 3 },
  ];
  it.each([
    ['1 x /', true],
    ['y log', true],
    ['x y - sqrt', true],
    ['1 y cos /', true],
    ['1 x 0.3 - x 0.3 - * /', true],
    ['y sqrt', false],
    ['1 x x * 1 + /', false],
    ['1 y 0.1 + sin /', false],
    ['1 x x * x - 1 + / y +', false],
  ])('%s: %s', (rpn, expected) => {
    const code = Code.of(parseRpn(rpn), ['x', 'y']);
    expect(hasPoleOnCloserLook(code, code.length - 1, box)).toBe(expected);
  });

  it('never clears a formula that is undefined on a row', () => {
    const rows = dataOf(60, () => 0, { from: -1 });
    const property = fc.property(anyRpn(LEAVES), (rpn) => {
      const code = Code.of(parseRpn(rpn), rows.variables);
      if (plainValues(rpn, rows).some(Number.isNaN))
        expect(hasPole(code, code.length - 1, boxOf(rows))).toBe(true);
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });
});

describe.each(OPERATORS)('the entry of %s', (name) => {
  const { arity, commutes, value, interval, inverses, derivatives } = OPERATOR_TABLE[name];
  const operand = fc.integer({ min: -700, max: 700 }).map((whole) => whole / 100);
  const holds = (check) => fc.assert(fc.property(operand, operand, operand, operand, check), { seed: 5 });

  it('has an interval that holds its values', () => {
    holds((a, b, c, d) => {
      const range = interval(between(a, c), between(b, d));
      const inside = [value(a, b), value(c, d), value((a + c) / 2, (b + d) / 2)];
      return !range || inside.every((each) => each >= range.low - 1e-12 && each <= range.high + 1e-12);
    });
  });

  it('has inverses that give the operands back, and knows its operands', () => {
    expect(derivatives).toHaveLength(arity);
    expect(arity === 2 && value(2, 3) === value(3, 2)).toBe(commutes ?? false);
    for (const [place, undo] of inverses.entries())
      expect(undo(value(0.6, 1.7), [1.7, 0.6][place])).toBeCloseTo([0.6, 1.7][place], 12);
  });
});
