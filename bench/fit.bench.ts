// Reading a table of 20 columns beside Papa Parse, and a whole `fit` on a million rows of it.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { Random } from '../src/engine/random.js';
import { builtFile } from '../src/node/built-file.js';
import { readData } from '../src/problems/regression/data/read-data.js';
import { cpuMs, figure, printRow } from './measure.js';

const INPUTS = 19;
const BLOCK_ROWS = 50_000;
const BLOCKS = 20;
const CHUNK_BYTES = 65_536;
const HEADER = `${Array.from({ length: INPUTS }, (_, column) => `x${column}`)},y\n`;
const PRINT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

function blockOf(format: (value: number) => string): string {
  const random = new Random('table');
  const lines = Array.from({ length: BLOCK_ROWS }, () => {
    const x = Array.from({ length: INPUTS }, () => 1 + 4 * random.fraction());
    return `${[...x, 2 * x[0] * x[1] + 3 * Math.sin(x[2]) + random.fraction()].map(format)}\n`;
  });
  return lines.join('');
}

async function readingMs(text: string): Promise<number> {
  const whole = Buffer.from(text);
  const bytes = Array.from({ length: Math.ceil(whole.length / CHUNK_BYTES) }, (_, index) =>
    whole.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
  );
  const before = process.cpuUsage();
  await readData({ name: 'table', bytes });
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const blocks = { '6 digits': blockOf((value) => value.toPrecision(6)), '17 digits': blockOf(String) };

printRow('reading, CPU ns a cell', 'ours', 'Papa Parse', 'ratio');
for (const [label, block] of Object.entries(blocks)) {
  const text = HEADER + block;
  const parse = (): unknown => Papa.parse(text, { dynamicTyping: true, delimiter: ',' });
  await readingMs(text);
  parse();
  const [ours, peer] = [await readingMs(text), cpuMs(parse)];
  const perCell = (ms: number): string => figure((1e6 * ms) / (BLOCK_ROWS * (INPUTS + 1)));
  printRow(label, perCell(ours), perCell(peer), figure(peer / ours));
}

const folder = mkdtempSync(join(tmpdir(), 'fit-bench-'));
try {
  printRow('fit on 1,000,000 rows, with no flags', 'seconds', 'peak MB', 'test R²', 'linear model');
  for (const [label, block] of Object.entries(blocks)) {
    const file = join(folder, 'table.csv');
    writeFileSync(file, HEADER);
    for (let written = 0; written < BLOCKS; written++) appendFileSync(file, block);
    const start = performance.now();
    const args = ['--import', PRINT_MEMORY, builtFile('cli.cjs'), 'fit', file, '--json'];
    const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    const seconds = (performance.now() - start) / 1000;
    const { best, linear } = JSON.parse(stdout);
    const megabytes = Number(stderr.trim().split('\n').at(-1)) / 1024;
    printRow(label, figure(seconds), figure(megabytes), best.testR2.toFixed(4), linear.testR2.toFixed(4));
  }
} finally {
  rmSync(folder, { recursive: true });
}
