import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

const check = (answer, ...flags) =>
  command(['check', answer, ...'--numbers 3 75 2 4 1 1 --target 888'.split(' '), ...flags]);

test.each([
  ['(75 - 1) * 4 * 3', 0, /^Exact.*\nNo answer is shorter/],
  ['(75 - 1) * 4 * 3 * 1', 0, /1 operation shorter/],
  ['（７５－1）×4×3＝888', 0, /^Exact/],
  ['75 * 4 * 3', 1, /^Valid, but not exact: it makes 900.*12 away.*\nThe best answer/],
  ['-1 + 75', 1, /^Invalid: -1 is not given/],
  ['', 1, /^Invalid: the answer is empty/],
])('%j exits with %i', async (answer, status, text) => {
  expect(await check(answer)).toMatchObject({ status, stdout: expect.stringMatching(text) });
});

test('prints the verdict as JSON', async () => {
  expect((await check('75 1 - 4 3 * *', '--json')).json()).toEqual({
    readable: true,
    valid: true,
    exact: true,
    value: 888,
    distance: 0,
    operations: 3,
    reason: null,
    optimum: expect.objectContaining({ value: 888, operations: 3 }),
  });
});

test('an answer that --numbers swallowed is asked for', async () => {
  const result = await command('check --target 14 --numbers 7 2 7*2');
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('Give the answer first') });
});

test('an answer past a limit is refused', async () => {
  expect(await check('('.repeat(5000))).toMatchObject({ status: 2, stderr: expect.stringContaining('nest') });
});

test('a file gets a verdict a row, under the rules that each row names, and a tally', async () => {
  const result = await command('check --file test/fixtures/puzzles/answers.jsonl --json');
  expect(result.jsonLines().map(({ exact }) => exact)).toEqual(Array(9).fill(true));
  expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining('9 answers: 9 exact') });
});

test('the tally tells unreadable from wrong, and a bad row spoils only itself', async () => {
  const rows = ['"5*8\n= 40"', '5+8', '5*5', 'no idea', ''].map((reply) => `5 8,40,${reply}`);
  const input = ['nums,target,said', ...rows, '5 x,40,5*8'].join('\n');
  const { status, stdout, stderr } = await command('check --file - --answer-column said', { input });
  expect(stdout.split('\n')[1]).toMatch(/^5 8 -> 40: {2}Valid, but not exact/);
  expect(stderr).toMatch(/line 8: .*\n5 answers: 1 exact, 1 valid but not exact, 1 invalid, 2 unreadable/);
  expect(status).toBe(2);
});

test('with --target-last, the output column holds the answers', () => {
  const input = '{"input":"5,8,30,70","output":"5*8=40,40+30=70"}\n{"input":"5,8,41","output":"5*8=40"}';
  const result = cli('check --file - --target-last --json', { input });
  expect(result.jsonLines()).toMatchObject([
    { line: 1, exact: true },
    { target: 41, distance: 1 },
  ]);
  expect(result.status).toBe(1);
});
