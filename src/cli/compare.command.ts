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
import { decimalFlag, textFlag } from './flags/flags.js';
import { openInBrowser, print, printJson, warn } from './output/output.js';
import { FOLDER_FLAGS, SOURCES } from './output/show-results.js';

async function checkOut(out: string, sources: string[]): Promise<void> {
  if (existsSync(join(out, RUNS_FILE))) {
    throw new InputError(`${out} holds an experiment, whose report this would replace. Use another --out.`);
  }
  if (existsSync(out) && !statSync(out).isDirectory())
    throw new InputError(`--out must be a folder, and ${out} is a file.`);
  for (const name of Object.values(TABLE_FILES)) await checkOutFile(join(out, name), sources);
}

export default defineCommand({
  builder: (yargs) =>
    yargs
      .positional('folders', SOURCES)
      .options({
        baseline: textFlag('baseline', 'Compare each algorithm with this one, not every pair'),
        out: textFlag('out', 'A folder for the summary, charts and page'),
        decimal: decimalFlag,
        details: FOLDER_FLAGS.details,
        open: FOLDER_FLAGS.open,
      })
      .example('$0 compare results/before results/after', '')
      .example('$0 compare results/parity deap.csv', '')
      .example('$0 compare results/before results/after --baseline before/tree --out results/both', ''),
  async handler({ folders, baseline, out, decimal, details, open, json }) {
    if (open && !out) throw new InputError('--open needs --out, the folder for the page.');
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
