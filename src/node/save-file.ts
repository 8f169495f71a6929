import { lstat, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../errors.js';

const FILE_FOR_FOLDER = 'a file stands where a folder should.';
/** The faults that lie in the path given, and not in the machine. */
const BAD_PATHS: Record<string, string> = {
  EISDIR: 'it is a folder.',
  EEXIST: FILE_FOR_FOLDER,
  ENOTDIR: FILE_FOR_FOLDER,
  ENAMETOOLONG: 'the name is too long.',
};

/** Writes a file, and any folder above it that is missing. */
export async function saveFile(path: string, content: string | Buffer | Iterable<string>): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  } catch (error) {
    const fault = BAD_PATHS[(error as NodeJS.ErrnoException).code ?? ''];
    if (fault) throw new InputError(`Cannot write ${path}: ${fault}`);
    throw new Error(`Cannot write ${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** Tries a path before the work whose result goes there. An earlier file stays until the new one is written. */
export async function checkWritable(path: string): Promise<void> {
  const found = await lstat(path).catch(() => undefined);
  if (found && !found.isDirectory()) return;
  await saveFile(path, '');
  await rm(path);
}
