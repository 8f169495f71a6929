import { expect, test } from 'vitest';
import { cli } from '../../support/cli.js';

const check = (answer, ...flags) =>
  cli(['check', answer, ...'--numbers 3 75 2 4 1 1 --target 888'.split(' '), ...flags]);

test.each([
  ['(75 - 1) * 4 * 3', 0, /^Exact.*\nNo answer is shorter/],
  ['(75 - 1) * 4 * 3 * 1', 0, /1 operation shorter/],
  ['（７５－1）×4×3＝888', 0, /^Exact/],
  ['75 * 4 * 3', 1, /^Valid, but not exact: it makes 900.*12 away.*\nThe best answer/],
  ['-1 + 75', 1, /^Invalid: -1 is not given/],
  ['', 1, /^Invalid: the answer is empty/],
])('%j exits with %i', (answer, status, text) => {
  expect(check(answer)).toMatchObject({ status, stdout: expect.stringMatching(text) });
});

test('prints the verdict as JSON', () => {
  expect(check('75 1 - 4 3 * *', '--json').json()).toEqual({
    valid: true,
    exact: true,
    value: 888,
    distance: 0,
    operations: 3,
    reason: null,
    optimum: expect.objectContaining({ value: 888, operations: 3 }),
  });
});

test('an answer that --numbers swallowed is asked for', () => {
  const result = cli('check --target 14 --numbers 7 2 7*2');
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('Give the answer first') });
});

test('an answer past a limit is refused', () => {
  expect(check('('.repeat(5000))).toMatchObject({ status: 2, stderr: expect.stringContaining('nest') });
});
