import { InputError, messageOf } from '../errors.js';
import { runCommand, unknownName } from './arguments.js';
import { exitNow, exitWhenWritten, warn } from './output/output.js';

/** A command's code is the default export of `NAME.command.ts`. */
type ListedCommand = [usage: string, purpose: string];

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
const NAMES = COMMANDS.map(([usage]) => usage.split(' ')[0]);

/** The top of `--help`. yargs can only list commands in one block, so they are listed here instead. */
function overview(): string {
  const width = Math.max(...COMMANDS.map(([usage]) => usage.length));
  const lineOf = ([usage, purpose]: ListedCommand): string => `  $0 ${usage.padEnd(width)}  ${purpose}`;
  return [
    '$0 <command>',
    'Genetic programming, held against an exact solver. Each command has its own --help, with examples.',
    ...Object.entries(COMMANDS_BY_JOB).map(([job, listed]) => [`${job}:`, ...listed.map(lineOf)].join('\n')),
  ].join('\n\n');
}

const typed = process.argv.slice(2);
const args = typed[0] === 'help' ? [...typed.slice(1), '--help'] : typed;
const name = args.find((arg) => NAMES.includes(arg));
const savesFiles = name === 'run' || name === 'report' || args.some((arg) => /^--(out|plot)\b/.test(arg));

// A write past `ulimit -f` should fail with a message, where write-file-atomic would end the process.
process.on('SIGXFSZ', () => {});
// A reader such as `head` may leave early. That is no failure, and no reason to lose a file.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' && savesFiles) return;
  if (error.code !== 'EPIPE') warn(`Cannot write the output: ${error.message}`);
  exitNow(error.code === 'EPIPE' ? process.exitCode : 1);
});
// Nor does the work end when nobody reads its warnings.
process.stderr.on('error', () => {});

async function main(): Promise<void> {
  const [first = '-'] = args.filter((arg) => arg !== '--json');
  if (!first.startsWith('-') && first !== name) throw await unknownName('command', first, NAMES);
  if (!name) return runCommand(args, overview());
  const [usage, purpose] = COMMANDS[NAMES.indexOf(name)];
  // Loading modules takes longer than solving a puzzle, so only this one is loaded. The build bundles them all.
  const { default: command } = await import(`./${name}.command.ts`);
  await runCommand(args, overview(), { ...command, usage, purpose });
}

main()
  .catch((error: unknown) => {
    // A queue's URL may be quoted as a misplaced argument, but never with its password.
    warn(messageOf(error).replace(/(rediss?:\/+).*@/gi, '$1***@'));
    process.exitCode = error instanceof InputError ? 2 : 1;
  })
  .finally(exitWhenWritten);
