import { InputError } from '../errors.js';
import { QueueWorker } from '../node/queue/queue-worker.js';
import { defaultWorkers, MAX_WORKERS } from '../node/threads.js';
import { defineCommand, INTERRUPTED, onInterrupt } from './command.js';
import { queueFlag, queueUrl, wholeFlag } from './flags/flags.js';
import { guardAgainstModules, printJson, warn } from './output/output.js';

function fileNames(values: string[]): string[] {
  if (values.includes('')) throw new InputError('--module needs a file.');
  return values;
}

export default defineCommand({
  builder: (yargs) =>
    yargs
      .options({
        queue: queueFlag('The Redis to take work from'),
        workers: wholeFlag('workers', 'Threads (default one for each core)', 1, MAX_WORKERS),
        module: {
          type: 'string',
          array: true,
          requiresArg: true,
          coerce: fileNames,
          describe: 'Your own problems and operators. No other module is run',
        },
      })
      .example('$0 worker --queue redis://head-node:6379', '')
      .example('$0 worker --queue redis://head-node:6379 --workers 8 --module my-problem.js', ''),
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
