import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { withFolderLock } from '../../../src/node/store/lock.js';
import { scratchFolder } from '../../support/cli.js';
import { writeIn } from '../../support/experiment.js';

vi.mock('node:timers/promises', () => ({ setTimeout: vi.fn() }));

it("honours another machine's lock only while that is kept fresh", async () => {
  const folder = scratchFolder();
  const lock = writeIn(folder, '.lock', `process 1 on elsewhere (${crypto.randomUUID()})`);
  const work = () => withFolderLock(folder, async () => 'done');
  vi.mocked(sleep).mockImplementationOnce(async () => utimesSync(lock, 1, 1));
  await expect(work()).rejects.toThrow('in use by another process 1 on elsewhere');
  expect(await work()).toBe('done');
  expect(readdirSync(folder)).toEqual([]);
});

it('names a folder in which the lock cannot be written', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, '.lock'));
  await expect(withFolderLock(folder, async () => {})).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(`Cannot write .lock in ${folder}`),
  });
});
