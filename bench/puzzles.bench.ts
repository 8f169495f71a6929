// One `solve` as a whole process against a bare Node, and the puzzle reader at two sizes of file.
import { execFileSync, spawnSync } from 'node:child_process';
import { Readable } from 'node:stream';
import { deal } from '../src/problems/countdown/deal/deal.js';
import { readPuzzles } from '../src/problems/countdown/files/read-puzzles.js';
import { type Puzzle, resolveRules } from '../src/problems/countdown/rules.js';
import { figure, printRow } from './measure.js';

const ROUNDS = 31;
const CHUNK_BYTES = 65_536;
const rules = resolveRules();

const PROCESSES: Record<string, string> = {
  'node -e 0': '-e 0',
  'solve, exact': 'dist/cli.js solve 3 75 2 4 1 1 --target 888',
  'solve, no exact answer, --json': 'dist/cli.js solve 1 3 7 10 25 50 --target 831 --json',
  'solve, no exact answer, with hints': 'dist/cli.js solve 1 3 7 10 25 50 --target 831',
};

const FORMATS: Record<string, (puzzles: Puzzle[]) => string> = {
  CSV: (puzzles) =>
    `numbers,target\n${puzzles.map((each) => `"[${each.numbers}]",${each.target}`).join('\n')}`,
  'JSON on one line': (puzzles) => JSON.stringify(puzzles),
  'JSON Lines': (puzzles) => puzzles.map((each) => JSON.stringify(each)).join('\n'),
  'typed lines': (puzzles) => puzzles.map((each) => `${each.numbers.join(' ')} -> ${each.target}`).join('\n'),
};

function processMs(args: string): number {
  const start = performance.now();
  const { status } = spawnSync(process.execPath, args.split(' '));
  if (status !== 0) throw new Error(`node ${args} ended with status ${status}.`);
  return performance.now() - start;
}

async function microsecondsPerRow(text: string): Promise<number> {
  const bytes = Buffer.from(text);
  const chunks = Array.from({ length: Math.ceil(bytes.length / CHUNK_BYTES) }, (_, index) =>
    bytes.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
  );
  const before = process.cpuUsage();
  let rows = 0;
  for await (const row of readPuzzles(Readable.from(chunks), 'sample', { rules })) {
    if ('error' in row) throw new Error(row.error);
    rows++;
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / rows;
}

execFileSync(process.execPath, ['scripts/build.mjs']);
// Taking turns spreads the machine's noise evenly.
const rounds = Array.from({ length: ROUNDS }, () => Object.values(PROCESSES).map(processMs));
const median = (column: number): number =>
  rounds.map((round) => round[column]).sort((a, b) => a - b)[ROUNDS >> 1];
printRow('whole process', 'median ms', 'times node -e 0');
for (const [column, label] of Object.keys(PROCESSES).entries()) {
  printRow(label, figure(median(column)), figure(median(column) / median(0)));
}

const puzzles = deal({ count: 300_000, seed: 1 }, rules);
printRow('\nreading, CPU µs a row', '30,000 rows', '300,000 rows');
for (const [label, write] of Object.entries(FORMATS)) {
  const large = await microsecondsPerRow(write(puzzles));
  const small = await microsecondsPerRow(write(puzzles.slice(0, 30_000)));
  printRow(label, figure(small), figure(large));
}
