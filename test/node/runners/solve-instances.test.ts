import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runExperiment } from '../../../src/node/runners/run-experiment.js';
import { scratchFolder } from '../../support/cli.js';

const configOf = (gates) => ({
  name: 'shared',
  repeats: 1,
  budget: { evaluations: 20 },
  problem: { type: 'boolean', gates, functions: { deal: 5, inputs: 3 } },
  algorithms: [{ name: 'tree', population: 10 }],
});

async function solvedIn(out, config, index) {
  await runExperiment(config, { out, workers: 1, report: false, shard: { index, count: 3 } });
  return readFileSync(join(out, 'instances.jsonl'), 'utf8').trimEnd().split('\n').sort();
}

it('lets a shard take the solutions of its own experiment from the folders beside it', async () => {
  const root = scratchFolder();
  const first = await solvedIn(join(root, 'one'), configOf(['nand']), 1);
  expect(first).toHaveLength(5);
  // No solver takes this long, so only a copy can hold it.
  const marked = first.map((line) => line.replace(/"ms":[\d.e-]+/, '"ms":123456789'));
  writeFileSync(join(root, 'one/instances.jsonl'), `${marked.slice(1).join('\n')}\n{"torn`);
  mkdirSync(join(root, 'damaged'));
  writeFileSync(join(root, 'damaged/instances.jsonl'), 'not ours');

  const second = await solvedIn(join(root, 'two'), configOf(['nand']), 2);
  expect(second.slice(1)).toEqual(marked.slice(1));
  expect(JSON.parse(second[0]).provenFront).toEqual(JSON.parse(first[0]).provenFront);
  const other = await solvedIn(join(root, 'other'), configOf(['nor']), 3);
  expect(other.join()).not.toContain('123456789');
});
