import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../errors.js';
import { isRecord } from '../../type-guards.js';

export const MANIFEST_FILE = 'experiment.json';
export const INSTANCES_FILE = 'instances.jsonl';
export const RUNS_FILE = 'runs.jsonl';
/** The manifest is last, so that a removal cut short leaves no runs that nothing describes. */
export const STORE_FILES = [RUNS_FILE, INSTANCES_FILE, MANIFEST_FILE];

const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

/** `results/NAME`, with the name made one harmless part of a path on any system. */
export function defaultFolder(name: string, suffix = ''): string {
  const short = [...name].slice(0, 56).join('');
  const safe = short.replace(/[\p{Cc}/\\:*?"<>|]|^\.+|[. ]+$/gu, '_') + suffix;
  // The first release made such folders where the system allows them, and they must still be found.
  const isUsable = !WINDOWS_DEVICE.test(safe) || existsSync(join('results', safe, MANIFEST_FILE));
  return join('results', isUsable ? safe : `_${safe}`);
}

/** A user's own config may well be called experiment.json. Nothing may replace that. */
export async function checkManifestIsOurs(folder: string): Promise<void> {
  const file = join(folder, MANIFEST_FILE);
  if (!existsSync(file)) return;
  const json = await readFile(file, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (isRecord(json) ? 'formatVersion' in json : existsSync(join(folder, RUNS_FILE))) return;
  throw new InputError(`${file} was not written by run, and results would replace it. Use another --out.`);
}

export async function removeFiles(folder: string, names: readonly string[]): Promise<void> {
  for (const name of names) await rm(join(folder, name), { force: true });
}
