import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** A loopback port on which nothing listens. */
export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await once(server.close(), 'close');
  return port;
}

export async function kill(child: ChildProcess) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill('SIGKILL');
  await once(child, 'exit');
}

function launch(folder: string, args: string[]) {
  const child = spawn('redis-server', ['--bind', '127.0.0.1', '--save', '', '--dir', folder, ...args]);
  let log = '';
  return new Promise<ChildProcess>((resolve, reject) => {
    child.stdout.on('data', (text) => {
      log += text;
      if (log.includes('Ready to accept connections')) resolve(child);
    });
    child.on('error', reject).on('close', () => reject(new Error(`redis-server ended:\n${log}`)));
  });
}

/** A redis-server on a free loopback port. It writes to `folder` only when told to SAVE. */
export async function startRedis(folder: string, argsFor = (port: number) => ['--port', `${port}`]) {
  for (;;) {
    const port = await freePort();
    let child = await launch(folder, argsFor(port)).catch((error) => {
      // Another test took the port in the meantime.
      if (!error.message.includes('Address already in use')) throw error;
    });
    if (!child) continue;
    return {
      port,
      url: `redis://127.0.0.1:${port}`,
      stop: () => kill(child as ChildProcess),
      async start() {
        child = await launch(folder, argsFor(port));
      },
    };
  }
}
