import type { CommandModule } from 'yargs';
import type { Command, GlobalFlags } from './command.js';

/** The top of `--help`. yargs can only list commands in one block, so they are listed here instead. */
export function overview(commandsByJob: Record<string, Command[]>): string {
  const width = Math.max(
    ...Object.values(commandsByJob).flatMap((job) => job.map(({ command }) => command.length)),
  );
  const lineOf = ({ command, describe }: Command): string => `  $0 ${command.padEnd(width)}  ${describe}`;
  return [
    '$0 <command>',
    'Genetic programming, held against an exact solver. Each command has its own --help, with examples.',
    ...Object.entries(commandsByJob).map(([job, commands]) =>
      [`${job}:`, ...commands.map(lineOf)].join('\n'),
    ),
  ].join('\n\n');
}

/** Keeps a command out of yargs's own list, and its description in its own help. */
export function withOwnUsage({
  command,
  describe,
  builder,
  handler,
}: Command): CommandModule<GlobalFlags, GlobalFlags> {
  return {
    command,
    describe: false,
    builder: (yargs) => builder(yargs.usage(`$0 ${command}\n\n${describe}`)),
    handler,
  };
}
