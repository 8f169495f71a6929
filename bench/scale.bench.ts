// Time, peak memory and disk of the whole command line, at two sizes of experiment.
import { statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Cost, costOf, evenRuns, inScratchFolder } from './experiment.js';
import { figure, printRow } from './measure.js';

const SIZES = [10_000, 100_000];
const STEPS = ['run', 'resume of the last tenth', 'report'];

function run(cwd: string, config: object, ...flags: string[]): Cost & { bytes: number } {
  writeFileSync(join(cwd, 'config.json'), JSON.stringify(config));
  const cost = costOf(cwd, 'run', 'config.json', '--out', 'out', '--workers', '2', ...flags);
  return { ...cost, bytes: statSync(join(cwd, 'out', 'runs.jsonl')).size };
}

function costsAt(runs: number): Promise<Cost[]> {
  return inScratchFolder(async (cwd) => {
    const config = evenRuns(runs, 200, 20);
    const whole = run(cwd, config);
    truncateSync(join(cwd, 'out', 'runs.jsonl'), Math.round(whole.bytes * 0.9));
    return [whole, run(cwd, config), costOf(cwd, 'report', 'out')];
  });
}

const costs = [await costsAt(SIZES[0]), await costsAt(SIZES[1])];
printRow('with charts and page', 'CPU seconds', 'peak MB', 'time, to 10,000');
for (const [size, runs] of SIZES.entries()) {
  for (const [step, { seconds, megabytes }] of costs[size].entries()) {
    const growth = `${figure(seconds / costs[0][step].seconds)}×`;
    printRow(`${figure(runs)} runs: ${STEPS[step]}`, figure(seconds), figure(megabytes), growth);
  }
}

console.log();
printRow('budget', 'bytes a stored run');
for (const evaluations of [200, 20_000, 200_000]) {
  const { bytes } = await inScratchFolder(async (cwd) =>
    run(cwd, evenRuns(100, evaluations, 20), '--no-report'),
  );
  printRow(`${figure(evaluations)} evaluations`, figure(bytes / 100));
}
