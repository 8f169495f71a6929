import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Summary } from '../../analysis/summary.js';
import { openResults } from '../../node/store/results.js';
import { chartFile, PAGE_FILE } from '../../report/charts/catalogue.js';
import { summaryText } from '../../report/tables/summary-text.js';
import type { ValuesOf } from '../command.js';
import { decimalFlag, switchFlag, words } from '../flags/flags.js';
import { openInBrowser, print, printJson } from './output.js';

/** What `compare`, `plot` and `export` read. */
export const SOURCE_FLAGS = {
  folders: words("Results folders, and any tables of other frameworks' runs"),
  decimal: decimalFlag,
};

/** The flags of the commands that write a results folder. */
export const FOLDER_FLAGS = {
  overwrite: switchFlag('Discard the results that the folder holds'),
  report: { ...switchFlag('Draw the charts and the page; --no-report skips them'), default: true },
  details: switchFlag('Also print every comparison, and a row for each instance'),
  open: { ...switchFlag('Open the page in a browser'), needs: ['report'] },
};

type FolderFlags = Partial<ValuesOf<typeof FOLDER_FLAGS>>;

/** Prints the summary of a results folder, and where its files are. */
export async function showResults(folder: string, summary: Summary, flags: FolderFlags): Promise<void> {
  if (flags.json) {
    printJson(summary);
  } else {
    print(summaryText(summary, await openResults(folder), flags));
    print(`\nResults: ${folder}`);
    if (flags.report) {
      const plot = join(folder, chartFile('convergence'));
      if (existsSync(plot)) print(`Plot:    ${plot}`);
      print(`Page:    ${join(folder, PAGE_FILE)}`);
    }
  }
  if (flags.open) await openInBrowser(join(folder, PAGE_FILE));
}
