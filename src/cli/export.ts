import { pipeline } from 'node:stream/promises';
import { readOutcomes } from '../analysis/outcomes.js';
import { summarize } from '../analysis/summarize.js';
import { InputError } from '../errors.js';
import type { Results } from '../experiment/records.js';
import { checkOutFile } from '../node/report/write-report.js';
import { checkSummaryFits } from '../node/runners/folder.js';
import { openResults } from '../node/store/results.js';
import { saveFile } from '../node/user-files.js';
import { presenterOf } from '../problems/kinds.js';
import { csvChunks } from '../report/tables/csv.js';
import { iohanalyzerRows } from '../report/tables/iohanalyzer.js';
import { latexText, markdownText, paperTables } from '../report/tables/paper.js';
import { defineCommand } from './command.js';
import { choiceFlag, textFlag } from './flags/flags.js';
import { print, printJson } from './output/output.js';

const PAPER_FORMATS = { markdown: markdownText, latex: latexText };

async function chunksOf(
  results: Results,
  format: keyof typeof PAPER_FORMATS | 'iohanalyzer',
  details?: boolean,
): Promise<Iterable<string>> {
  if (format === 'iohanalyzer') return csvChunks(await iohanalyzerRows(results));
  await checkSummaryFits(results);
  const summary = summarize(results, await readOutcomes(results));
  return [PAPER_FORMATS[format](paperTables(summary, presenterOf(results.experiment.problem), details))];
}

export default defineCommand({
  builder: (yargs) =>
    yargs
      .positional('folder', { type: 'string', demandOption: true, describe: 'A results folder' })
      .options({
        format: {
          ...choiceFlag('format', 'The format', ['markdown', 'latex', 'iohanalyzer']),
          demandOption: true,
        },
        out: textFlag('out', 'The file to write (default standard output)'),
        details: { type: 'boolean', describe: 'Give a table every column of the summary' },
      })
      .example('$0 export results/experiment --format latex --out tables.tex', '')
      .example('$0 export results/experiment --format iohanalyzer --out experiment.csv', ''),
  async handler({ folder, format, out, details, json }) {
    if (json && !out) throw new InputError('The export is not JSON, so --json needs --out, the file for it.');
    if (out) await checkOutFile(out, folder);
    const chunks = await chunksOf(await openResults(folder), format, details);
    if (!out) return pipeline(chunks, process.stdout, { end: false });
    await saveFile(out, chunks);
    if (json) printJson({ file: out });
    else print(`Wrote ${out}`);
  },
});
