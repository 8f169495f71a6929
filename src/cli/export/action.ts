import { pipeline } from 'node:stream/promises';
import { InputError } from '../../errors.js';
import { saveFile } from '../../node/save-file.js';
import { openResults } from '../../node/store/results.js';
import { csvChunks } from '../../report/tables/csv.js';
import { IOHANALYZER_HEADER, iohanalyzerRows } from '../../report/tables/iohanalyzer.js';
import { checkOutFile } from '../flags/out-file.js';
import { print, printJson } from '../output/output.js';

export async function exportResults({
  folder,
  out,
  json,
}: {
  folder: string;
  out?: string;
  json?: boolean;
}): Promise<void> {
  if (json && !out) throw new InputError('The export is CSV, so --json needs --out, the file for it.');
  if (out) checkOutFile(out, folder);
  const chunks = csvChunks(IOHANALYZER_HEADER, await iohanalyzerRows(await openResults(folder)));
  if (!out) return pipeline(chunks, process.stdout, { end: false });
  await saveFile(out, chunks);
  if (json) printJson({ file: out });
  else print(`Wrote ${out}`);
}
