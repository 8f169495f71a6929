// The lock is kept fresh from a thread, since summing up a large experiment blocks the main one for a long time.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { lock } from 'proper-lockfile';

const TOUCH_MS = 1000;
const STALE_MS = 5000;
const RETRY_MS = 200;
/** A lock that is dated in the future, by a clock that runs ahead, would be waited for until then. */
const PATIENCE_MS = 2 * STALE_MS;

const { file, owner } = workerData as { file: string; owner: string };

/** A file that names its owner, as the first release wrote it, where the library would make an empty folder. */
const asFile = {
  ...fs,
  mkdir: (path: string, done: fs.NoParamCallback) => fs.writeFile(path, owner, { flag: 'wx' }, done),
  rmdir: fs.unlink,
  rmdirSync: fs.unlinkSync,
};

/** Waits for a dead owner's lock to go stale, but gives up as soon as the owner shows life. */
async function acquire(): Promise<boolean> {
  const touches = new Set<number | undefined>();
  for (let waited = 0; waited < PATIENCE_MS && touches.size < 2; waited += RETRY_MS) {
    try {
      // The owner finds out about a lost lock by reading it before each write.
      const onCompromised = (): void => {};
      const timing = { stale: STALE_MS, update: TOUCH_MS };
      await lock(file, { lockfilePath: file, realpath: false, fs: asFile, onCompromised, ...timing });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    }
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats) touches.add(stats.mtimeMs);
    await sleep(RETRY_MS);
  }
  return false;
}

parentPort?.postMessage(await acquire());
parentPort?.ref();
