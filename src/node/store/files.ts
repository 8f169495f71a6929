import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError } from '../../errors.js';
import {
  digestOfTable,
  isDigest,
  TABLE_EXTENSION,
  TABLE_FOLDER,
  type Tables,
  tablePathOf,
  tablesNamedBy,
} from '../../problems/digests.js';
import type { Instance } from '../../problems/problem.js';
import { isRecord } from '../../type-guards.js';
import { saveFile } from '../user-files.js';

export const MANIFEST_FILE = 'experiment.json';
export const INSTANCES_FILE = 'instances.jsonl';
export const RUNS_FILE = 'runs.jsonl';
export const SCORES_FILE = 'scores.jsonl';
/** The manifest is last, so that a removal cut short leaves no runs that nothing describes. */
export const STORE_FILES = [RUNS_FILE, INSTANCES_FILE, MANIFEST_FILE];

const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

/** `results/NAME`, with the name made one harmless part of a path on any system. */
export function defaultFolder(name: string, suffix = ''): string {
  const short = [...name].slice(0, 56).join('');
  const safe = short.replace(/[\p{Cc}/\\:*?"<>|]|^\.+|[. ]+$/gu, '_') + suffix;
  return join('results', WINDOWS_DEVICE.test(safe) ? `_${safe}` : safe);
}

/** It throws for a user's own config that is called experiment.json, since nothing may replace that. */
export async function holdsManifest(folder: string): Promise<boolean> {
  const file = join(folder, MANIFEST_FILE);
  if (!existsSync(file)) return false;
  const json = await readFile(file, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (isRecord(json) ? 'formatVersion' in json : existsSync(join(folder, RUNS_FILE))) return true;
  throw new InputError(`${file} was not written by run, and results would replace it. Use another --out.`);
}

export async function removeFiles(folder: string, names: readonly string[]): Promise<void> {
  for (const name of names) await rm(join(folder, name), { force: true });
}

/** Nothing for a table that is missing or damaged. */
async function readTable(folder: string, digest: string): Promise<Uint8Array | undefined> {
  if (!isDigest(digest)) return undefined;
  const read = await readFile(join(folder, tablePathOf(digest))).catch(() => undefined);
  const bytes = read && new Uint8Array(read);
  return bytes && digestOfTable(bytes) === digest ? bytes : undefined;
}

/** The folder's own copies of these instances' tables. */
export async function readTables(folder: string, instances: readonly Instance[]): Promise<Tables> {
  const tables = new Map<string, Uint8Array>();
  for (const digest of tablesNamedBy(instances)) {
    const bytes = await readTable(folder, digest);
    if (!bytes) {
      throw new InputError(
        `${join(folder, tablePathOf(digest))} is missing or has changed, and it holds the rows that the runs were made on. "run" with the same config and data writes it again.`,
      );
    }
    tables.set(digest, bytes);
  }
  return tables;
}

export async function writeTables(folder: string, tables: Tables): Promise<void> {
  for (const [digest, bytes] of tables) {
    if (await readTable(folder, digest)) continue;
    await saveFile(join(folder, tablePathOf(digest)), bytes);
  }
}

/** Only files that are named as tables are: the folder may hold a user's own. */
export async function removeTables(folder: string): Promise<void> {
  const names = await readdir(join(folder, TABLE_FOLDER)).catch(() => []);
  const digests = names.map((name) => basename(name, TABLE_EXTENSION));
  await removeFiles(folder, digests.filter(isDigest).map(tablePathOf));
}
