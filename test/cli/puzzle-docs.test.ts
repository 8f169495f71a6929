import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/experiment/config/load.js';
import { presenterOf } from '../../src/problems/kinds.js';
import { cli } from '../support/cli.js';

const pages = ['puzzles', 'levels'].map((name) => readFileSync(`docs/${name}.md`, 'utf8')).join('\n');
const sessions = [...pages.matchAll(/```console\n\$ countdown-gp (.*?)\n(.*?)```/gs)].map((match) =>
  match.slice(1),
);

test.each(sessions)('%s prints what the manual shows', (command, output) => {
  const words = command.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
  expect(cli(words).stdout).toBe(output);
});

test("the manual's scaling config deals every size", async () => {
  const [, config] = pages.match(/```json\n(\{ "problem".*?)```/s);
  const { experiment, instances } = await loadExperiment(JSON.parse(config));
  const sizes = instances.map(presenterOf(experiment.problem).size.of);
  expect(sizes).toEqual([6, 12, 30].flatMap((size) => Array(20).fill(size)));
});
