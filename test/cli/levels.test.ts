import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';

test('prints the same levels as JSON Lines and as a table', () => {
  const args = 'levels --rules 4=10 --count 5 --seed 3 --min-solutions 2';
  const game = cli(`${args} --json`).jsonLines();
  expect(Object.keys(game[0])).toEqual([
    'numbers',
    'target',
    'operators',
    'solutions',
    'solution',
    'difficulty',
  ]);
  expect(game.filter(({ solutions }) => solutions >= 2)).toHaveLength(5);
  const rows = cli(args).stdout.trimEnd().split('\n').slice(1);
  expect(rows).toEqual(game.map(({ solution }) => expect.stringContaining(solution.expression)));
});
