import { pipeline } from 'node:stream/promises';
import { summarize } from '../analysis/summarize.js';
import { InputError } from '../errors.js';
import { openSources, resultsOf, type Source, sideBySide } from '../node/report/side-by-side.js';
import { checkOutFile } from '../node/report/write-report.js';
import { saveFile } from '../node/user-files.js';
import { presenterOf } from '../problems/kinds.js';
import { csvChunks } from '../report/tables/csv.js';
import { iohanalyzerRows } from '../report/tables/iohanalyzer.js';
import { latexText, markdownText, paperTables } from '../report/tables/paper.js';
import { defineCommand } from './command.js';
import { choiceFlag, required, switchFlag, textFlag } from './flags/flags.js';
import { print, printJson, warn } from './output/output.js';
import { SOURCE_FLAGS } from './output/show-results.js';

const PAPER_FORMATS = { markdown: markdownText, latex: latexText };

async function chunksOf(
  sources: Source[],
  format: keyof typeof PAPER_FORMATS | 'iohanalyzer',
  baseline?: string,
  details?: boolean,
): Promise<Iterable<string>> {
  if (format === 'iohanalyzer') return csvChunks(await iohanalyzerRows(await resultsOf(sources)));
  const { results, outcomes } = await sideBySide(sources, baseline);
  if (sources.length === 1) results.experiment.name = sources[0].results.experiment.name;
  const tables = paperTables(summarize(results, outcomes), presenterOf(results.experiment.problem), details);
  return [PAPER_FORMATS[format](tables)];
}

export default defineCommand({
  flags: {
    ...SOURCE_FLAGS,
    format: required(choiceFlag('The format', ['markdown', 'latex', 'iohanalyzer'])),
    out: textFlag('The file to write (default standard output)'),
    baseline: textFlag('Compare each algorithm with this one'),
    details: switchFlag('Give a table every column of the summary'),
  },
  examples: [
    'export results/experiment --format latex --out tables.tex',
    'export results/experiment --format iohanalyzer --out experiment.csv',
  ],
  async handler({ folders, format, out, details, baseline, decimal, json }) {
    if (json && !out) throw new InputError('The export is not JSON, so --json needs --out, the file for it.');
    if (out) await checkOutFile(out, folders);
    const sources = await openSources(folders, warn, decimal);
    const chunks = await chunksOf(sources, format, baseline, details);
    if (!out) return pipeline(chunks, process.stdout, { end: false });
    await saveFile(out, chunks);
    if (json) printJson({ file: out });
    else print(`Wrote ${out}`);
  },
});
