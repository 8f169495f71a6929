import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { InferredOptionTypes } from 'yargs';
import type { Summary } from '../../analysis/summary.js';
import { InputError } from '../../errors.js';
import { openResults } from '../../node/store/results.js';
import { chartFile, PAGE_FILE } from '../../report/charts/catalogue.js';
import { summaryText } from '../../report/tables/summary-text.js';
import type { GlobalFlags } from '../command.js';
import { openInBrowser, print, printJson } from './output.js';

/** What `compare`, `plot` and `export` read. */
export const SOURCES = {
  type: 'string',
  array: true,
  demandOption: true,
  describe: "Results folders, and any tables of other frameworks' runs",
} as const;

/** The flags of the commands that write a results folder. */
export const FOLDER_FLAGS = {
  overwrite: { type: 'boolean', describe: 'Discard the results that the folder holds' },
  report: {
    type: 'boolean',
    default: true,
    describe: 'Draw the charts and the page; --no-report skips them',
  },
  details: { type: 'boolean', describe: 'Also print every comparison, and a row for each instance' },
  open: { type: 'boolean', describe: 'Open the page in a browser' },
} as const;

type FolderFlags = Partial<InferredOptionTypes<typeof FOLDER_FLAGS> & GlobalFlags>;

export function checkFolderFlags({ open, report }: FolderFlags): void {
  if (open && !report) throw new InputError('--open needs the page, which --no-report skips.');
}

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
