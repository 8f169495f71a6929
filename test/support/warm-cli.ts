import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { outcomeOf } from './cli.js';

const HOST = new URL('warm-cli-host.mjs', import.meta.url);

/** It serves one file after another, and ends with the process that runs them. */
let host: ChildProcess | undefined;
let isBusy = false;

async function command(args: string | string[], { cwd = process.cwd(), input = '' } = {}) {
  // A command that hung or crashed must not fail the next test too.
  if (isBusy) host.kill('SIGKILL');
  if (isBusy || !host?.connected)
    host = fork(HOST, { execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  isBusy = true;
  host.send({ args: typeof args === 'string' ? args.split(' ') : args, cwd, input });
  const [outcome] = await once(host, 'message');
  isBusy = false;
  return outcomeOf(outcome);
}

/**
 * Like `cli`, but the commands run one after another in one process. Signals, real pipes, the environment,
 * and modules that keep timers or never load need `cli` and a process of their own.
 */
export function warmCli() {
  return command;
}
