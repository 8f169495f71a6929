import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { afterAll } from 'vitest';
import { outcomeOf } from './cli.js';

const HOST = new URL('warm-cli-host.mjs', import.meta.url);

/**
 * Like `cli`, but a file's commands run one after another in one process. Signals, real pipes, the environment,
 * and modules that keep timers or never load need `cli` and a process of their own.
 */
export function warmCli() {
  let host: ChildProcess | undefined;
  let isBusy = false;
  const end = () => {
    host?.kill('SIGKILL');
    host = undefined;
  };
  afterAll(end);
  return async (args: string | string[], { cwd = process.cwd(), input = '' } = {}) => {
    // A command that hung or crashed must not fail the next test too.
    if (isBusy) end();
    isBusy = true;
    host ??= fork(HOST, { execArgv: [] });
    host.send({ args: typeof args === 'string' ? args.split(' ') : args, cwd, input });
    const [outcome] = await once(host, 'message');
    isBusy = false;
    return outcomeOf(outcome);
  };
}
