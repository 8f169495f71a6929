import { expect, test } from 'vitest';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

test('prints the same levels as JSON Lines and as a table', async () => {
  const args = 'levels --rules 4=10 --count 5 --seed 3 --min-solutions 2';
  const game = (await command(`${args} --json`)).jsonLines();
  expect(Object.keys(game[0])).toEqual([
    'numbers',
    'target',
    'operators',
    'solutions',
    'solution',
    'difficulty',
  ]);
  expect(game.filter(({ solutions }) => solutions >= 2)).toHaveLength(5);
  const rows = (await command(args)).stdout.trimEnd().split('\n').slice(1);
  expect(rows).toEqual(game.map(({ solution }) => expect.stringContaining(solution.expression)));
});
