import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

const cwd = mkdtempSync(join(tmpdir(), 'countdown-gp-'));
const here = (args) => command(args, { cwd });
const read = (file) => readFileSync(join(cwd, file), 'utf8');
const rowsOf = (text) => Papa.parse(text, { header: true, skipEmptyLines: true, dynamicTyping: true }).data;
const runsIn = (folder) =>
  read(`${folder}/runs.jsonl`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function run(name, targets, { rules = 'countdown', evaluations = 300 } = {}) {
  const puzzles = targets.map((target) => ({ numbers: [2, 3, 7, 25], target }));
  const algorithms = [
    { name: 'gp', preset: 'textbook', population: 30 },
    { name: '=chance', search: 'random', preset: 'textbook' },
  ];
  const config = {
    repeats: 5,
    budget: { evaluations },
    problem: { type: 'countdown', rules, puzzles },
    algorithms,
  };
  writeFileSync(join(cwd, `${name}.json`), JSON.stringify(config));
  expect((await here(`run ${name}.json --out ${name} --no-report --workers 1`)).status).toBe(0);
}

beforeAll(async () => {
  await run('first', [75, 181, 997]);
  await run('second', [75, 181, 44], { rules: 'use-all', evaluations: 200 });
  await run('apart', [10]);
}, 120_000);
afterAll(() => rmSync(cwd, { recursive: true }));

describe('report', { timeout: 120_000 }, () => {
  it('agrees with the stored runs, in summary.json, summary.csv and runs.csv', () => {
    const runs = runsIn('first').filter(({ algorithm }) => algorithm === 'gp');
    const successes = runs.filter(({ best, optimum }) => best.distance === optimum.distance).length;
    const spent = runs.reduce((sum, one) => sum + (one.evaluationsToClosest ?? one.evaluations), 0);
    const expected = { runs: 15, closestRate: successes / 15, ert: spent / successes };
    expect(JSON.parse(read('first/summary.json')).algorithms[0]).toMatchObject(expected);
    const summaryRows = rowsOf(read('first/summary.csv'));
    expect(summaryRows).toHaveLength(2 + 3 * 2);
    expect(summaryRows.slice(0, 2)).toMatchObject([
      { instance: 'all', ...expected },
      { algorithm: "'=chance" },
    ]);
    const rows = new Map(rowsOf(read('first/runs.csv')).map((row) => [row.id, row]));
    expect(rows.size).toBe(30);
    for (const { id, best, evaluationsToClosest } of runs) {
      expect(rows.get(id)).toMatchObject({
        error: best.distance,
        length: best.operations,
        evaluationsToClosest,
      });
    }
  });

  it('rebuilds everything from an unfinished experiment with a torn last line', async () => {
    cpSync(join(cwd, 'first'), join(cwd, 'cut'), { recursive: true });
    const lines = read('first/runs.jsonl').split('\n');
    writeFileSync(join(cwd, 'cut/runs.jsonl'), `${lines.slice(0, 7).join('\n')}\n${lines[7].slice(0, 50)}`);
    const summary = (await here('report cut --json')).json();
    expect(summary).toMatchObject({ runs: 7, notes: ['Unfinished: 7 of 30 runs stored.'] });
    expect(JSON.parse(read('cut/summary.json'))).toEqual(summary);
    expect(existsSync(join(cwd, 'cut/charts/convergence.png'))).toBe(true);
    expect(read('cut/report.html')).toContain('Unfinished');
  });
});

describe('compare', { timeout: 120_000 }, () => {
  it('keeps to the shared puzzles, judges each run by its own optimum, and says what differs', async () => {
    const summary = (await here('compare first second --baseline first/gp --out both --json')).json();
    expect(summary.algorithms.map(({ name, runs }) => [name, runs])).toEqual(
      ['first/gp', 'first/=chance', 'second/gp', 'second/=chance'].map((name) => [name, 10]),
    );
    expect(summary.comparisons.map(({ b }) => b)).toEqual(Array(3).fill('first/gp'));
    const [own] = JSON.parse(read('second/summary.json')).instances[0].algorithms;
    expect(summary.instances[0].algorithms[2]).toEqual({ ...own, name: 'second/gp' });
    const notes = summary.notes.join('\n');
    for (const part of [
      'first: Left out 1 puzzle',
      'budget.evaluations: 300 → 200',
      'use-all',
      'another optimum',
    ]) {
      expect(notes).toContain(part);
    }
    expect(read('both/report.html')).toContain('second/gp');
  });
});

describe('export', { timeout: 120_000 }, () => {
  it("writes the summary's figures as tables for a paper", async () => {
    const { runs, closestRate } = JSON.parse(read('first/summary.json')).algorithms[0];
    const row = new RegExp(`gp\\W+${runs}\\W+(textbf.)?${Math.round(100 * closestRate)}\\\\?% `);
    expect((await here('export first --format markdown')).stdout).toMatch(row);
    await here('export first --format latex --out tables.tex');
    expect(read('tables.tex')).toMatch(row);
  });

  it('ends every run at the budget, with its best distance', async () => {
    const { stdout } = await here('export first --format iohanalyzer');
    expect(stdout).toMatch(/^evaluations,raw_y,function,algorithm,dim,run\n/);
    const ends = rowsOf(stdout).filter(
      ({ evaluations, algorithm }) => evaluations === 300 && algorithm === 'gp',
    );
    const runs = runsIn('first').filter(({ algorithm }) => algorithm === 'gp');
    expect(ends.map((row) => [row.function, row.run, row.raw_y, row.dim]).sort()).toEqual(
      runs.map(({ instance, repeat, best }) => [instance.id, repeat + 1, best.distance, 4]).sort(),
    );
    await here('export first --format iohanalyzer --out new/ioh.csv');
    expect(read('new/ioh.csv')).toBe(stdout);
  });
});

it.each([
  ['report nowhere', 'not a results folder'],
  ['compare first apart', 'no puzzle in common'],
  ['compare first ./first/', 'named twice'],
  ['compare first second --baseline gp', 'first/gp, first/=chance'],
  ['compare first second --out first', 'holds an experiment'],
  ['compare first second --open', '--open needs --out'],
  ['export first --format coco', 'iohanalyzer'],
  ['export first --format iohanalyzer --out first/runs.jsonl', 'belongs to the results'],
  ['export first --format iohanalyzer --out first/scores.jsonl', 'belongs to the results'],
  ['export first --format iohanalyzer --out first/runs.csv', 'belongs to the results'],
  ['export first --format iohanalyzer --out first', 'it is a folder'],
])('%s is refused', { timeout: 60_000 }, async (args, message) => {
  expect(await here(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});
