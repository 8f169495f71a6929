import { existsSync, mkdirSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { withFolderLock } from '../../../src/node/store/lock.js';
import { scratchFolder } from '../../support/cli.js';
import { writeIn } from '../../support/experiment.js';

const FIRST_RELEASE_LOCK = `process 1 on ${hostname()} (${crypto.randomUUID()})`;
const touch = (file: string, secondsAgo: number) => utimesSync(file, 0, Date.now() / 1000 - secondsAgo);

it("honours a lock that is kept fresh, though its owner has this machine's name and cannot be reached", async () => {
  const folder = scratchFolder();
  const lock = writeIn(folder, '.lock', FIRST_RELEASE_LOCK);
  const heartbeat = setInterval(() => touch(lock, 0), 100);
  onTestFinished(() => clearInterval(heartbeat));
  await expect(withFolderLock(folder, async () => {})).rejects.toThrow(
    `in use by another process 1 on ${hostname()}.`,
  );
  expect(existsSync(lock)).toBe(true);
});

it('waits for a lock that was left behind a moment ago, and takes it over', async () => {
  const folder = scratchFolder();
  touch(writeIn(folder, '.lock', FIRST_RELEASE_LOCK), 4);
  expect(await withFolderLock(folder, async () => 'done')).toBe('done');
  expect(readdirSync(folder)).toEqual([]);
});

it('keeps the lock fresh while the main thread is blocked', async () => {
  const folder = scratchFolder();
  const touchedAt = () => statSync(join(folder, '.lock')).mtimeMs;
  await withFolderLock(folder, async () => {
    const first = touchedAt();
    for (let naps = 0; naps < 300 && touchedAt() === first; naps++) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    }
    expect(touchedAt()).not.toBe(first);
  });
});

it('stops a process that has lost its lock, and leaves the new one alone', async () => {
  const folder = scratchFolder();
  const work = withFolderLock(folder, async (checkLock) => {
    checkLock();
    writeIn(folder, '.lock', 'process 2 on elsewhere');
    checkLock();
  });
  await expect(work).rejects.toThrow(`Another process took over ${folder}`);
  expect(readdirSync(folder)).toEqual(['.lock']);
});

it('names a folder in which the lock cannot be written', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, '.lock'));
  touch(join(folder, '.lock'), 60);
  await expect(withFolderLock(folder, async () => {})).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(`Cannot write .lock in ${folder}`),
  });
});
