import type { ArgumentsCamelCase, Argv } from 'yargs';

/** Numbers are read from their text, and a dot in a flag means nothing. */
export const PARSER_CONFIGURATION = {
  'parse-numbers': false,
  'parse-positional-numbers': false,
  'dot-notation': false,
};

export interface GlobalFlags {
  json: boolean | undefined;
}

export interface Command<Flags = GlobalFlags> {
  command: string;
  describe: string;
  builder(yargs: Argv<GlobalFlags>): Argv<Flags>;
  handler(flags: ArgumentsCamelCase<Flags>): Promise<void> | void;
}

/**
 * Every command's file is loaded at start-up, so a handler imports its heavy code itself. It reports bad
 * input by throwing an InputError, and any other status through `process.exitCode`.
 */
export function defineCommand<Flags>(command: Command<Flags>): Command<Flags> {
  return command;
}
