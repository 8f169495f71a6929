import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { InputError, messageOf } from '../../errors.js';
import { builtFile } from '../built-file.js';

const LOCK_FILE = '.lock';

/** Throws if the lock has been lost, as it is by a process that stays suspended while another starts. */
export type CheckLock = () => void;

function ownerOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/** The lock is the first file written, so it meets a folder that is read-only or full. */
function unwritable(folder: string, error: NodeJS.ErrnoException): never {
  throw new (error.code === 'ENOSPC' ? Error : InputError)(
    `Cannot write ${LOCK_FILE} in ${folder}: ${messageOf(error)}`,
  );
}

/** Makes a folder if need be, and keeps other processes from writing results there during `work`. */
export async function withFolderLock<Value>(
  folder: string,
  work: (checkLock: CheckLock) => Promise<Value>,
): Promise<Value> {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new InputError(`Cannot make the folder ${folder}: ${messageOf(error)}`);
  }
  const file = resolve(folder, LOCK_FILE);
  // The first release takes this for another machine's lock, and so watches its date too.
  const owner = `process ${process.pid} on ${hostname()} [${randomUUID()}]`;
  const isMine = (): boolean => ownerOf(file) === owner;
  const release = (): void => {
    if (isMine()) rmSync(file);
  };
  const keeper = new Worker(builtFile('lock.worker.js'), { workerData: { file, owner }, execArgv: [] });
  process.on('exit', release);
  try {
    const [isAcquired] = await once(keeper, 'message').catch((error) => unwritable(folder, error));
    if (!isAcquired) {
      const other = ownerOf(file).replace(/ [([].*/s, '') || 'process';
      throw new InputError(`${folder} is locked: it is in use by another ${other}.`);
    }
    return await work(() => {
      if (isMine()) return;
      throw new Error(
        `Another process took over ${folder}, or its ${LOCK_FILE} was deleted, so this one stops.`,
      );
    });
  } finally {
    process.off('exit', release);
    await keeper.terminate();
    release();
  }
}
