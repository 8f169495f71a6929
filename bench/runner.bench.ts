// What threads gain, and what the runner costs beside the search's own time.
import type { ExperimentConfig } from '../src/experiment/config/schema.js';
import { openResults } from '../src/experiment/store/results.js';
import { runExperiment } from '../src/runners/run-experiment.js';
import { evenRuns, inScratchFolder } from './experiment.js';
import { figure, printRow } from './measure.js';

const RUNS = 4000;
const RUN_MS = 5;
const TRIAL = { runs: 300, evaluations: 10_000 };

/** The whole of an experiment, from its config to its summary, beside the sum of its runs' own times. */
function measure(config: ExperimentConfig, workers: number): Promise<{ wallMs: number; searchMs: number }> {
  return inScratchFolder(async (out) => {
    const start = performance.now();
    await runExperiment(config, { out, workers, report: false });
    const wallMs = performance.now() - start;
    let searchMs = 0;
    for await (const { timing } of (await openResults(out)).runs()) searchMs += timing.ms;
    return { wallMs, searchMs };
  });
}

const trial = await measure(evenRuns(TRIAL.runs, TRIAL.evaluations), 1);
const evaluations = Math.round((RUN_MS * TRIAL.runs * TRIAL.evaluations) / trial.searchMs);
const config = evenRuns(RUNS, evaluations);
const [one, two] = [await measure(config, 1), await measure(config, 2)];

printRow(
  `${figure(RUNS)} runs of ${figure(evaluations)} evaluations`,
  'ms a run',
  'runs a second',
  'runner adds',
);
for (const [index, { wallMs, searchMs }] of [one, two].entries()) {
  const added = (wallMs * (index + 1)) / searchMs - 1;
  const cells = [figure(searchMs / RUNS), figure((1000 * RUNS) / wallMs), `${figure(100 * added)}%`];
  printRow(['one worker', 'two workers'][index], ...cells);
}
printRow('two workers against one', '', `${figure(one.wallMs / two.wallMs)}×`);
