import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { savedBy } from '../support/browser.js';
import { CLI, cli, scratchFolder } from '../support/cli.js';
import { button, runToEnd, useLab } from './lab-page.js';

const openLab = useLab();

const RACES = {
  'a puzzle with changed rules and options': {
    numbers: '2 3 7 8 25',
    target: '431',
    rules: 'use-all',
    operators: '-*+',
    values: 'integer',
    maxParentheses: '2',
    seed: "Ada's seed",
    stop: 'budget',
    '0.search': 'anneal',
    '1.preset': 'standard',
    '1.population': '40',
    '1.tournament': '3',
    '1.more': 'elites=2\nislands.count=2',
  },
  'a truth table with chosen gates': {
    problem: 'boolean',
    function: 'table',
    table: '01101011',
    gates: 'and,or,not',
    stop: 'budget',
    '0.population': '50',
    '1.selection': 'lexicase',
  },
  // Logarithms and exponentials are where a browser's own mathematics would part from Node's.
  'a table of data': {
    problem: 'data',
    test: '0.3',
    functions: '+,*,cos,exp,log',
    evaluations: '500',
    stop: 'budget',
    '0.population': '40',
    '1.population': '40',
  },
};

const standingOf = ({ best, generations, evaluations }) => ({
  expression: best.expression,
  generations,
  evaluations,
});

test.each(Object.entries(RACES))(
  'the config and the command make the runs of the page, for %s',
  async (_, race) => {
    const page = await openLab({ pace: 'full', racers: '2', evaluations: '700', ...race });
    const shown = await runToEnd(page);
    const cwd = scratchFolder();
    for (const control of await page.getByRole('button', { name: /^Download/ }).all()) {
      const { name, path } = await savedBy(control);
      copyFileSync(path, join(cwd, name));
    }
    expect(cli('run lab.json --out out --no-report --workers 1', { cwd })).toMatchObject({ status: 0 });
    const stored = readFileSync(join(cwd, 'out/runs.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const names = await page.locator('.racer > legend').allTextContents();
    expect(names.map((name) => standingOf(stored.find(({ algorithm }) => algorithm === name)))).toEqual(
      shown,
    );

    const command = await page.locator('.card pre').last().textContent();
    const script = `${command.replace('countdown-gp', '"$0" "$1"')} --json`;
    const { stdout, stderr } = spawnSync('sh', ['-c', script, process.execPath, CLI], {
      cwd,
      encoding: 'utf8',
    });
    expect(stdout, stderr).not.toBe('');
    expect(standingOf(JSON.parse(stdout.trim().split('\n').at(-1)))).toEqual(shown[1]);
  },
);

test('a link repeats a race that was set up by hand', async () => {
  const page = await openLab({ pace: 'full', evaluations: '600' });
  await button(page, 'Deal a puzzle').click();
  await page.waitForURL(/numbers=/);
  await button(page, 'Remove tree-gp').click();
  await button(page, 'Add a racer').click();
  await page.getByLabel('Seed').fill('a & b');
  const shown = await runToEnd(page);
  const link = page.url();
  await page.goto('about:blank');
  await page.goto(link);
  expect(await page.locator('.racer > legend').allTextContents()).toEqual([
    'rpn-gp',
    'tree-random',
    'tree-gp-standard',
  ]);
  expect(await runToEnd(page)).toEqual(shown);
});
