import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readRivals } from '../../src/analysis/rivals.js';
import { summarize } from '../../src/analysis/summarize.js';
import { sideBySide } from '../../src/node/report/side-by-side.js';
import { checkOutFile } from '../../src/node/report/write-report.js';
import { countdownPresenter } from '../../src/problems/countdown/kind.js';
import { CHART_NAMES, figuresOf } from '../../src/report/charts/catalogue.js';
import { readStudy } from '../../src/report/charts/study.js';
import { csvText } from '../../src/report/tables/csv.js';
import { headlines } from '../../src/report/tables/headlines.js';
import { latexText, paperTables } from '../../src/report/tables/paper.js';
import { runRows } from '../../src/report/tables/summary-files.js';
import { madeResults, madeSummary, PROVEN, times } from '../support/made-results.js';

const HEADER = 'algorithm,instance,repeat,evaluations,error';
const front = (...points) => points.map(([operations, distance]) => ({ operations, distance }));
const TRUTHS = [
  { ...PROVEN, provenFront: front([0, 50], [1, 8], [3, 0]) },
  { ...PROVEN, goal: { error: 2, length: 3 }, optimum: { distance: 2, operations: 3 } },
];
const OURS = [
  times(8, (run) => ({ at: 500 + run, distance: 0, operations: 3 })),
  [{ error: 5, distance: 5, operations: 3 }],
];

async function compared(text, ours = madeResults({ gp: OURS }, { truths: TRUTHS })) {
  const rivals = await readRivals({ name: 'rival.csv', bytes: [Buffer.from(text)] }, ours, () => {});
  const both = await sideBySide([
    { folder: 'ours', results: ours, notes: [] },
    { folder: 'rival.csv', ...rivals },
  ]);
  return { ...both, summary: summarize(both.results, both.outcomes) };
}

/** Seven successes, after 10 to 16 evaluations, and a failure. Each run goes on to 1,000. */
const ROWS = times(8, (run) => [
  `deap,p0,${run},1,inf`,
  `deap,p0,${run},2,9.5`,
  `deap,p0,${run},${10 + run},${run < 7 ? 0 : 4}`,
  `deap,p0,${run},1000,${run < 7 ? 0 : 4}`,
]).flat();
const TABLE = [HEADER, ...ROWS].join('\n');

it('gives the figures and tests that the same runs of our own would have', async () => {
  const { summary } = await compared(TABLE);
  const own = await madeSummary({ gp: [OURS[0]], deap: [[...times(7, (run) => 10 + run), { error: 4 }]] });
  expect(summary.comparisons).toEqual(own.comparisons);
  expect(summary.algorithms[1]).toMatchObject({
    runs: 8,
    closestRate: 7 / 8,
    ert: (91 + 1000) / 7,
    errorGap: 0.5,
  });
  expect(summary.notes).toEqual(['ours: Left out 1 puzzle that not all have.']);
});

it('reads rows in any order, as a spreadsheet saves them', async () => {
  const rows = ROWS.toReversed().map((row) => row.replaceAll(',', ';').replace('.', ','));
  const saved = ['\uFEFFOur runs', '', 'Algorithm;Instance;Repeat;Evaluations;Error', ...rows, ';;;;'].join(
    '\r\n',
  );
  expect((await compared(saved)).summary).toEqual((await compared(TABLE)).summary);
});

describe('what the table cannot tell', () => {
  it('stays empty in the tables', async () => {
    const { summary, outcomes } = await compared(TABLE);
    const unknown = {
      optimalRate: null,
      lengthGap: null,
      applications: null,
      timing: { ms: null, ertMs: null },
    };
    expect(summary.algorithms[1]).toMatchObject(unknown);
    expect(csvText([...runRows(outcomes, countdownPresenter)])).toMatch(
      /deap,p0,[^\n]*,0,,0,,0,3,1000,,10,,,,/,
    );
    expect(headlines(summary, countdownPresenter).at(-1)).toContain(
      'The table of deap has no operator applications',
    );
  });

  it('is left out of the charts', async () => {
    const chartsOf = async (text) => {
      const study = await readStudy((await compared(text)).results);
      const shows = ({ points }) => points.some(({ algorithm }) => algorithm === 'deap');
      return CHART_NAMES.filter((name) => figuresOf(name, study, []).some(shows)).join(' ');
    };
    expect(await chartsOf(TABLE)).toBe('convergence ecdf success evaluations final difficulty');
    expect(await chartsOf(`${HEADER},operations\ndeap,p0,123456789,7,0,3`)).toContain(
      'front success evaluations ecdf-optimal',
    );
  });

  it('ranks nobody', async () => {
    const ours = madeResults({ gp: [times(8, () => ({ at: 900, testError: 0 }))] });
    const { summary } = await compared(TABLE, ours);
    expect(summary.algorithms.map(({ generalisationRate }) => generalisationRate)).toEqual([1, null]);
    expect(summary.lead).toMatchObject({ name: 'deap', by: 'ert' });
  });
});

it('counts lengths where it has them', async () => {
  const { summary } = await compared(`${HEADER},operations\nx,p0,1,5,0,7\nx,p0,1,9,0,3\nx,p0,2,5,0,5`);
  expect(summary.algorithms[1]).toMatchObject({ ert: 5, optimalRate: 0.5, lengthGap: 1 });
});

it('keeps names apart, and as text', async () => {
  const { summary } = await compared(`${HEADER}\ngp,p0,1,5,0\n"\\input{x} & 5%",p0,1,5000,3`);
  expect(summary.algorithms.map(({ name }) => name)).toEqual([
    'ours/gp',
    'rival.csv/\\input{x} & 5%',
    'rival.csv/gp',
  ]);
  expect(latexText(paperTables(summary, countdownPresenter))).not.toContain('\\input');
  expect(summary.notes.join()).toContain('spent up to 5,000 evaluations, past our budget of 1,000');
});

it.each([
  ['x,p1,0,5,1,', 'line 3: the error 1 beats the proven optimum of 2'],
  ['x,p0,1,5,-1,', 'line 3: the error -1 beats'],
  ['x,p0,1,5,0,2', 'line 3: the error 0 with 2 operations beats'],
  ['x,p0,1,5,7,2', 'line 3: the error 7 with 2 operations beats'],
  ['x,p9,0,5,1,', 'line 3: the results have no instance "p9"'],
  ['x,p0,0,11,21,', 'line 3: the error rises, from 20 on line 2'],
  ['x,p0,0,9,19,', 'line 2: the error rises, from 19 on line 3'],
  ['x,p0,0,10,19,', 'line 3: the error differs at the same evaluations'],
  ['x,p0,0,,19,', 'line 3: evaluations must be a whole number'],
  ['x,p0,0,11,,', 'line 3: the error must be a number'],
  ['x,p0,0,11,low,', 'line 3: "low" in the column "error"'],
  [',p0,0,11,3,', 'line 3: the algorithm needs a name'],
])('refuses the row %s', async (row, message) => {
  const refusal = { name: 'InputError', message: expect.stringContaining(message) };
  await expect(compared(`${HEADER},operations\nx,p0,0,10,20,\n${row}`)).rejects.toMatchObject(refusal);
});

it("refuses a negative error on a module's problem too", async () => {
  const made = madeResults({ gp: OURS }, { truths: TRUTHS });
  const ours = {
    ...made,
    experiment: { ...made.experiment, problem: { module: 'own.js', arities: {} } },
    instances: [{ instance: { id: 'p0' }, goal: { error: null, length: null }, optimum: null, solvers: [] }],
  };
  await expect(compared(`${HEADER}\nx,p0,0,5,-3`, ours)).rejects.toThrow(
    'line 2: the error -3 beats the lowest possible of 0',
  );
});

it('names a missing column, and lets no output replace the table', async () => {
  await expect(compared('algorithm,instance,evaluations,error\nx,p0,1,0')).rejects.toThrow(
    'line 1 lacks repeat',
  );
  await expect(checkOutFile(join('out', 'runs.csv'), ['ours', './out/runs.csv'])).rejects.toThrow(
    'another --out',
  );
});
