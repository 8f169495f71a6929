// What `fit` recommends with no flags for small tables: made-up ones, noise, and those of the folder that SMALL_TABLES
// names, whose certified.jsonl has a line { name, formula, squares } for each NAME.csv with a published model.
// TABLES is the count of each made-up kind, BUDGET such as "--evaluations 200000", and CLI another build to measure.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtFile } from '../src/node/built-file.js';
import { inputFile } from '../src/node/user-files.js';
import { readData } from '../src/problems/regression/data/read-data.js';
import type { FitResult } from '../src/problems/regression/fit-result.js';
import { printRow } from './measure.js';
import { isAsPublished, modelTable, noiseTable, type SmallTable } from './regression/small-tables.js';

const {
  SMALL_TABLES: folder,
  TABLES = '60',
  BUDGET = '--seconds 10',
  CLI = builtFile('cli.cjs'),
} = process.env;

async function realTables(folder: string): Promise<SmallTable[]> {
  const lines = readFileSync(join(folder, 'certified.jsonl'), 'utf8').trim().split('\n');
  return Promise.all(
    lines.map(async (line) => {
      const { name, formula, squares } = JSON.parse(line);
      const { data } = await readData(inputFile(join(folder, `${name}.csv`)));
      const size = formula.match(/[\w.]+|\*\*|(?<!^|\()-|[+*/^]/g).length;
      return {
        name,
        data,
        model: { size, error: Math.sqrt(squares / data.target.length), hasWave: /sin|cos/.test(formula) },
      };
    }),
  );
}

function report(label: string, tables: SmallTable[]): void {
  if (tables.length === 0) return;
  const passed = tables.filter((table) => {
    const { names, inputs, target } = table.data;
    const rows = Array.from(target, (value, row) => [...inputs.map((column) => column[row]), value]);
    const input = [[...names, 'target'], ...rows].join('\n');
    const fit = spawnSync(process.execPath, [CLI, 'fit', '-', '--json', ...BUDGET.split(' ')], {
      input,
      encoding: 'utf8',
    });
    const { best }: FitResult = JSON.parse(fit.stdout);
    const passes = isAsPublished(best, table);
    if (!passes) console.log(`  missed ${table.name}: ${best.expression}`);
    return passes;
  });
  printRow(label, `${passed.length} of ${tables.length}`);
}

const indices = [...Array(Number(TABLES)).keys()];
if (folder) report('real tables, as published', await realTables(folder));
report(
  'made-up tables, as published',
  indices.map((index) => modelTable('report', index)),
);
report(
  'noise, a constant',
  indices.map((index) => noiseTable('report', index)),
);
