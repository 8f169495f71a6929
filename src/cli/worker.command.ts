import { QueueWorker } from '../node/queue/queue-worker.js';
import { defaultWorkers, MAX_WORKERS } from '../node/threads.js';
import { defineCommand, INTERRUPTED, onInterrupt } from './command.js';
import { queueFlag, queueUrl, repeatedFlag, wholeFlag } from './flags/flags.js';
import { guardAgainstModules, printJson, warn } from './output/output.js';

export default defineCommand({
  flags: {
    queue: queueFlag('The Redis to take work from'),
    workers: wholeFlag('Threads (default one for each core)', 1, MAX_WORKERS),
    module: { ...repeatedFlag('Your own problems and operators. No other module is run'), array: true },
  },
  examples: [
    'worker --queue redis://head-node:6379',
    'worker --queue redis://head-node:6379 --workers 8 --module my-problem.js',
  ],
  async handler({ queue, workers = defaultWorkers(), module = [], json }) {
    const url = queueUrl(queue);
    guardAgainstModules();
    const worker = await QueueWorker.connect(url, { threads: workers, modules: module, log: warn });
    const interruption = new AbortController();
    onInterrupt(() => interruption.abort());
    await worker.work(interruption.signal);
    if (json) printJson({ runs: worker.runs });
    process.exitCode = INTERRUPTED;
  },
});
