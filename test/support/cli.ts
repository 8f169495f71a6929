import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));

/** What a command gave, with ways to read its output as JSON. */
export function outcomeOf({ status, stdout, stderr }) {
  return {
    status,
    stdout,
    stderr,
    json: () => JSON.parse(stdout),
    jsonLines: () =>
      stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}

/** Runs the built command line. A string is split at spaces. */
export function cli(args: string | string[], options: { cwd?: string; input?: string; env?: object } = {}) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [CLI, ...(typeof args === 'string' ? args.split(' ') : args)],
    // A blocked test cannot time out, so the command has a limit of its own.
    {
      ...options,
      env: { ...process.env, ...options.env },
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      timeout: 110_000,
    },
  );
  return outcomeOf({ status, stdout, stderr });
}

/** An empty folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'countdown-gp-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
