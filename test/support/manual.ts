import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { scratchFolder } from './cli.js';
import type { warmCli } from './warm-cli.js';

/** Flags that make any `run` quick. */
export const SMALL_RUN = '--set repeats=1 --set budget.evaluations=600 --workers 1 --no-report';

export function blocks(page: string, language: string) {
  const fenced = [...readFileSync(page, 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms)];
  return fenced.filter((block) => block[1] === language).map((block) => block[2]);
}

/** A folder in which the package is installed. */
export function project() {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(process.cwd(), join(cwd, 'node_modules/countdown-gp'), 'junction');
  return cwd;
}

export function wordsOf(command: string) {
  const words = command.replace(/\s+#.*/, '').match(/'[^']*'|\S+/g) ?? [];
  return words.map((word) => word.replaceAll("'", ''));
}

/**
 * Runs a page's commands in their order, with no browser, and gives what each printed. `flags` holds
 * further flags, by the words that a command starts with.
 */
export async function runCommands(
  cli: ReturnType<typeof warmCli>,
  page: string,
  cwd: string,
  flags: Record<string, string> = {},
) {
  const start = manifest.scripts.start.replace('node dist/cli.cjs', 'countdown-gp');
  const commands = blocks(page, 'sh')
    .flatMap((block) => block.replaceAll('\\\n', '').split('\n'))
    .flatMap(
      (line) => line.replace('npm ci && npm start', start).match(/^(?:npx )?countdown-gp (.*)/)?.[1] ?? [],
    );
  const printed = [];
  for (const command of commands) {
    const more = Object.entries(flags).find(([words]) => command.startsWith(words))?.[1] ?? '';
    const args = [...wordsOf(command), ...wordsOf(more)].filter((word) => word !== '--open');
    const { status, stdout, stderr } = await cli(args, { cwd });
    expect(status, `${command}\n${stderr}`).toBe(0);
    printed.push(stdout);
  }
  return printed;
}
