import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { utimes } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, messageOf } from '../../errors.js';

// A lock that only goes stale with time turns away the command after a kill, and a process id outlives its
// process as a zombie or by reuse. So the owner listens on a local socket, which the system closes at its death.
// Another machine cannot reach that socket, and watches the owner touch the file instead.

const LOCK_FILE = '.lock';
const HEARTBEAT_MS = 1000;
const SILENCE_MS = 5 * HEARTBEAT_MS;
/** A killed process takes a moment to go. */
const DYING_MS = 250;

const OWNER = /^process (\d+) on (.*) \(([\da-f-]{36})\)$/;

function socketAddress(token: string): string {
  if (process.platform === 'linux') return `\0countdown-gp-${token}`;
  return process.platform === 'win32' ? `\\\\.\\pipe\\countdown-gp-${token}` : join(tmpdir(), token);
}

async function answers(token: string): Promise<boolean> {
  const socket = connect(socketAddress(token));
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

async function isTouched(file: string): Promise<boolean> {
  const touchedAt = (): number | undefined => statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  const first = touchedAt();
  for (let waited = 0; waited < SILENCE_MS; waited += DYING_MS) {
    await sleep(DYING_MS);
    const latest = touchedAt();
    if (latest !== first) return latest !== undefined;
  }
  return false;
}

async function isHeld(file: string, owner: string): Promise<boolean> {
  const [, , host, token] = owner.match(OWNER) ?? [];
  if (host !== hostname()) return isTouched(file);
  return (await answers(token)) && sleep(DYING_MS).then(() => answers(token));
}

function ownerOf(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

async function claim(folder: string, file: string, me: string): Promise<void> {
  for (;;) {
    try {
      return writeFileSync(file, me, { flag: 'wx' });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    const owner = ownerOf(file);
    if (owner !== undefined && (await isHeld(file, owner))) {
      throw new InputError(
        `${folder} is locked: it is in use by another ${owner.split(' (')[0] || 'process'}.`,
      );
    }
    if (ownerOf(file) === owner) rmSync(file, { force: true });
  }
}

/** The lock is the first file written, so it meets a folder that is read-only or full. */
function unwritable(folder: string, error: unknown): never {
  const { code } = error as NodeJS.ErrnoException;
  if (code === undefined) throw error;
  throw new (code === 'ENOSPC' ? Error : InputError)(
    `Cannot write ${LOCK_FILE} in ${folder}: ${messageOf(error)}`,
  );
}

/** Makes a folder if need be, and keeps other processes from writing results there during `work`. */
export async function withFolderLock<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new InputError(`Cannot make the folder ${folder}: ${messageOf(error)}`);
  }
  const file = join(folder, LOCK_FILE);
  const token = randomUUID();
  const me = `process ${process.pid} on ${hostname()} (${token})`;
  const server = createServer((socket) => socket.destroy()).listen({
    path: socketAddress(token),
    exclusive: true,
  });
  let heartbeat: NodeJS.Timeout | undefined;
  try {
    await once(server, 'listening');
    await claim(folder, file, me).catch((error) => unwritable(folder, error));
    heartbeat = setInterval(() => utimes(file, new Date(), new Date()).catch(() => {}), HEARTBEAT_MS);
    return await work();
  } finally {
    clearInterval(heartbeat);
    if (heartbeat && ownerOf(file) === me) rmSync(file);
    server.close();
  }
}
