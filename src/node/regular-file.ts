import { stat } from 'node:fs/promises';

/** The size of a file that is safe to read whole. Otherwise it throws the cause alone, in plain words. */
export async function sizeOfRegularFile(path: string): Promise<number> {
  const stats = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' || error.code === 'ENOTDIR' ? new Error('no such file') : error;
  });
  if (stats.isDirectory()) throw new Error('it is a folder');
  if (!stats.isFile()) throw new Error('it is not a regular file');
  return stats.size;
}
