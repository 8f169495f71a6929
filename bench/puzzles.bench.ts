// The puzzle reader at two sizes of file.
import { deal } from '../src/problems/countdown/deal/deal.js';
import { readPuzzles } from '../src/problems/countdown/files/read-puzzles.js';
import { type Puzzle, resolveRules } from '../src/problems/countdown/rules.js';
import { figure, printRow } from './measure.js';

const CHUNK_BYTES = 65_536;
const rules = resolveRules();

const FORMATS: Record<string, (puzzles: Puzzle[]) => string> = {
  CSV: (puzzles) =>
    `numbers,target\n${puzzles.map((each) => `"[${each.numbers}]",${each.target}`).join('\n')}`,
  'JSON on one line': (puzzles) => JSON.stringify(puzzles),
  'JSON Lines': (puzzles) => puzzles.map((each) => JSON.stringify(each)).join('\n'),
  'typed lines': (puzzles) => puzzles.map((each) => `${each.numbers.join(' ')} -> ${each.target}`).join('\n'),
};

async function microsecondsPerRow(text: string): Promise<number> {
  const bytes = Buffer.from(text);
  const chunks = Array.from({ length: Math.ceil(bytes.length / CHUNK_BYTES) }, (_, index) =>
    bytes.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
  );
  const before = process.cpuUsage();
  let rows = 0;
  for await (const row of readPuzzles({ name: 'sample', bytes: chunks }, { rules })) {
    if ('error' in row) throw new Error(row.error);
    rows++;
  }
  const { user, system } = process.cpuUsage(before);
  return (user + system) / rows;
}

const puzzles = deal({ count: 300_000, seed: 1 }, rules);
printRow('reading, CPU µs a row', '30,000 rows', '300,000 rows');
for (const [label, write] of Object.entries(FORMATS)) {
  const large = await microsecondsPerRow(write(puzzles));
  const small = await microsecondsPerRow(write(puzzles.slice(0, 30_000)));
  printRow(label, figure(small), figure(large));
}
