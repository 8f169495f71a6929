import type { Shard } from '../experiment/plan.js';
import { formatCount, formatNumber, indentedList, plural } from '../format.js';
import type { RunProgress } from '../node/runners/batch.js';
import type { ExperimentProgress } from '../node/runners/execute.js';
import {
  type ExperimentOptions,
  type ExperimentOutcome,
  type ExperimentSize,
  runExperiment,
  sizeExperiment,
} from '../node/runners/run-experiment.js';
import { MAX_WORKERS } from '../node/threads.js';
import { defineCommand, INTERRUPTED, onInterrupt } from './command.js';
import { parsedFlag, queueFlag, repeatedFlag, switchFlag, textFlag, wholeFlag, word } from './flags/flags.js';
import { exitNow, guardAgainstModules, print, printJson, warn } from './output/output.js';
import { type Progress, progressBar, warnOverBar } from './output/progress.js';
import { FOLDER_FLAGS, showResults } from './output/show-results.js';

/** After Ctrl-C, how long the runner has to tidy up. Stored runs are safe whenever the process ends. */
const GRACE_MS = 2000;

function sizeText(
  { name, folder, algorithms, instances, repeats, runs, missing }: ExperimentSize,
  shard?: Shard,
): string {
  const factors = [
    plural(algorithms.length, 'algorithm'),
    plural(instances, 'instance'),
    plural(repeats, 'repeat'),
  ];
  const share = shard ? `, of which shard ${shard.index}/${shard.count} makes ${formatCount(runs)}` : '';
  return [
    `${name}: ${factors.join(' × ')} = ${plural(algorithms.length * instances * repeats, 'run')}${share}`,
    indentedList(algorithms),
    `${folder}: ${formatCount(runs - missing)} stored, ${formatCount(missing)} to run`,
  ].join('\n');
}

function progressText({ id, evaluations, bestError }: RunProgress): string {
  const best = bestError === null ? '' : `, best ${formatNumber(bestError)}`;
  return `${plural(evaluations, 'evaluation')}${best} in ${id}`;
}

/** Runs with a bar for each stage, until done or until Ctrl-C, which gives no outcome. */
async function runWatched(
  config: string,
  options: ExperimentOptions,
): Promise<ExperimentOutcome | undefined> {
  const interruption = new AbortController();
  let shown: { stage: string; bar: Progress } | undefined;
  let end = (): unknown => exitNow(INTERRUPTED);
  const interrupt = (): void => {
    if (interruption.signal.aborted) return;
    interruption.abort();
    shown?.bar.stop();
    warn('Interrupted. Finished runs are stored, and the same command goes on from there.');
    process.exitCode = INTERRUPTED;
    setTimeout(end, GRACE_MS).unref();
  };
  const onCostly = (): void => {
    onInterrupt(interrupt);
    // An exit would wait for a thread that is itself waiting for a child process. The bare signal does not.
    end = () => process.removeAllListeners('SIGINT').kill(process.pid, 'SIGINT');
  };
  const onProgress = ({ stage, done, total, longRun }: ExperimentProgress): void => {
    if (interruption.signal.aborted) return;
    // Not sooner: a handler could not run during a long deal, and there is nothing to tidy up until now.
    if (!shown) onInterrupt(interrupt);
    if (shown?.stage !== stage)
      shown = { stage, bar: progressBar(stage === 'runs' ? stage : 'solved exactly') };
    shown.bar.update(done, total, longRun && progressText(longRun));
    if (done === total) shown.bar.stop();
  };
  try {
    return await runExperiment(config, { ...options, onProgress, onCostly, signal: interruption.signal });
  } catch (error) {
    if (!interruption.signal.aborted) throw error;
    return undefined;
  } finally {
    shown?.bar.stop();
  }
}

const SHARD_FORM = 'I/N with I from 1 to N, such as 2/8';

function parseShard(text: string): Shard | undefined {
  const [, index, count] = (text.match(/^(\d{1,9})\/(\d{1,9})$/) ?? []).map(Number);
  return index >= 1 && index <= count ? { index, count } : undefined;
}

export default defineCommand({
  flags: {
    config: word('A JSON or YAML file'),
    out: textFlag('The results folder (default results/NAME)'),
    workers: wholeFlag('Threads (default one for each core)', 1, MAX_WORKERS),
    set: repeatedFlag('KEY=VALUE, in place of what the config says'),
    dryRun: switchFlag('Check the config and show its size, but run nothing'),
    shard: parsedFlag('I/N: make only share I of N, for merge to join', SHARD_FORM, parseShard),
    queue: queueFlag('Hand the runs to workers through this Redis'),
    ...FOLDER_FLAGS,
  },
  examples: [
    'run experiment.yaml --open',
    'run experiment.yaml --set repeats=100 --set budget.evaluations=20000 --out results/more',
  ],
  async handler(flags) {
    guardAgainstModules();
    const { config, out, workers, set, overwrite, report, shard, queue } = flags;
    const options = { out, workers, set, overwrite, report, shard, onWarning: warnOverBar };
    if (flags.dryRun) {
      const size = await sizeExperiment(config, options);
      return flags.json ? printJson(size) : print(sizeText(size, shard));
    }
    const runner = queue
      ? await (await import('../node/queue/queue-runner.js')).QueueRunner.connect(queue, warnOverBar)
      : undefined;
    const outcome = await runWatched(config, { ...options, runner }).finally(() => runner?.close());
    if (!outcome) return;
    const { folder, summary, ran, failed } = outcome;
    if (ran + failed === 0) warn(`${folder} holds every run already. --overwrite makes them again.`);
    await showResults(folder, summary, flags);
    if (failed === 0) return;
    warn(`${plural(failed, 'run')} failed. Those are not stored, and the same command tries them again.`);
    process.exitCode = 1;
  },
});
