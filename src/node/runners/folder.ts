import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Summary } from '../../analysis/summary/summary.js';
import type { Plan } from '../../experiment/plan.js';
import { plural } from '../../format.js';
import type { Tables } from '../../problems/data-tables.js';
import { FIGURE_FILES } from '../../report/charts/names.js';
import { TABLE_FILES, writeReport } from '../report/write-report.js';
import { checkManifestIsOurs, MANIFEST_FILE, removeFiles, STORE_FILES } from '../store/files.js';
import type { CheckLock } from '../store/lock.js';
import { type Manifest, writeManifest } from '../store/manifest.js';
import { openResults } from '../store/results.js';
import { checkNoStrayResults, nothingStored, readStored, type Stored } from '../store/resume.js';
import { removeTables, writeTables } from '../store/tables.js';
import { checkSummaryFits } from './summary-memory.js';

/** The files of a results folder that `report` can make again. */
const REPORT_FILES = [...Object.values(TABLE_FILES), ...FIGURE_FILES];

/** A results folder, and the experiment that it is to hold. */
export interface Destination {
  folder: string;
  manifest: Manifest;
  plan: Plan;
  tables: Tables;
}

export interface FolderOptions {
  /** Discards the results that the folder holds. */
  overwrite?: boolean;
  /** False skips the charts and the page. */
  report?: boolean;
  onWarning?(message: string): void;
}

/** What is to be kept of the folder, if anything. It changes no file. */
export async function inspectFolder(
  { folder, manifest, plan }: Destination,
  { overwrite }: FolderOptions,
): Promise<Stored | undefined> {
  await checkManifestIsOurs(folder);
  if (overwrite) return undefined;
  if (existsSync(join(folder, MANIFEST_FILE))) return readStored(folder, manifest, plan);
  checkNoStrayResults(folder, REPORT_FILES);
  return undefined;
}

/** Makes a locked folder ready for more runs. */
export async function openFolder(
  destination: Destination,
  checkLock: CheckLock,
  options: FolderOptions,
): Promise<Stored> {
  const { folder, manifest, plan } = destination;
  const kept = await inspectFolder(destination, options);
  checkLock();
  // A report of fewer runs must not pass for the report of these.
  if (!kept || plan.done < plan.total) await removeFiles(folder, REPORT_FILES);
  if (!kept) await removeFiles(folder, STORE_FILES);
  if (!kept) await removeTables(folder);
  await writeTables(folder, destination.tables);
  const stored = kept ?? nothingStored(folder, manifest);
  await writeManifest(folder, stored.manifest);
  stored.instances.mend();
  stored.runs.mend();
  if (stored.leftOut > 0) {
    const runs = plural(stored.leftOut, 'stored run');
    options.onWarning?.(`The summary leaves out ${runs} that this config does not ask for. None is deleted.`);
  }
  return stored;
}

export async function reportOn(folder: string, { report = true }: FolderOptions): Promise<Summary> {
  const results = await openResults(folder);
  await checkSummaryFits(results);
  // Older charts would contradict the new tables.
  if (!report) await removeFiles(folder, FIGURE_FILES);
  return writeReport(results, folder, { figures: report });
}
