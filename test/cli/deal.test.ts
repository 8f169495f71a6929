import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';

test('solve reads both forms of a deal', () => {
  const args = 'deal --count 5 --seed 7 --large 1 --targets 500..600 --min-operations 4';
  const dealt = cli(`${args} --json`);
  expect(dealt.jsonLines()).toHaveLength(5);
  for (const input of [dealt.stdout, cli(args).stdout]) {
    const solved = cli('solve --file - --json', { input }).jsonLines();
    expect(solved).toMatchObject(dealt.jsonLines());
    expect(solved.every(({ exact, best }) => exact && best.operations >= 4)).toBe(true);
  }
});

test('a request that cannot be met prints no puzzle', () => {
  expect(cli('deal --rules 24 --count 1363 --solvable')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('only 1,362'),
  });
});

test.each(['deal', 'levels'])('%s refuses rules that allow no expression of its size', (command) => {
  expect(cli(`${command} --rules 24 --size 6 --each-operator-once`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('contradict'),
  });
});

test('--exclude deals the rest of the deck, whatever the order of the numbers in the file', () => {
  const hands = (text) =>
    text
      .trim()
      .split('\n')
      .map((line) => line.split(' ->')[0].split(' ').sort().join(' '));
  const used = hands(cli('deal --rules 24 --count 1800').stdout);
  const input = used.join('\n');
  const rest = hands(cli('deal --rules 24 --count 20 --seed 2 --exclude -', { input }).stdout);
  expect(new Set([...used, ...rest]).size).toBe(1820);
  expect(cli('deal --rules 24 --count 21 --exclude -', { input }).stderr).toContain('only 20');
});
