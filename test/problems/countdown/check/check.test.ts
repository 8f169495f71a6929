import fc from 'fast-check';
import Fraction from 'fraction.js';
import { describe, expect, test } from 'vitest';
import { toRpn } from '../../../../src/engine/program-tree.js';
import { InputError } from '../../../../src/errors.js';
import { check } from '../../../../src/problems/countdown/check/check.js';
import { parseTerm, tokenize } from '../../../../src/problems/countdown/check/parse.js';
import { expressionText, numbersIn, toAnswer } from '../../../../src/problems/countdown/expression.js';
import { resolveRules } from '../../../../src/problems/countdown/rules.js';
import { allSolutions } from '../../../../src/problems/countdown/solver/all-solutions.js';

const ROUND = '3 75 2 4 1 1';
const judge = (answer, numbers, target, rules?) =>
  check(answer, { numbers: numbers.split(' ').map(Number), target }, rules);

describe('an exact answer', () => {
  test.each([
    '(75 - 1) * (4 * 3)',
    '(75 − 1) × 4 x 3 = 888',
    '(75 \u2011 1) × 4 × 3',
    '[(75–1)X4]·3=888.',
    '888 = (75 - 1) * 4 * 3',
    '(75 - 1) * (4 * 3) = 74 * 12 = 888',
    '(75 - 1) * 4 * 3\n= 888',
    '75 1 - 4 3 * *',
    '75 1 - 4 3 * * = 888',
    '75, 1, -, 4, 3, *, *',
    '74 = 75 - 1; 4 * 3 = 12; 74 * 12 = 888',
    '75-1=74,4*3=12,74*12=888',
    '75 - 1 = 74\r\n4 * 3 = 12\r\n74 * 12 = 888\r\n',
    '1. 75 - 1 = 74\n2. 4 * 3 = 12\n3. 74 * 12 = 888',
    'Step 1: 75 - 1 = 74\nStep 2: 74 * 4 * 3 = 888',
    '75 - 1; 4 * 3; 74 * 12',
  ])('may be written %j', (answer) => {
    expect(judge(answer, ROUND, 888)).toMatchObject({
      valid: true,
      exact: true,
      value: 888,
      distance: 0,
      operations: 3,
      reason: null,
    });
  });

  test.each([
    ['(3 + 3 / 7) * 7', '3 3 7 7', 24, '24'],
    ['(2 - 5 + 9) * (4)', '2 5 9 4', 24, '24'],
    ['2 - 5 = -3; -3 + 9 = 6; 6 * 4 = 24', '2 5 9 4', 24, '24'],
    ['3 ÷ 7 = 3/7; 3 + 3/7 = 24/7; 7 * 24/7 = 24', '3 3 7 7', 24, '24'],
    ['8/3 = 8/3; 3 - 8/3 = 1/3; 8 / (1/3) = 24', '3 3 8 8', 24, '24'],
    ['1 / 5 = 0.2; 5 - 0.2 = 4.8; 4.8 x 5 = 24', '1 5 5 5', 24, '24'],
    ['4 = 8 / 2', '8 2', 4, 'countdown'],
    ['100 * 10 = 1,000; 1,000 - 1 = 999', '100 10 1', 999, 'countdown'],
    ['10 * 10 = 100,100 + 5 = 105', '10 10 5', 105, 'countdown'],
    ['100', '100 1', 100, 'countdown'],
    ['((3 * 3)) + (7 / 7)', '3 3 7 7', 10, { preset: '4=10', maxParentheses: 0 }],
    ['1 + 1 = 2; 2 * 4 = 8; 2 + 8 = 10', '1 1 2 4', 10, { preset: '4=10', maxParentheses: 0 }],
    ['1 + 1 = 2; 2 * 4 = 8; 2 + 8 = 10', '1 1 2 4', 10, { keepOrder: true }],
    ['9007199254740991 * 3 / 9007199254740991', '9007199254740991 3 9007199254740991', 3, 'countdown'],
  ])('includes %j', (answer, numbers, target, rules) => {
    expect(judge(answer, numbers, target, rules)).toMatchObject({ exact: true, reason: null });
  });
});

test.each([
  ['2 * 12', '2 3 4 12', '24', '3 and 4 are unused'],
  ['64 * 1', '1 1 1 64', 'use-all', '1 and 1 are unused'],
  ['3 + 4 = 7; 2 * 12 = 24', '2 3 4 12', '24', '3 and 4 are unused'],
  ['45 + 2', '40 7', 'countdown', '45 is not given'],
  ['5 * 5', '5 2', 'countdown', '5 is used twice'],
  ['5 + 2 = 7; 7 * 7 = 49', '5 2', 'countdown', '7 is used twice'],
  ['5 + 2 = 7; 7 * 5 = 35', '5 2', 'countdown', '5 is used twice'],
  ['7 / 2 * 4', '7 2 4', 'countdown', '7 / 2 has a remainder'],
  ['2 - 7 + 9', '7 2 9', 'use-all', '2 - 7 is negative'],
  ['2 - 2 + 9', '2 2 9', 'countdown', '2 - 2 is 0'],
  ['9 / (2 - 2)', '2 2 9', '24', '9 / 0 divides by zero'],
  ['2 * 3', '2 3', { operators: '+-' }, 'only + - may be used'],
  ['2 + 3 + 1', '2 3 1', { eachOperatorOnce: true }, '+ is used twice'],
  ['3 + 2', '2 3 1', { keepOrder: true }, 'not in the order 2 3 1'],
  ['1 1 + 2 3 + *', '1 1 2 3', '4=10', 'has 2 pairs of parentheses'],
  ['2 ** 3 + 1', '2 3 1', 'countdown', '"**" is neither'],
  ['3 // 2', '2 3 1', 'countdown', '"//" is neither'],
  ['2 ^ 3', '2 3 1', 'countdown', '"^" is neither'],
  ['2 * .5', '2 5', '24', '".5" is neither'],
  ['2 * 1.5', '2 1 5', '24', '3/2 is not given'],
  ['-2 + 3', '2 3', '24', '-2 is not given'],
  ['2(3 + 1)', '2 3 1', 'countdown', 'an operator is missing before "("'],
  ['(2 + 3]', '2 3', 'countdown', '"(" is closed by "]"'],
  ['(2 + 3', '2 3', 'countdown', '"(" is never closed'],
  ['2 +', '2 3', 'countdown', 'a number is missing after "+"'],
  ['2 3 1 +', '2 3 1', 'countdown', 'leaves 2 values'],
  ['2 3 + +', '2 3 1', 'countdown', 'too few operands'],
  ['2 + 3 =', '2 3', 'countdown', 'a value on each side'],
  [' ', '2 3', 'countdown', 'empty'],
  ['2 + 3 = 24', '2 3', 'countdown', 'makes 5, not 24'],
  ['75 - 1 = 73; 4 * 3 = 12; 73 * 12 = 888', ROUND, 'countdown', 'step 1 is wrong'],
])('%j is invalid', (answer, numbers, rules, reason) => {
  expect(judge(answer, numbers, 24, rules)).toMatchObject({
    valid: false,
    exact: false,
    reason: expect.stringContaining(reason),
  });
});

describe('a reply', () => {
  // Each form is tried with the right answer, and with a wrong number or a false result in its place.
  const FORMS = [
    '<think>5 * 8 + 30 = 70</think> <answer>5 * 8 + N</answer><|eot_id|>',
    'Maybe <answer>5 * 8 + 30</answer>, or rather\n<answer>\n\\boxed{5 \\times 8 + N = R}',
    'So it is $\\boxed{\\left(5 \\cdot 8\\right) + N} = R$. Done!',
    '\\[ R = \\boxed{5 \\times 8} + N \\]',
    '\\(5 \\times 8 = 40\\)\n\\(40 + N = \\boxed{R}\\)',
    '5 * 8 + 30 might do.\n\n**Final answer:** `5 * 8 + N = R`',
    'The answer is **5 * 8 + N = R**.\nIt uses each of the 3 numbers.',
    'Steps:\n5 * 8 = 40 (left: 30 40)\n40 + N = R (left: 70)\nAnswer: 70',
    '- 5 * 8 = 40\n- 40 + N = R',
    'Try 5 + 8.\nThe\u00a0answer\u00a0is 5\u202f×\u202f8\u200b + N = R',
    'Try 5 + 8.\r\n\r\n### Final Answer\r\n\r\n5 \\* 8 + N = R ✅',
    '5 * 8 = 40 ✓\n40 + N = R ✓\n**Answer**\n70',
    '1) 5 * 8 = 40; 2) 40 + N = R',
    '**Step 1:** 5 * 8 = 40.\n**Step 2:** 40 + N = R.',
    '["5*8=40", "40+N=R"]',
    '```text\n5 * 8 + N\n```',
    '5*8=40; 40+30=70; 5*8+N=R',
    '5*8=40; 40+N=R. So, 5*8+30=70',
  ];
  const fill = (form, number, result) => form.replace(/\bN\b/, number).replace(/\bR\b/, result);

  test.each(FORMS)('%j is exact only with the right number and result', (form) => {
    expect(judge(fill(form, 30, 70), '5 8 30', 70)).toMatchObject({ exact: true, operations: 2 });
    expect(judge(fill(form, 31, 70), '5 8 30', 70)).toMatchObject({ valid: false, readable: true });
    if (/\bR\b/.test(form)) expect(judge(fill(form, 30, 71), '5 8 30', 70).valid).toBe(false);
  });

  test.each([
    ['30 : 5', '5 30', 6],
    ['\\frac{8}{3 - \\frac{8}{3}}', '3 3 8 8', 24],
    ['12 \\div \\dfrac{1 + 1}{4}', '1 1 4 12', 24],
    ['1 / 2 = 0,5; 0,5 * 48 = 24', '1 2 48', 24],
    ['2 - 5 = -3\n- 3 + 27 = 24', '2 5 27', 24],
  ])('%j is exact', (answer, numbers, target) => {
    expect(judge(answer, numbers, target, '24').exact).toBe(true);
  });

  test.each([
    ['- 5 + 45', '5 45', 50],
    ['3\\frac{8}{1}', '3 8 1', 24],
    ['2**3**4', '2 3 4', 234],
    ['\\boxed{5 + 8}^2', '5 8', 13],
    ['\\boxed{5 + 8} * 2', '5 8 2', 21],
    ['\\sqrt{4} * 6', '4 6', 24],
    ['4! * 1', '4 1', 4],
    ['\\boxed{40}', '5 8', 40],
    ['5 * 8 = 40\nAnswer: none', '5 8', 40],
    ['5 + 8 = 13; 5 * 8 = 40', '5 8', 40],
  ])('%j is not made right', (answer, numbers, target) => {
    expect(judge(answer, numbers, target, { values: 'rational' }).exact).toBe(false);
  });

  test.each(['', 'I cannot solve this.', '45 + 2; (5 *'])('%j is unreadable', (answer) => {
    expect(judge(answer, '5 8', 40)).toMatchObject({ readable: false, valid: false });
  });

  test('may have long reasoning before its answer', () => {
    const reply = `${'Let me try 5 + 8 = 13. No. '.repeat(20_000)}<answer>5 * 8</answer>`;
    expect(judge(reply, '5 8', 40).exact).toBe(true);
  });
});

test('a near miss is valid, with its exact value and the optimum', () => {
  expect(judge('7 * 7 / 2 * 1', '7 7 2 1', 24, '24')).toMatchObject({
    valid: true,
    exact: false,
    value: 24.5,
    exactValue: '49/2',
    distance: 0.5,
    optimum: { distance: 0 },
  });
});

test('what cannot be known is null', () => {
  expect(judge('hello', ROUND, 888)).toMatchObject({
    value: null,
    distance: null,
    operations: null,
    optimum: { operations: 3 },
  });
  const ones = Array(20).fill(1);
  expect(judge(ones.join('+'), ones.join(' '), 20)).toMatchObject({ exact: true, optimum: null });
});

test.each([
  [`${'('.repeat(201)}3${')'.repeat(201)}`, /nest 200/],
  [`${'1+'.repeat(500)}1`, /500 numbers/],
  ['('.repeat(1e6), /10,000 characters/],
])('text past a limit is refused (%#)', (answer, message) => {
  expect(() => judge(answer, ROUND, 888)).toThrow(InputError);
  expect(() => judge(answer, ROUND, 888)).toThrow(message);
});

describe('properties', () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4, depthSize: 'large' },
      fc.integer({ min: 0, max: 9 }).map((label) => ({ label, children: [] })),
      tie('step'),
      tie('step'),
    ),
    step: fc.record({
      label: fc.constantFrom('+', '-', '*', '/'),
      children: fc.tuple(tie('tree'), tie('tree')),
    }),
  }));
  const asTerm = ({ label, children }) => ({
    label: typeof label === 'number' ? new Fraction(label) : label,
    children: children.map(asTerm),
  });
  const settings = { seed: 1, numRuns: 300 };
  // Spare numbers put the puzzle past the solver's limit, so that no time goes into an optimum.
  const SPARE = Array(12).fill(99_991);

  test('printed infix and RPN read back as the same tree', () => {
    fc.assert(
      fc.property(tree, (expression) => {
        expect(parseTerm(tokenize(expressionText(expression)))).toMatchObject(asTerm(expression));
        expect(parseTerm(tokenize(toRpn(expression)))).toMatchObject(asTerm(expression));
      }),
      settings,
    );
  });

  test('printed steps read back with the same value and length', () => {
    const answerOf = (expression) => {
      try {
        return toAnswer(expression, 1);
      } catch {
        return undefined;
      }
    };
    fc.assert(
      fc.property(tree, fc.constantFrom('; ', ', ', '\n'), (expression, separator) => {
        const answer = answerOf(expression);
        fc.pre(answer !== undefined && answer.operations > 0);
        const puzzle = { numbers: [...numbersIn(expression), ...SPARE], target: 1 };
        const { value, distance, operations } = answer;
        expect(check(answer.steps.join(separator), puzzle, { values: 'rational' })).toMatchObject({
          valid: true,
          value,
          distance,
          operations,
        });
      }),
      settings,
    );
  });

  test.each([{ preset: '4=10' }, { preset: '4=10', keepOrder: true }, { eachOperatorOnce: true }])(
    "every form of the solver's solutions is exact under %j",
    (options) => {
      const rules = resolveRules(options);
      const puzzles = ['1 1 2 4', '2 2 4 2', '8 1 1 5', '2 5 10 2'].map((text) => ({
        numbers: text.split(' ').map(Number),
        target: 10,
      }));
      const forms = puzzles.flatMap((puzzle) =>
        allSolutions(puzzle, rules, 'tree').flatMap((solution) => {
          const { expression, rpn, steps } = toAnswer(solution, 10);
          return [expression, rpn, steps.join('; ') || rpn].map((text) => ({ text, puzzle }));
        }),
      );
      expect(forms.length).toBeGreaterThan(10);
      expect(forms.filter(({ text, puzzle }) => !check(text, puzzle, rules).exact)).toEqual([]);
    },
  );

  test('no string crashes it, and an invalid answer has a reason', () => {
    const pieces = fc.array(fc.constantFrom(...'0123 +-*/()[]=;,.\nx÷', '1,000', '3/2'), { maxLength: 14 });
    fc.assert(
      fc.property(
        fc.oneof(
          pieces.map((list) => list.join('')),
          fc.string({ unit: 'binary' }),
        ),
        (text) => {
          const { valid, reason } = check(
            text,
            { numbers: [0, 1, 2, 3, ...SPARE], target: 6 },
            { values: 'rational' },
          );
          expect(valid).toBe(reason === null);
        },
      ),
      { seed: 1, numRuns: 1500 },
    );
  });
});
