import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli, scratchFolder } from '../support/cli.js';

const configs = readdirSync('experiments', { recursive: true, encoding: 'utf8' }).filter((name) =>
  /^[^.]+\.json$/.test(name),
);

test.each(configs)('%s runs at a small budget', (name) => {
  const path = `experiments/${name}`;
  const { puzzles } = JSON.parse(readFileSync(path, 'utf8')).problem;
  // Dealing and proving ten-tile puzzles would take longer than the runs.
  const few = [puzzles]
    .flat()
    .filter((source) => !(source?.size > 8 && source.size <= 10))
    .map((source) => (source?.deal ? { ...source, deal: 2 } : source));
  const set = [
    'repeats=1',
    'budget.evaluations=200',
    ...(puzzles ? [`problem.puzzles=${JSON.stringify(few)}`] : []),
  ];
  const flags = [
    '--out',
    scratchFolder(),
    '--no-report',
    '--json',
    ...set.flatMap((each) => ['--set', each]),
  ];
  const { status, stderr, json } = cli(['run', path, ...flags]);
  expect(status, stderr).toBe(0);
  for (const { runs } of json().algorithms) expect(runs).toBeGreaterThan(0);
});
