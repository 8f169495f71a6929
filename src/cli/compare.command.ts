import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { summarize } from '../analysis/summarize.js';
import { InputError } from '../errors.js';
import { openSources, sideBySide } from '../node/report/side-by-side.js';
import { checkOutFile, TABLE_FILES, writeReport } from '../node/report/write-report.js';
import { RUNS_FILE } from '../node/store/files.js';
import { PAGE_FILE } from '../report/charts/catalogue.js';
import { summaryText } from '../report/tables/summary-text.js';
import { defineCommand } from './command.js';
import { textFlag } from './flags/flags.js';
import { openInBrowser, print, printJson, warn } from './output/output.js';
import { FOLDER_FLAGS, SOURCE_FLAGS } from './output/show-results.js';

async function checkOut(out: string, sources: string[]): Promise<void> {
  if (existsSync(join(out, RUNS_FILE))) {
    throw new InputError(`${out} holds an experiment, whose report this would replace. Use another --out.`);
  }
  if (existsSync(out) && !statSync(out).isDirectory())
    throw new InputError(`--out must be a folder, and ${out} is a file.`);
  for (const name of Object.values(TABLE_FILES)) await checkOutFile(join(out, name), sources);
}

export default defineCommand({
  flags: {
    ...SOURCE_FLAGS,
    baseline: textFlag('Compare each algorithm with this one, not every pair'),
    out: textFlag('A folder for the summary, charts and page'),
    details: FOLDER_FLAGS.details,
    open: { ...FOLDER_FLAGS.open, needs: ['out'] },
  },
  examples: [
    'compare results/before results/after',
    'compare results/parity deap.csv',
    'compare results/before results/after --baseline before/tree --out results/both',
  ],
  async handler({ folders, baseline, out, decimal, details, open, json }) {
    if (out) await checkOut(out, folders);
    const { results, outcomes } = await sideBySide(await openSources(folders, warn, decimal), baseline);
    const summary = out
      ? await writeReport(results, out, { figures: true, outcomes })
      : summarize(results, outcomes);
    if (json) {
      for (const note of outcomes.notes) warn(note);
      printJson(summary);
    } else {
      print(summaryText(summary, results, { details }));
      if (out) print(`\nPage: ${join(out, PAGE_FILE)}`);
    }
    if (out && open) await openInBrowser(join(out, PAGE_FILE));
  },
});
