import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runExperiment } from '../../src/node/runners/run-experiment.js';
import { scratchFolder } from '../support/cli.js';
import { writeIn } from '../support/experiment.js';

test("the exact solver's example stores the proof that its page shows", async () => {
  const page = readFileSync('docs/exact-solver.md', 'utf8');
  const [config, shown] = ['yaml', 'json'].map(
    (language) => page.split(`\`\`\`${language}\n`)[1].split('```')[0],
  );
  const folder = scratchFolder();
  const out = join(folder, 'results');
  await runExperiment(writeIn(folder, 'parity.yaml', config), { out, workers: 1, report: false });
  expect(JSON.parse(readFileSync(join(out, 'instances.jsonl'), 'utf8'))).toMatchObject(JSON.parse(shown));
});
