import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate, sizeOf } from '../../../src/problems/regression/formula/formula.js';
import {
  formulaJavaScript,
  formulaLatex,
  formulaPython,
  formulaText,
} from '../../../src/problems/regression/formula/notation.js';
import { parseInfix } from '../../../src/problems/regression/formula/parse-infix.js';
import { anyRpn, parseRpn } from './formulas.js';

const anyFormula = anyRpn(
  ['x', 'y', 'x', 'y', '-2.5', '0.1', '3', '-1e-7', '1e21'],
  [...'+-*/+-*/^^', 'sin', 'log', 'min'],
).map(parseRpn);

test('the text and the JavaScript give the very double that was scored, from as many nodes', () => {
  const row = { x: 0.7, y: 13.1 };
  fc.assert(
    fc.property(anyFormula, (formula) => {
      const [scored] = evaluate(formula, (name) => Float64Array.of(row[name]), 1);
      fc.pre(Number.isFinite(scored));
      const text = formulaText(formula);
      expect(
        new Function('x', 'y', `with (Math) return ${text.replaceAll('^', '**')}`)(row.x, row.y) + 0,
      ).toBe(scored);
      expect(new Function(`return ${formulaJavaScript(formula)}`)()(row) + 0).toBe(scored);
      expect(
        text
          .replaceAll('^', ' ^ ')
          .split(/[\s(),]+/)
          .filter(Boolean),
      ).toHaveLength(sizeOf(formula));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a leading minus is read back as the factor -1', () => {
  fc.assert(
    fc.property(anyRpn(['x', '-1', '-1', '-2', '3'], [...'+-***/^']).map(parseRpn), (formula) => {
      const [scored] = evaluate(formula, () => Float64Array.of(0.7), 1);
      fc.pre(Number.isFinite(scored));
      const [typed] = evaluate(parseInfix(formulaText(formula)).formula, () => Float64Array.of(0.7), 1);
      expect(typed + 0).toBe(scored + 0);
      expect(new Function(`return ${formulaJavaScript(formula)}`)()({ x: 0.7 }) + 0).toBe(scored + 0);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('each notation of one formula', () => {
  const naming = { names: ['x1', 'speed (m/s)'], variables: ['x1', 'speed_(m/s)'], targetName: 'R&D' };
  const formula = parseRpn('2 x1 sqrt * -1.5e-7 speed_(m/s) 1 + log / +');
  expect(formulaText(formula, naming)).toBe('2 * sqrt(x1) - 1.5e-7 / log("speed (m/s)" + 1)');
  expect(formulaPython(formula, naming)).toBe(
    'lambda row: 2.0 * np.sqrt(np.float64(row["x1"])) - 1.5e-7 / np.log(np.float64(row["speed (m/s)"]) + 1.0)',
  );
  expect(formulaLatex(formula, naming)).toBe(
    String.raw`\textrm{R\&D} = 2 \cdot \sqrt{x_{1}} - \frac{{1.5 \times 10^{-7}}}{\ln\left(\textrm{speed (m/s)} + 1\right)}`,
  );
});

test.each([
  [['untreated', 'Treated'], { ' TREATED': 1, untreated: 0, placebo: NaN, '': NaN, constructor: NaN }],
  [['aa', 'Aa'], { Aa: 1, aa: 0, AA: NaN }],
])('the code for the values %j has no number for any other', (levels, wanted) => {
  const naming = { names: [`g=${levels[1]}`], variables: ['v'], categories: { g: levels } };
  const code = new Function(`return ${formulaJavaScript(parseRpn('v'), naming)}`)();
  expect(Object.keys(wanted).map((g) => code({ g }))).toEqual(Object.values(wanted));
});

test.each([
  ['-1 x 2 ^ *', '-x^2', '-x^{2}'],
  ['-1 x * 2.5 /', '-x / 2.5', '\\frac{-x}{2.5}'],
  ['y -1 x * y * +', 'y - x * y', 'y - x \\cdot y'],
  ['-1 x * 2 ^', '(-x)^2', String.raw`\left(-x\right)^{2}`],
  ['-2 x ^', '(-2)^x', String.raw`\left(-2\right)^{x}`],
  ['x y -0.5 ^ ^', 'x^(y^(-0.5))', 'x^{y^{-0.5}}'],
  ['x y ^ 2 ^', '(x^y)^2', String.raw`\left(x^{y}\right)^{2}`],
  ['x y / 2 ^', '(x / y)^2', String.raw`\left(\frac{x}{y}\right)^{2}`],
  ['2.5e19 x ^', '2.5e19^x', String.raw`\left({2.5 \times 10^{19}}\right)^{x}`],
  ['x abs 0.00002 max', 'max(abs(x), 2e-5)', String.raw`\max\left(\left|x\right|, {2 \times 10^{-5}}\right)`],
])('%s is written %s', (rpn, text, latex) => {
  expect(formulaText(parseRpn(rpn))).toBe(text);
  expect(formulaLatex(parseRpn(rpn), { names: [], variables: [], targetName: 'f' })).toBe(`f = ${latex}`);
});

test.each(['"]; throw 1; //', '</script>', 'a\\', '\\input{x}%$', 'a\u2028b\n', 'constructor'])(
  'the name %j stays text',
  (name) => {
    const naming = { names: [name], variables: ['v'], targetName: 'y' };
    const code = formulaJavaScript(parseRpn('v 2 *'), naming);
    expect(new Function(`return ${code}`)()({ [name]: 4 })).toBe(8);
    expect(code).not.toMatch(/[<\n\u2028]/);
    const latex = formulaLatex(parseRpn('v'), naming);
    expect(latex.replace(/\\(?:[%${}]|text\w+)/g, '')).not.toMatch(/[\\%\n]/);
  },
);
