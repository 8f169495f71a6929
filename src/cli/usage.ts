import { InputError } from '../errors.js';

/** The flags of the command at hand, as yargs lists them. */
export interface KnownFlags {
  key: Record<string, unknown>;
  alias: Record<string, string[]>;
  boolean: string[];
  string: string[];
}

const LONG_FLAG = /^--([a-z][\w.-]*)(?:=(.*))?$/is;

async function refuseUnknown(kind: string, word: string, known: string[]): Promise<never> {
  const { suggestion } = await import('../experiment/config/validate.js');
  throw new InputError(`There is no ${kind} "${word}".${suggestion(word, known) || ' --help lists them.'}`);
}

export async function checkCommandName(args: string[], known: string[]): Promise<void> {
  const [word] = args.filter((arg) => arg !== '--json');
  if (word !== undefined && !word.startsWith('-') && !known.includes(word)) {
    await refuseUnknown('command', word, known);
  }
}

/** yargs suggests no flags, reads `--overwrite=yes` as false, and hands `--no-out` on as a value. */
export async function checkFlagNames(args: string[], flags: KnownFlags): Promise<void> {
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
      await refuseUnknown('flag', `--${typed}`, candidates);
    }
    if (isNegated && flags.string.includes(name)) {
      throw new InputError(`--${name} takes a value, so there is no --${typed}.`);
    }
    if (flags.boolean.includes(name) && ![undefined, 'true', 'false'].includes(value)) {
      throw new InputError(`--${typed} takes no value, so leave out "=${value}".`);
    }
  }
}
