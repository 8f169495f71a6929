import { expect, test } from 'vitest';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

test('solve reads both forms of a deal', async () => {
  const args = 'deal --count 5 --seed 7 --large 1 --targets 500..600 --min-operations 4';
  const dealt = await command(`${args} --json`);
  expect(dealt.jsonLines()).toHaveLength(5);
  for (const input of [dealt.stdout, (await command(args)).stdout]) {
    const solved = (await command('solve --file - --json', { input })).jsonLines();
    expect(solved).toMatchObject(dealt.jsonLines());
    expect(solved.every(({ exact, best }) => exact && best.operations >= 4)).toBe(true);
  }
});

test('a request that cannot be met prints no puzzle', async () => {
  expect(await command('deal --rules 24 --count 1363 --solvable')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('only 1,362'),
  });
});

test.each(['deal', 'levels'])('%s refuses rules that allow no expression of its size', async (name) => {
  expect(await command(`${name} --rules 24 --size 6 --each-operator-once`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('contradict'),
  });
});

test('--exclude deals the rest of the deck, whatever the order of the numbers in the file', async () => {
  const hands = (text) =>
    text
      .trim()
      .split('\n')
      .map((line) => line.split(' ->')[0].split(' ').sort().join(' '));
  const used = hands((await command('deal --rules 24 --count 1800')).stdout);
  const input = used.join('\n');
  const rest = hands((await command('deal --rules 24 --count 20 --seed 2 --exclude -', { input })).stdout);
  expect(new Set([...used, ...rest]).size).toBe(1820);
  expect((await command('deal --rules 24 --count 21 --exclude -', { input })).stderr).toContain('only 20');
});
