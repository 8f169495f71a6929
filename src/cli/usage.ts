import type { CommandModule } from 'yargs';
import { InputError } from '../errors.js';
import type { Command, GlobalFlags } from './command.js';

/** A command's code is the default export of `NAME.command.ts`. */
export type ListedCommand = [usage: string, purpose: string];

export function nameOf([usage]: ListedCommand): string {
  return usage.split(' ')[0];
}

/** The top of `--help`. yargs can only list commands in one block, so they are listed here instead. */
export function overview(commandsByJob: Record<string, ListedCommand[]>): string {
  const width = Math.max(
    ...Object.values(commandsByJob).flatMap((job) => job.map(([usage]) => usage.length)),
  );
  const lineOf = ([usage, purpose]: ListedCommand): string => `  $0 ${usage.padEnd(width)}  ${purpose}`;
  return [
    '$0 <command>',
    'Genetic programming, held against an exact solver. Each command has its own --help, with examples.',
    ...Object.entries(commandsByJob).map(([job, commands]) =>
      [`${job}:`, ...commands.map(lineOf)].join('\n'),
    ),
  ].join('\n\n');
}

/** Keeps a command out of yargs's own list, and its description in its own help. */
export async function loadCommand(listed: ListedCommand): Promise<CommandModule<GlobalFlags, object>> {
  const [usage, purpose] = listed;
  // The build bundles every file that fits this pattern.
  const { builder, handler }: Command<object> = (await import(`./${nameOf(listed)}.command.ts`)).default;
  return {
    command: usage,
    describe: false,
    builder: (yargs) => builder(yargs.usage(`$0 ${usage}\n\n${purpose}`)),
    handler,
  };
}

/** The flags of the command at hand, as yargs lists them. */
export interface KnownFlags {
  key: Record<string, unknown>;
  alias: Record<string, string[]>;
  boolean: string[];
  string: string[];
}

const LONG_FLAG = /^--([a-z][\w.-]*)(?:=(.*))?$/is;

class UnknownName extends InputError {
  constructor(
    kind: string,
    readonly word: string,
    readonly known: string[],
  ) {
    super(`There is no ${kind} "${word}".`);
  }
}

/** What to add to an error's message. Suggestions are loaded only now, which keeps the start quick. */
export async function adviceOn(error: unknown): Promise<string> {
  if (!(error instanceof UnknownName)) return '';
  const { suggestion } = await import('../experiment/config/validate.js');
  return suggestion(error.word, error.known) || ' --help lists them.';
}

export function checkCommandName(args: string[], known: string[]): void {
  const [word] = args.filter((arg) => arg !== '--json');
  if (word !== undefined && !word.startsWith('-') && !known.includes(word)) {
    throw new UnknownName('command', word, known);
  }
}

/** yargs suggests no flags, reads `--overwrite=yes` as false, and hands `--no-out` on as a value. */
export function checkFlagNames(args: string[], flags: KnownFlags): void {
  const known = [...Object.keys(flags.key), ...Object.values(flags.alias).flat()];
  for (const arg of args.includes('--') ? args.slice(0, args.indexOf('--')) : args) {
    const [, typed, value] = LONG_FLAG.exec(arg) ?? [];
    if (typed === undefined) continue;
    const name = typed
      .replace(/^no-/, '')
      .replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    const isNegated = typed.startsWith('no-');
    if (!known.includes(name)) {
      const prefix = isNegated ? '--no-' : '--';
      const candidates = (isNegated ? flags.boolean : known).map((flag) => prefix + flag);
      throw new UnknownName('flag', `--${typed}`, candidates);
    }
    if (isNegated && flags.string.includes(name)) {
      throw new InputError(`--${name} takes a value, so there is no --${typed}.`);
    }
    if (flags.boolean.includes(name) && ![undefined, 'true', 'false'].includes(value)) {
      throw new InputError(`--${typed} takes no value, so leave out "=${value}".`);
    }
  }
}
