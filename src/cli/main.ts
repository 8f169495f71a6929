import yargs from 'yargs';
import manifest from '../../package.json' with { type: 'json' };
import { InputError, messageOf } from '../errors.js';
import { PARSER_CONFIGURATION } from './command.js';
import { exitNow, exitWhenWritten, warn } from './output/output.js';
import {
  adviceOn,
  checkCommandName,
  checkFlagNames,
  type KnownFlags,
  type ListedCommand,
  loadCommand,
  nameOf,
  overview,
} from './usage.js';

const COMMANDS_BY_JOB: Record<string, ListedCommand[]> = {
  'Run a seeded experiment': [
    ['init [file]', 'Write a starter config for an experiment'],
    ['run <config>', 'Run an experiment, or go on with one'],
    ['evolve [numbers..]', 'Watch one GP run, on a puzzle or on any config'],
    ['replay <folder> <id>', 'Rerun one stored run, and check that it is identical'],
  ],
  'Compare the results with the exact solver, and plot them': [
    ['report <folder>', 'Rebuild the summary, charts and page from the stored runs'],
    ['plot <folders..>', 'Draw one chart of stored results, for a paper'],
    ['compare <folders..>', 'Set results side by side, on the puzzles that they share'],
    ['export <folders..>', 'Write tables for a paper, or the runs for IOHanalyzer'],
  ],
  'Find a formula for a table of data': [
    ['fit <file>', 'Find formulas that predict one column of a table from the others'],
    ['predict <model> <file>', 'Apply the formula that fit saved to the rows of a table'],
  ],
  'Watch evolution in a browser': [['lab', 'Watch evolution live, in a page that needs no server']],
  'Solve and make puzzles': [
    ['solve [numbers..]', 'Find the closest answer by the fewest operations, with proof'],
    ['check [answer]', 'Judge an answer written as infix, RPN or steps'],
    ['deal', 'Deal seeded puzzles that solve --file and configs read'],
    ['census', 'Solve every puzzle of a game, and count the solvable ones'],
    ['levels', "Generate a game's levels, from easy to hard"],
  ],
  'Use several machines': [
    ['merge <folders..>', 'Join the shards of an experiment in one results folder'],
    ['worker', 'Make the runs that "run --queue" hands out, until stopped'],
  ],
  'Study hash functions': [
    ['bias <function>', 'Score how well a hash function mixes its bits, or print it as source'],
  ],
};

const COMMANDS = Object.values(COMMANDS_BY_JOB).flat();

/** What yargs has but its types lack. */
interface YargsInternals {
  getOptions(): KnownFlags;
  usageConfiguration(options: { 'hide-types': boolean }): void;
}

// A write past `ulimit -f` should fail with a message, where write-file-atomic would end the process.
process.on('SIGXFSZ', () => {});
let savesFiles = false;
// A reader such as `head` may leave early. That is no failure, and no reason to lose a file.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' && savesFiles) return;
  if (error.code !== 'EPIPE') warn(`Cannot write the output: ${error.message}`);
  exitNow(error.code === 'EPIPE' ? process.exitCode : 1);
});
// Nor does the work end when nobody reads its warnings.
process.stderr.on('error', () => {});

const typed = process.argv.slice(2);
const args = typed[0] === 'help' ? [...typed.slice(1), '--help'] : typed;
const parser = yargs(args);
const internals = parser as unknown as YargsInternals;
// Numbers are read from their text, so help would call every one a string.
internals.usageConfiguration({ 'hide-types': true });

async function main(): Promise<void> {
  checkCommandName(args, COMMANDS.map(nameOf));
  // Only the command that is named is loaded, since loading modules takes longer than solving a puzzle.
  const named = await Promise.all(COMMANDS.filter((one) => args.includes(nameOf(one))).map(loadCommand));
  await parser
    .scriptName('countdown-gp')
    .locale('en')
    // An example that is broken over lines cannot be pasted.
    .wrap(null)
    .alias('help', 'h')
    .parserConfiguration(PARSER_CONFIGURATION)
    .option('json', { type: 'boolean', describe: 'Print JSON and nothing else' })
    .usage(overview(COMMANDS_BY_JOB))
    .command(named)
    .demandCommand(1, 'Name a command')
    .middleware(() => checkFlagNames(args, internals.getOptions()), true)
    .middleware(({ _: [command], out, plot }) => {
      savesFiles = Boolean(out ?? plot) || command === 'run' || command === 'report';
    })
    .strict()
    .version(manifest.version)
    .fail((message, error) => {
      if (!message) throw error;
      throw new InputError(error ? message : `${message}. --help shows the usage, with examples.`);
    })
    .parseAsync();
}

main()
  .catch(async (error: unknown) => {
    // A queue's URL may be quoted as a misplaced argument, but never with its password.
    warn(messageOf(error).replace(/(rediss?:\/+).*@/gi, '$1***@') + (await adviceOn(error)));
    process.exitCode = error instanceof InputError ? 2 : 1;
  })
  .finally(exitWhenWritten);
