import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { getHeapStatistics } from 'node:v8';
import type { Summary } from '../../analysis/summary.js';
import { InputError } from '../../errors.js';
import type { Plan } from '../../experiment/plan.js';
import type { Algorithm, Experiment, InstanceRecord, Results, Run } from '../../experiment/records.js';
import { formatCount, indentedList, plural } from '../../format.js';
import type { Tables } from '../../problems/digests.js';
import { FIGURE_FILES } from '../../report/charts/catalogue.js';
import { TABLE_FILES, writeReport } from '../report/write-report.js';
import { algorithmDifferences, sharedDifferences, watchNodeVersions } from '../store/differences.js';
import {
  holdsManifest,
  MANIFEST_FILE,
  removeFiles,
  removeTables,
  SCORES_FILE,
  STORE_FILES,
  writeTables,
} from '../store/files.js';
import { instanceJournal, type Journal, recordsById, runJournal } from '../store/journal.js';
import { withFolderLock } from '../store/lock.js';
import { type Manifest, readManifest, writeManifest } from '../store/manifest.js';
import { openResults } from '../store/results.js';

const WAYS_OUT = 'Use --out for another folder, or --overwrite to discard what is stored.';

/** The files of a results folder that `report` can make again. */
const REPORT_FILES = [...Object.values(TABLE_FILES), ...FIGURE_FILES];

export interface FolderOptions {
  /** Discards the results that the folder holds. */
  overwrite?: boolean;
  /** False skips the charts and the page. */
  report?: boolean;
  onWarning?(message: string): void;
}

/** A results folder, and the experiment that it is to hold. */
export interface Destination extends FolderOptions {
  folder: string;
  manifest: Manifest;
  plan: Plan;
  tables: Tables;
}

/** A locked folder, ready for more results. Each write throws if the lock has been lost. */
export interface OpenFolder {
  readonly solved: ReadonlyMap<string, InstanceRecord>;
  addInstances(records: readonly InstanceRecord[]): void;
  /** Lines of runs.jsonl, without their line ends. */
  addRuns(lines: readonly string[]): void;
  noteNodeVersion(version: string | undefined): void;
}

/** The runs of a folder that an experiment can go on from. */
interface Kept {
  runs: Journal<Run>;
  formerAlgorithms: Algorithm[];
  /** Stored runs that are no part of the experiment now. */
  leftOut: number;
}

/**
 * Ticks off a folder's runs in the plan, and changes no file. It refuses a change that would invalidate a stored
 * run, and gives nothing where there is nothing to keep.
 */
export async function inspectFolder(
  { folder, manifest, plan, overwrite }: Destination,
  noteNodeVersion?: OpenFolder['noteNodeVersion'],
): Promise<Kept | undefined> {
  const hasManifest = await holdsManifest(folder);
  if (overwrite) return undefined;
  if (!hasManifest) {
    const stray = [...STORE_FILES, ...REPORT_FILES].find((name) => existsSync(join(folder, name)));
    if (stray) throw new InputError(`${folder} holds ${stray} but no ${MANIFEST_FILE}. ${WAYS_OUT}`);
    return undefined;
  }
  const before = await readManifest(folder);
  const runs = runJournal(folder, before);
  const namesWithRuns = new Set<string>();
  let count = 0;
  let leftOut = 0;
  for await (const run of runs.entries()) {
    namesWithRuns.add(run.algorithm);
    count++;
    if (plan.tick(run)) noteNodeVersion?.(run.timing.node);
    else leftOut++;
  }
  const { algorithms } = manifest.experiment;
  const withRuns = [...before.experiment.algorithms, ...before.formerAlgorithms].filter(({ name }) =>
    namesWithRuns.has(name),
  );
  const changes = [...sharedDifferences(before, manifest), ...algorithmDifferences(withRuns, algorithms)];
  if (changes.length > 0) {
    if (count === 0) return undefined;
    const stored = plural(count, 'run');
    throw new InputError(
      `${folder} holds ${stored} made with other settings:\n${indentedList(changes)}\n${WAYS_OUT}`,
    );
  }
  const names = new Set(algorithms.map(({ name }) => name));
  return { runs, formerAlgorithms: withRuns.filter(({ name }) => !names.has(name)), leftOut };
}

async function openFolder(destination: Destination, checkLock: () => void): Promise<OpenFolder> {
  const { folder, manifest, plan, tables, overwrite, onWarning } = destination;
  const noteNodeVersion = watchNodeVersions(onWarning);
  const kept = await inspectFolder(destination, noteNodeVersion);
  checkLock();
  // Scores hold whatever the settings, and were dear.
  if (overwrite) await removeFiles(folder, [SCORES_FILE]);
  if (!kept) {
    await removeFiles(folder, [...REPORT_FILES, ...STORE_FILES]);
    await removeTables(folder);
  }
  const { runs = runJournal(folder, manifest), formerAlgorithms = [], leftOut = 0 } = kept ?? {};
  const instances = instanceJournal(folder);
  const solved = await recordsById(instances);
  // A report of fewer runs must not pass for the report of these.
  if (plan.done < plan.total) await removeFiles(folder, REPORT_FILES);
  await writeTables(folder, tables);
  await writeManifest(folder, { ...manifest, formerAlgorithms });
  instances.mend();
  runs.mend();
  if (leftOut > 0) {
    const some = plural(leftOut, 'stored run');
    onWarning?.(`The summary leaves out ${some} that this config does not ask for. None is deleted.`);
  }
  return {
    solved,
    noteNodeVersion,
    addInstances(records) {
      checkLock();
      instances.append(records.map((record) => JSON.stringify(record)));
      for (const record of records) solved.set(record.instance.id, record);
    },
    addRuns(lines) {
      checkLock();
      runs.append(lines);
    },
  };
}

/** Locks a folder, lets `fill` add results to it, and writes the report of all that it then holds. */
export function fillFolder(
  destination: Destination,
  fill: (store: OpenFolder) => Promise<void>,
): Promise<Summary> {
  return withFolderLock(destination.folder, async (checkLock) => {
    await fill(await openFolder(destination, checkLock));
    return reportOn(destination.folder, destination);
  });
}

export async function reportOn(folder: string, { report = true }: FolderOptions): Promise<Summary> {
  const results = await openResults(folder);
  await checkSummaryFits(results);
  // Older charts would contradict the new tables.
  if (!report) await removeFiles(folder, FIGURE_FILES);
  return writeReport(results, folder, { figures: report });
}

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
