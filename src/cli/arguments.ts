// Reads a command's arguments with yargs, and refuses what yargs would misread or let pass.

import yargs, { type Argv, type CommandModule } from 'yargs';
import manifest from '../../package.json' with { type: 'json' };
import { InputError } from '../errors.js';
import { listText } from '../format.js';
import type { Command, FlagTable, ValuesOf } from './command.js';
import { switchFlag } from './flags/flags.js';

type NamedCommand = Command & { usage: string; purpose: string };

const LONG_FLAG = /^--(no-)?([a-z][\w.-]*)(?:=(.*))?$/is;
const JSON_FLAG = switchFlag('Print JSON and nothing else');

function kebab(name: string): string {
  return name.replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Suggestions are loaded only here, which keeps the start quick. */
export async function unknownName(kind: string, word: string, known: string[]): Promise<InputError> {
  const { suggestion } = await import('../experiment/config/validate.js');
  return new InputError(`There is no ${kind} "${word}".${suggestion(word, known) || ' --help lists them.'}`);
}

/** yargs suggests no flags, reads `--overwrite=yes` as false, and takes `--no-out` or `--out --json` for a value. */
async function checkFlags(args: string[], table?: FlagTable): Promise<void> {
  const all = { ...table, json: JSON_FLAG, help: JSON_FLAG, version: JSON_FLAG };
  const flags = new Map(Object.entries(all).map(([name, flag]) => [kebab(name), flag]));
  for (const [position, arg] of args.entries()) {
    if (arg === '--') return;
    const [, no = '', name, value] = LONG_FLAG.exec(arg) ?? [];
    if (name === undefined) continue;
    const [typed, flag] = [`--${no}${name}`, flags.get(kebab(name))];
    if (!flag) {
      const fitting = [...flags].filter(([, { type }]) => !no || type !== 'string');
      const known = fitting.map(([other]) => `--${no}${other}`);
      throw await unknownName('flag', typed, known);
    }
    if (no && flag.type === 'string')
      throw new InputError(`--${name} takes a value, so there is no ${typed}.`);
    if (flag.type === 'boolean' && ![undefined, 'true', 'false'].includes(value))
      throw new InputError(`${typed} takes no value, so leave out "=${value}".`);
    if (flag.requiresArg && arg === `--${name}` && LONG_FLAG.test(args[position + 1] ?? ''))
      throw new InputError(`${typed} needs a value.`);
  }
}

/** Reads each flag that was given, and refuses those that do not go together. */
function readFlags(
  table: FlagTable,
  parsed: Record<string, unknown>,
  positionals: string[],
): ValuesOf<FlagTable> {
  const labelOf = (name: string): string => (positionals.includes(name) ? `the ${name}` : `--${kebab(name)}`);
  const isGiven = (name: string): boolean => [parsed[name] ?? []].flat().some((value) => value !== false);
  const values = { ...parsed };
  for (const [name, { read, needs, excludes }] of Object.entries(table)) {
    if (!isGiven(name)) continue;
    if (read) values[name] = read(parsed[name] as string | string[], labelOf(name));
    if (needs && !needs.some(isGiven))
      throw new InputError(`${labelOf(name)} needs ${listText(needs.map(labelOf), 'or')}.`);
    const rival = excludes?.find(isGiven);
    if (rival) throw new InputError(`Give ${labelOf(name)} or ${labelOf(rival)}, not both.`);
  }
  return values;
}

function moduleOf({ usage, purpose, flags, examples, handler }: NamedCommand): CommandModule {
  const positionals: string[] = usage.match(/(?<=[<[])\w+/g) ?? [];
  return {
    command: usage,
    describe: false,
    builder(parser) {
      for (const [name, flag] of Object.entries(flags)) {
        parser.option(kebab(name), flag);
        if (positionals.includes(name)) parser.positional(name, {});
      }
      for (const example of examples) parser.example(...(`$0 ${example}`.split(' # ') as [string, string]));
      return parser.usage(`$0 ${usage}\n\n${purpose}`);
    },
    handler: (parsed) => handler(readFlags(flags, parsed, positionals)),
  };
}

/** Hands the arguments to the command that they name, if any. `overview` is the top of `--help` without one. */
export async function runCommand(args: string[], overview: string, command?: NamedCommand): Promise<void> {
  await checkFlags(args, command?.flags);
  const parser = yargs(args) as Argv & { usageConfiguration(options: object): void };
  // Numbers are read from their text, so help would call every one a string.
  parser.usageConfiguration({ 'hide-types': true });
  await parser
    .scriptName('countdown-gp')
    .locale('en')
    // An example that is broken over lines cannot be pasted.
    .wrap(null)
    .parserConfiguration({
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
      // Or `--operators '-+'` would be read as two flags.
      'nargs-eats-options': true,
      'unknown-options-as-args': command?.takesDashes,
    })
    .alias('help', 'h')
    .option('json', JSON_FLAG)
    .version(manifest.version)
    .usage(overview)
    .command(command ? [moduleOf(command)] : [])
    .demandCommand(1, 'Name a command')
    .strict()
    .fail((message, error) => {
      throw message ? new InputError(`${message}. --help shows the usage, with examples.`) : error;
    })
    .parseAsync();
}
