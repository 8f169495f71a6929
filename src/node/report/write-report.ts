import { join } from 'node:path';
import { type Outcomes, readOutcomes } from '../../analysis/outcomes.js';
import { summarize } from '../../analysis/summarize.js';
import type { Summary } from '../../analysis/summary.js';
import { InputError } from '../../errors.js';
import type { Results } from '../../experiment/records.js';
import { presenterOf } from '../../problems/kinds.js';
import { PAGE_FILE } from '../../report/charts/catalogue.js';
import { csvChunks } from '../../report/tables/csv.js';
import { runRows, summaryJson, summaryRows } from '../../report/tables/summary-files.js';
import { SCORES_FILE, STORE_FILES } from '../store/files.js';
import { isSameFile, saveFile } from '../user-files.js';

export const TABLE_FILES = { json: 'summary.json', summary: 'summary.csv', runs: 'runs.csv' };

/**
 * Builds the summary and the tables from the stored runs, and with `figures` the charts and the page.
 * `outcomes` are those of the runs, where the caller has them already.
 */
export async function writeReport(
  results: Results,
  folder: string,
  { figures, outcomes: given }: { figures: boolean; outcomes?: Outcomes },
): Promise<Summary> {
  const outcomes = given ?? (await readOutcomes(results));
  const presenter = presenterOf(results.experiment.problem);
  const summary = summarize(results, outcomes);
  await saveFile(join(folder, TABLE_FILES.json), summaryJson(summary));
  await saveFile(join(folder, TABLE_FILES.summary), csvChunks(summaryRows(summary)));
  await saveFile(join(folder, TABLE_FILES.runs), csvChunks(runRows(outcomes, presenter)));
  if (figures) await (await import('./figures.js')).writeFigures(results, summary, folder);
  return summary;
}

/** Keeps `--out` from replacing a part of the results, or a table of runs, that a command reads. */
export async function checkOutFile(out: string, sources: string[]): Promise<void> {
  const own = ['', ...STORE_FILES, SCORES_FILE, ...Object.values(TABLE_FILES), PAGE_FILE];
  for (const path of sources.flatMap((source) => own.map((name) => join(source, name)))) {
    if (await isSameFile(out, path))
      throw new InputError(`${out} belongs to the results. Use another --out.`);
  }
}
