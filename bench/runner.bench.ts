// What threads gain, and what the runner costs beside the search's own time.
import { median, sum } from 'd3-array';
import type { ExperimentConfig } from '../src/experiment/config/schema.js';
import { runExperiment } from '../src/node/runners/run-experiment.js';
import { openResults } from '../src/node/store/results.js';
import { evenRuns, inScratchFolder } from './experiment.js';
import { figure, printRow } from './measure.js';

const RUNS = 4000;
const RUN_MS = 5;
const TRIAL = { runs: 300, evaluations: 10_000 };

interface Times {
  wallMs: number;
  /** Of every thread of this process. */
  cpuMs: number;
  runMs: number[];
}

/** The whole of an experiment, from its config to its summary, beside its runs' own times. */
function measure(config: ExperimentConfig, workers: number): Promise<Times> {
  return inScratchFolder(async (out) => {
    const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
    await runExperiment(config, { out, workers, report: false });
    const wallMs = performance.now() - start;
    const { user, system } = process.cpuUsage(cpuBefore);
    const runMs: number[] = [];
    for await (const { timing } of (await openResults(out)).runs()) runMs.push(timing.ms);
    return { wallMs, cpuMs: (user + system) / 1000, runMs };
  });
}

const trial = await measure(evenRuns(TRIAL.runs, TRIAL.evaluations), 1);
// The median, since the first runs are slow while the compiler warms up.
const evaluations = Math.round((RUN_MS * TRIAL.evaluations) / (median(trial.runMs) as number));
const config = evenRuns(RUNS, evaluations);
const [one, two] = [await measure(config, 1), await measure(config, 2)];

printRow(
  `${figure(RUNS)} runs of ${figure(evaluations)} evaluations`,
  'ms a run',
  'runs a second',
  'runner adds',
  'cores used',
);
for (const [index, { wallMs, cpuMs, runMs }] of [one, two].entries()) {
  const searchMs = sum(runMs);
  const added = (wallMs * (index + 1)) / searchMs - 1;
  const cells = [figure(searchMs / RUNS), figure((1000 * RUNS) / wallMs), `${figure(100 * added)}%`];
  printRow(['one worker', 'two workers'][index], ...cells, figure(cpuMs / wallMs));
}
printRow('two workers against one', '', `${figure(one.wallMs / two.wallMs)}×`);
