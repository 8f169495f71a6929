import type { Flag } from './flags/flags.js';

/** By name in camel case, so that `dryRun` is `--dry-run`. */
export type FlagTable = Record<string, Flag>;

export type ValuesOf<Table> = { json?: boolean } & {
  [Name in keyof Table]: Table[Name] extends Flag<infer Value> ? Value : never;
};

export interface Command<Table = FlagTable> {
  flags: Table;
  /** What follows `countdown-gp`, and after any ` # ` its purpose. */
  examples: string[];
  /** Whether a word that starts with a dash may be an argument. */
  takesDashes?: boolean;
  handler(flags: ValuesOf<Table>): Promise<void> | void;
}

/** A handler reports bad input by throwing an InputError, and any other status through `process.exitCode`. */
export function defineCommand<Table extends FlagTable>(command: Command<Table>): Command<Table> {
  return command;
}

/** The exit status of a command that was told to stop. */
export const INTERRUPTED = 130;

/** Ctrl-C, or the signal with which a scheduler or a container asks for an end. */
export function onInterrupt(stop: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop);
}
