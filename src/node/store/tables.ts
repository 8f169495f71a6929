import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '../../errors.js';
import {
  digestOfTable,
  isDigest,
  TABLE_EXTENSION,
  TABLE_FOLDER,
  type Tables,
  tablePathOf,
  tablesNamedBy,
} from '../../problems/data-tables.js';
import type { Instance } from '../../problems/problem.js';
import { removeFiles } from './files.js';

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
    await mkdir(join(folder, TABLE_FOLDER), { recursive: true });
    await writeFileAtomic(
      join(folder, tablePathOf(digest)),
      Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
    );
  }
}

/** Only files that are named as tables are: the folder may hold a user's own. */
export async function removeTables(folder: string): Promise<void> {
  const names = await readdir(join(folder, TABLE_FOLDER)).catch(() => []);
  const digests = names.map((name) =>
    name.endsWith(TABLE_EXTENSION) ? name.slice(0, -TABLE_EXTENSION.length) : '',
  );
  await removeFiles(folder, digests.filter(isDigest).map(tablePathOf));
}
