import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Results } from '../experiment/records.js';
import { readOutcomes } from '../experiment/summary/outcomes.js';
import { summarize } from '../experiment/summary/summarize.js';
import type { Summary } from '../experiment/summary/summary.js';
import { presenterOf } from '../problems/kinds.js';
import { runsCsv, summaryCsv } from './tables/flat-tables.js';
import { summaryJson } from './tables/summary-json.js';

export const TABLE_FILES = { json: 'summary.json', summary: 'summary.csv', runs: 'runs.csv' };

async function writeTables(results: Results, folder: string): Promise<Summary> {
  const outcomes = await readOutcomes(results);
  const summary = summarize(results, outcomes);
  await writeFile(join(folder, TABLE_FILES.json), summaryJson(summary));
  await writeFile(join(folder, TABLE_FILES.summary), summaryCsv(summary));
  await writeFile(join(folder, TABLE_FILES.runs), runsCsv(outcomes, presenterOf(results.experiment.problem)));
  return summary;
}

/** Builds the summary and the tables from the stored runs, and with `figures` the charts and the page. */
export async function writeReport(
  results: Results,
  folder: string,
  { figures }: { figures: boolean },
): Promise<Summary> {
  const summary = await writeTables(results, folder);
  if (figures) {
    const { writeFigures } = await import('./figures.js');
    await writeFigures(results, summary, folder);
  }
  return summary;
}
