import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

test.each([[['3', '75', '2', '4', '1', '1']], [['3,75,2,4,1,1']], [['3, 75, 2 4 1 1', '--method', 'bfs']]])(
  'solves %j',
  async (args) => {
    const result = await command(['solve', ...args, '--target', '888', '--json']);
    expect(result.status).toBe(0);
    expect(result.json()).toMatchObject({
      numbers: [3, 75, 2, 4, 1, 1],
      target: 888,
      exact: true,
      best: { operations: 3 },
    });
  },
);

test('operators may start with a minus', async () => {
  expect((await command('solve 2 3 --target 6 --operators -+ --json')).json().best.value).toBe(5);
});

test('no exact answer is a result, with hints', async () => {
  const { status, stdout } = await command('solve 1 3 4 6 --target 24 --rules use-all');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^No exact answer exists/);
  expect(stdout).toMatch(/With numbers left out .* = 24\nWith fractions .* = 24\n$/);
});

test('lists or counts every solution', async () => {
  const listed = (await command('solve 1 3 7 10 25 50 --target 765 --all --json')).json();
  expect([listed.count, listed.solutions.length]).toEqual([12, 12]);
  const counted = (await command('solve 1 3 7 10 25 50 --target 765 --count-only --same tree --json')).json();
  expect([counted.count, counted.solutions]).toEqual([780, undefined]);
});

test('asks again after an answer or a mistake, until an empty line', () => {
  const result = cli('solve --json', { input: '3 75 2 4 1 1\nmany\n888\n2 3 -> 6\n\n4 5 -> 9\n' });
  expect(result.status).toBe(0);
  expect(result.jsonLines().map(({ best }) => best.value)).toEqual([888, 6]);
  expect(result.stderr).toContain('"many"');
});

test('answers the good rows of a file, in order, and reports the bad ones', () => {
  const input = `a;b\n2 3;6\n2 x;6\n${'1 '.repeat(20)};7\n2 3;7\n`;
  const result = cli('solve --file - --numbers-column a --target-column b --json', { input });
  expect(result.status).toBe(2);
  expect(result.jsonLines()).toMatchObject([
    { exact: true },
    { line: 3, error: expect.stringContaining('"x"') },
    { line: 4, error: expect.stringContaining('evolve') },
    { exact: false },
  ]);
});

test.each([
  ['solve 1 2', '--target'],
  ['solve 1 2.5 --target 3', '"2.5"'],
  ['solve 9007199254740993 1 --target 3', '"9007199254740993" is too large'],
  ['solve 1 2 --target 9007199254740992', 'below 2^53'],
  ['solve 1 2 --target 3 --same tree', '--all'],
  ['solve 1 2 3 4 5 6 7 8 --target 6 --all --method bfs', 'bfs method takes at most 7'],
  ['solve 1 2 3 4 5 6 7 8 --rules 4=10', 'at most 7 numbers with fractions and a limit on parentheses'],
  ['solve 1 2 --file a.csv', 'not both'],
  ['solve --file missing.csv', 'missing.csv: there is no such file'],
])('%s is refused', async (args, cause) => {
  expect(await command(args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
