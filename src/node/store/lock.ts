import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { InputError, messageOf } from '../../errors.js';
import { builtFile } from '../built-file.js';
import { makeFolder } from '../user-files.js';

const LOCK = '.lock';

/** One process's bid for a folder. */
export interface Claim {
  lockPath: string;
  /** Whoever gets the lock names itself here, so that a former owner finds out before its next write. */
  ownerFile: string;
  owner: string;
}

function ownerOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

export function holds({ ownerFile, owner }: Claim): boolean {
  return ownerOf(ownerFile) === owner;
}

/** The lock is the first file written, so it meets a folder that is read-only or full. */
function unwritable(folder: string, error: NodeJS.ErrnoException): never {
  throw new (error.code === 'ENOSPC' ? Error : InputError)(
    `Cannot write ${LOCK} in ${folder}: ${messageOf(error)}`,
  );
}

/**
 * Makes a folder if need be, and keeps other processes from writing results there during `work`. `checkLock` throws
 * if the lock has been lost, as it is by a process that stays suspended while another starts.
 */
export async function withFolderLock<Value>(
  folder: string,
  work: (checkLock: () => void) => Promise<Value>,
): Promise<Value> {
  await makeFolder(folder);
  const lockPath = resolve(folder, LOCK);
  const owner = `process ${process.pid} on ${hostname()} [${randomUUID()}]`;
  const claim: Claim = { lockPath, ownerFile: `${lockPath}-owner`, owner };
  const release = (): void => {
    if (!holds(claim)) return;
    for (const path of [claim.ownerFile, lockPath]) rmSync(path, { recursive: true, force: true });
  };
  const keeper = new Worker(builtFile('lock.worker.js'), { workerData: claim, execArgv: [] });
  process.on('exit', release);
  try {
    const [isAcquired] = await once(keeper, 'message').catch((error) => unwritable(folder, error));
    if (!isAcquired) {
      const other = ownerOf(claim.ownerFile).replace(/ \[.*/s, '') || 'process';
      throw new InputError(`${folder} is locked: it is in use by another ${other}.`);
    }
    return await work(() => {
      if (!holds(claim)) throw new Error(`Another process took over ${folder}, so this one stops.`);
    });
  } finally {
    process.off('exit', release);
    await keeper.terminate();
    release();
  }
}
