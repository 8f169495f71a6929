import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Summary } from '../../analysis/summary/summary.js';
import { openResults } from '../../node/store/results.js';
import { chartFile, PAGE_FILE } from '../../report/charts/names.js';
import { summaryText } from '../../report/tables/summary-text.js';
import type { FolderFlags } from '../flags/folder-flags.js';
import { openPage } from './open-page.js';
import { print, printJson } from './output.js';

/** Prints the summary of a results folder, and where its files are. */
export async function showResults(folder: string, summary: Summary, flags: FolderFlags): Promise<void> {
  if (flags.json) {
    printJson(summary);
  } else {
    print(summaryText(summary, await openResults(folder), flags));
    print(`\nResults: ${folder}`);
    if (flags.report) {
      const plot = join(folder, chartFile('convergence', 0));
      if (existsSync(plot)) print(`Plot:    ${plot}`);
      print(`Page:    ${join(folder, PAGE_FILE)}`);
    }
  }
  if (flags.open) await openPage(folder);
}
