import yargs, { type CommandModule } from 'yargs';
import manifest from '../../package.json' with { type: 'json' };
import { InputError, messageOf } from '../errors.js';
import type { GlobalFlags } from './command.js';
import { biasCommand } from './commands/bias.js';
import { censusCommand } from './commands/census.js';
import { checkCommand } from './commands/check.js';
import { compareCommand } from './commands/compare.js';
import { dealCommand } from './commands/deal.js';
import { evolveCommand } from './commands/evolve.js';
import { exportCommand } from './commands/export.js';
import { initCommand } from './commands/init.js';
import { levelsCommand } from './commands/levels.js';
import { mergeCommand } from './commands/merge.js';
import { plotCommand } from './commands/plot.js';
import { replayCommand } from './commands/replay.js';
import { reportCommand } from './commands/report.js';
import { runCommand } from './commands/run.js';
import { solveCommand } from './commands/solve.js';
import { workerCommand } from './commands/worker.js';
import { warn } from './output.js';
import { adviceOn, checkCommandName, checkFlagNames, type KnownFlags } from './usage.js';

const COMMANDS = [
  solveCommand,
  checkCommand,
  evolveCommand,
  initCommand,
  runCommand,
  reportCommand,
  plotCommand,
  compareCommand,
  replayCommand,
  exportCommand,
  mergeCommand,
  workerCommand,
  dealCommand,
  censusCommand,
  levelsCommand,
  biasCommand,
] as CommandModule<GlobalFlags>[];

/** What yargs has but its types lack. */
interface YargsInternals {
  getOptions(): KnownFlags;
  usageConfiguration(options: { 'hide-types': boolean }): void;
  getInternalMethods(): { getUsageInstance(): { cacheHelpMessage(): void } };
}

// A reader such as `head` may leave early; that is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') warn(`Cannot write the output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : 1);
});

const typed = process.argv.slice(2);
const args = typed[0] === 'help' ? [...typed.slice(1), '--help'] : typed;
const parser = yargs(args);
const internals = parser as unknown as YargsInternals;
// yargs lays out a command's help on every run, in case it fails. No failure here prints help.
internals.getInternalMethods().getUsageInstance().cacheHelpMessage = () => {};
// Numbers are read from their text, so help would call every one a string.
internals.usageConfiguration({ 'hide-types': true });

async function main(): Promise<void> {
  checkCommandName(
    args,
    COMMANDS.map(({ command }) => String(command).split(' ')[0]),
  );
  await parser
    .scriptName('countdown-gp')
    .locale('en')
    // An example that is broken over lines cannot be pasted.
    .wrap(null)
    .alias('help', 'h')
    .parserConfiguration({ 'parse-numbers': false, 'parse-positional-numbers': false, 'dot-notation': false })
    .option('json', { type: 'boolean', describe: 'Print JSON and nothing else' })
    .command(COMMANDS)
    .demandCommand(1, 'Name a command')
    .middleware(() => checkFlagNames(args, internals.getOptions()), true)
    .strict()
    .version(manifest.version)
    .fail((message, error) => {
      if (!message) throw error;
      throw new InputError(error ? message : `${message}. --help shows the usage, with examples.`);
    })
    .parseAsync();
}

main().catch(async (error: unknown) => {
  // A queue's URL may be quoted as a misplaced argument, but never with its password.
  warn(messageOf(error).replace(/(rediss?:\/+).*@/gi, '$1***@') + (await adviceOn(error)));
  process.exitCode = error instanceof InputError ? 2 : 1;
});
