import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { InputError, messageOf } from '../errors.js';
import type { InputFile } from '../tables/file.js';

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file.',
  EISDIR: 'this is a folder, not a file.',
  EACCES: 'there is no permission to read it.',
};

async function* bytesOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === '-' ? process.stdin : createReadStream(path);
  } catch (error) {
    throw new InputError(FILE_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error));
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
