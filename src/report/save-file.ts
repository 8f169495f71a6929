import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf } from '../errors.js';

/** Writes a file, and any folder above it that is missing. */
export async function saveFile(path: string, content: string | Buffer | Iterable<string>): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  } catch (error) {
    throw new Error(`Cannot write ${path}: ${messageOf(error)}`, { cause: error });
  }
}
