import { getHeapStatistics } from 'node:v8';
import { InputError } from '../../errors.js';
import type { Experiment, Results } from '../../experiment/records.js';
import { formatCount, plural } from '../../format.js';

const MEGABYTE = 2 ** 20;
/** What summing up holds, as measured. A cell is one algorithm on one instance. */
const BYTES = { instance: 1600, cell: 700, run: 350 };

/** The rest is for the code, the charts and the collector. */
const USABLE_SHARE = 0.8;

/** Why Node's heap is too small for the summary of so many runs, if it is. */
export function lackOfMemory(
  { algorithms }: Experiment,
  instances: number,
  runs: number,
): string | undefined {
  const cells = Math.min(algorithms.length * instances, runs);
  const held = instances * BYTES.instance + cells * BYTES.cell + runs * BYTES.run;
  const [needed, heap] = [held / USABLE_SHARE, getHeapStatistics().heap_size_limit];
  if (needed <= heap) return undefined;
  const [neededMb, heapMb] = [needed, heap].map((bytes) => Math.ceil(bytes / MEGABYTE));
  return (
    `The summary of ${plural(runs, 'run')} needs about ${formatCount(neededMb)} MB, and Node's heap has ${formatCount(heapMb)}. ` +
    `The runs are stored all the same. For their summary, set NODE_OPTIONS=--max-old-space-size=${neededMb}.`
  );
}

/** Refuses results whose summary would end in a crash. */
export async function checkSummaryFits({ experiment, instances, runs }: Results): Promise<void> {
  const planned = experiment.algorithms.length * instances.length * experiment.repeats;
  if (!lackOfMemory(experiment, instances.length, planned)) return;
  // A shard, or an unfinished experiment, holds fewer.
  let stored = 0;
  for await (const _ of runs()) stored++;
  const lack = lackOfMemory(experiment, instances.length, stored);
  if (lack) throw new InputError(lack);
}
