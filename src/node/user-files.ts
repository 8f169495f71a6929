import { createReadStream, fstatSync, type Stats } from 'node:fs';
import { access, constants, mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { InputError, messageOf } from '../errors.js';
import type { InputFile } from '../tables/file.js';

const READ_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file.',
  EISDIR: 'this is a folder, not a file.',
  EACCES: 'there is no permission to read it.',
};

const FILE_FOR_FOLDER = 'a file stands where a folder should.';
/** The faults that lie in the path given, and not in the machine. */
const BAD_PATHS: Record<string, string> = {
  EISDIR: 'it is a folder.',
  EEXIST: FILE_FOR_FOLDER,
  ENOTDIR: FILE_FOR_FOLDER,
  ENAMETOOLONG: 'the name is too long.',
};

const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? '';

/** What a path leads to, through any links. */
export const statOf = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

/** A workbook is read whole, which takes about 40 times its size in memory. */
const MAX_WORKBOOK_MEGABYTES = 20;

/** A workbook's first sheet as CSV, so that it meets the same reader as any other table. */
async function* sheetBytesOf(path: string): AsyncGenerator<Uint8Array> {
  if ((await stat(path)).size > MAX_WORKBOOK_MEGABYTES * 2 ** 20) {
    throw new Error(
      `a workbook may have ${MAX_WORKBOOK_MEGABYTES} MB at most. Save the sheet as "CSV UTF-8".`,
    );
  }
  const [{ readSheet }, { default: Papa }] = await Promise.all([
    import('read-excel-file/node'),
    import('papaparse'),
  ]);
  const rows = await readSheet(path, { trim: false }).catch((error) => {
    throw codeOf(error) in READ_FAULTS
      ? error
      : new Error('this is no workbook, or it is damaged or has too many rows. Save it as "CSV UTF-8".');
  });
  // A date with no time of day comes as midnight.
  const textOf = (cell: unknown): unknown =>
    cell instanceof Date ? cell.toISOString().replace('T00:00:00.000Z', '') : cell;
  for (const row of rows) yield Buffer.from(`${Papa.unparse([row.map(textOf)])}\n`);
}

async function* bytesOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    if (path === '-') yield* process.stdin;
    else yield* /\.xlsx$/i.test(path) ? sheetBytesOf(path) : createReadStream(path);
  } catch (error) {
    throw new InputError(READ_FAULTS[codeOf(error)] ?? messageOf(error));
  }
}

/** A file on disk, or standard input for `-`. It is opened when it is first read. */
export function inputFile(path: string): InputFile {
  return { name: path === '-' ? 'Standard input' : path, bytes: bytesOf(path) };
}

/** The size of a file that is safe to read whole. Otherwise it throws the cause alone, in plain words. */
export async function sizeOfRegularFile(path: string): Promise<number> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' || error.code === 'ENOTDIR' ? new Error('no such file') : error;
  });
  if (stats.isDirectory()) throw new Error('it is a folder');
  if (!stats.isFile()) throw new Error('it is not a regular file');
  return stats.size;
}

export async function makeFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((error) => {
    throw new InputError(`Cannot make the folder ${folder}: ${messageOf(error)}`);
  });
}

/** Writes a file whole or not at all, and makes any folder above it that is missing. */
export async function saveFile(path: string, content: string | Uint8Array | Iterable<string>): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    const found = await statOf(path);
    // A device or a pipe must be written to, and never replaced.
    if (found && !found.isFile()) return await writeFile(path, content);
    // A rename would pass over the protection of a read-only file.
    if (found) await access(path, constants.W_OK);
    const { default: writeFileAtomic } = await import('write-file-atomic');
    // Given the content, the library writes once, and takes the short write of a full disk for a whole one.
    await writeFileAtomic(path, '', { tmpfileCreated: (temporary) => writeFile(temporary, content) });
  } catch (error) {
    const fault = BAD_PATHS[codeOf(error)];
    if (fault) throw new InputError(`Cannot write ${path}: ${fault}`);
    throw new Error(`Cannot write ${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** Whether two paths lead to one file, by name or through links. The second may be `-`, for standard input. */
export async function isSameFile(path: string, other: string): Promise<boolean> {
  const [one, two] = [await statOf(path), other === '-' ? fstatSync(0) : await statOf(other)];
  if (!one || !two) return resolve(path) === resolve(other);
  return one.isFile() && one.dev === two.dev && one.ino === two.ino;
}

/** Tries a path before the work whose result goes there, and refuses one that leads to a file to be `kept`. */
export async function checkWritable(path: string, kept: (string | undefined)[]): Promise<void> {
  for (const other of kept) {
    if (other !== undefined && (await isSameFile(path, other))) {
      const name = other === '-' ? 'The file on standard input' : other;
      throw new InputError(`${name} would be overwritten. Name another file than ${path}.`);
    }
  }
  const found = await statOf(path);
  if (found && !found.isDirectory()) return;
  await saveFile(path, '');
  await rm(path);
}

/** Indented, but with a list of numbers or a short object, such as a puzzle, on one line. */
export function readableJson(value: unknown): string {
  const text = JSON.stringify(value, null, 2)
    .replace(/\[\n[\s\d,.-]+\]/g, (list) => list.replace(/\s/g, '').replaceAll(',', ', '))
    .replace(/\{\n[^{}]{0,110}\}/g, (object) => object.replace(/\n */g, ' '));
  return `${text}\n`;
}
