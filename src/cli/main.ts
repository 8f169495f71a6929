#!/usr/bin/env node
import yargs from 'yargs';
import manifest from '../../package.json' with { type: 'json' };
import { InputError, messageOf } from '../errors.js';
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

interface YargsInternals {
  getInternalMethods(): { getUsageInstance(): { cacheHelpMessage(): void } };
}

// A reader such as `head` may leave early; that is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') warn(`Cannot write the output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : 1);
});

const parser = yargs(process.argv.slice(2));
// yargs lays out a command's help on every run, in case it fails. No failure here prints help.
(parser as unknown as YargsInternals).getInternalMethods().getUsageInstance().cacheHelpMessage = () => {};

try {
  await parser
    .scriptName('countdown-gp')
    .locale('en')
    .parserConfiguration({ 'parse-numbers': false, 'parse-positional-numbers': false, 'dot-notation': false })
    .option('json', { type: 'boolean', describe: 'Print JSON and nothing else' })
    .command(solveCommand)
    .command(checkCommand)
    .command(evolveCommand)
    .command(initCommand)
    .command(runCommand)
    .command(reportCommand)
    .command(plotCommand)
    .command(compareCommand)
    .command(replayCommand)
    .command(exportCommand)
    .command(mergeCommand)
    .command(workerCommand)
    .command(dealCommand)
    .command(censusCommand)
    .command(levelsCommand)
    .command(biasCommand)
    .demandCommand(1, 'Name a command.')
    .recommendCommands()
    .strict()
    .version(manifest.version)
    .fail((message, error) => {
      throw message ? new InputError(message) : error;
    })
    .parseAsync();
} catch (error) {
  // A queue's URL may be quoted as a misplaced argument, but never with its password.
  warn(messageOf(error).replace(/(rediss?:\/+).*@/gi, '$1***@'));
  process.exitCode = error instanceof InputError ? 2 : 1;
}
