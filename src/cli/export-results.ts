import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../errors.js';
import { STORE_FILES } from '../experiment/store/files.js';
import { openResults } from '../experiment/store/results.js';
import { saveFile } from '../report/save-file.js';
import { csvChunks } from '../report/tables/csv.js';
import { IOHANALYZER_HEADER, iohanalyzerRows } from '../report/tables/iohanalyzer.js';
import { print, printJson } from './output.js';

function checkOut(out: string, folder: string): void {
  if (STORE_FILES.some((name) => resolve(out) === resolve(join(folder, name)))) {
    throw new InputError(`${out} holds the results themselves. Use another --out.`);
  }
  if (existsSync(out) && statSync(out).isDirectory())
    throw new InputError(`--out must be a file, and ${out} is a folder.`);
}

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
  if (out) checkOut(out, folder);
  const chunks = csvChunks(IOHANALYZER_HEADER, await iohanalyzerRows(await openResults(folder)));
  if (!out) return pipeline(chunks, process.stdout, { end: false });
  await saveFile(out, chunks);
  if (json) printJson({ file: out });
  else print(`Wrote ${out}`);
}
