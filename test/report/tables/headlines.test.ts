import { describe, expect, it } from 'vitest';
import { countdownPresenter } from '../../../src/problems/countdown/kind.js';
import { headlines } from '../../../src/report/tables/headlines.js';
import { algorithmTable, tableLegend } from '../../../src/report/tables/summary-tables.js';
import { madeSummary, PROVEN, times, UNKNOWN, UNPROVEN } from '../../support/made-results.js';

const said = async (...args) => headlines(await madeSummary(...args), countdownPresenter).join('\n');
const tenAt = (cost) => [times(10, (run) => cost + run)];
const tenOf = (run) => [times(10, () => run)];

describe('the lead', () => {
  it('is named where the tests put one ahead of all', async () => {
    expect(await said({ never: tenOf({ error: 4 }), slow: tenAt(60), fast: tenAt(20) })).toMatch(
      /^fast leads: .*24\.5 evaluations.* clearly beats slow and never\.\nfast reaches .* than slow/,
    );
  });

  it('is not named past the tests', async () => {
    const runs = { a: tenAt(20), b: tenAt(21), base: tenAt(90) };
    expect(await said(runs)).toMatch(/^a has the lowest ERT .* beats base, but is not clearly ahead of b\./);
    expect(await said(runs, { baseline: 'base' })).toMatch(/^a has the lowest .* was not tested against b\./);
    expect(await said({ a: tenAt(20), b: tenAt(20) })).toMatch(/^a shares the lowest ERT/);
  });

  it('goes by the final error without a success, and to none without answers', async () => {
    expect(await said({ a: tenOf({ error: 9 }), b: tenOf({ error: 2 }) }, { truths: [UNPROVEN] })).toMatch(
      /^No run reached the lowest possible distance\. b leads: it has the lowest median distance \(2\)/,
    );
    expect(await said({ a: tenOf({ error: null }) })).toContain('found no legal program');
  });

  it('comes with advice where the runs are too few for any test', async () => {
    expect(await said({ a: [[1]], b: [[2]] })).toContain('too few runs to tell. Add repeats.');
    expect(await said({ a: [[1]], b: [[2]], c: [[3]] })).toContain('Add repeats, or name a baseline.');
  });

  it('of a sweep is called optimistic', async () => {
    const algorithms = [
      { name: 'other' },
      ...['k2', 'k3'].map((name) => ({ name, variantOf: { name: 'gp' } })),
    ];
    const text = await said({ other: tenAt(1), k2: tenAt(50), k3: tenAt(51) }, { algorithms });
    expect(text).toMatch(/In the sweep gp, k2 has the lowest ERT .* but is not clearly ahead of k3/);
    expect(text).toContain('optimistic until rerun on fresh puzzles');
  });
});

describe('with test cases', () => {
  const holding = (count, at) => [times(20, (run) => ({ at: at + run, testError: run < count ? 0 : 7 }))];

  it('goes by the generalisation rate, and tests it', async () => {
    const runs = { quick: holding(7, 10), sound: holding(18, 500) };
    const { algorithms, comparisons } = await madeSummary(runs);
    // SciPy: binomtest(7, 20).proportion_ci(method="wilson") and fisher_exact([[7, 13], [18, 2]]).
    expect(algorithms[0]).toMatchObject({
      generalisationRate: 0.35,
      generalisationInterval: [expect.closeTo(0.1812, 4), expect.closeTo(0.5671, 4)],
    });
    expect(comparisons[0].generalisation).toMatchObject({ p: expect.closeTo(0.000772, 6), verdict: 'worse' });
    expect(await said(runs)).toMatch(/^sound leads: it has the highest generalisation rate \(90% of runs\)/);
  });

  it('lets no speed back a rate, but lets it break a tie', async () => {
    expect(await said({ a: holding(11, 10), b: holding(10, 500) })).toContain('is not clearly ahead of b');
    expect(await said({ a: holding(20, 500), b: holding(20, 10), c: holding(0, 1) })).toMatch(
      /^b leads: it shares the highest generalisation rate \(100% of runs\) at the lowest ERT/,
    );
    expect(await said({ a: holding(0, 10), b: holding(0, 500) })).toMatch(
      /^No success held .* median test distance/,
    );
  });

  it.each([
    ['a failure with no test error', PROVEN, { error: 1, testError: 0 }, 0],
    ['a test error that is not finite', PROVEN, { at: 5, testError: null }, 0],
    [
      'the rounding of a formula',
      { ...UNPROVEN, goal: { error: 1e-10, length: null } },
      { at: 5, testError: 1e-9, testR2: 1 },
      1,
    ],
    ['no test set', PROVEN, { at: 5 }, null],
    ['no goal', UNKNOWN, { error: 1, testError: 0 }, null],
    [
      'a threshold',
      { ...PROVEN, goal: { error: 2, length: 3 }, threshold: 2 },
      { at: 5, testError: 1 },
      null,
    ],
    [
      'an optimum above 0',
      { ...PROVEN, goal: { error: 2, length: 3 }, optimum: { error: 2 } },
      { at: 5, testError: 1 },
      null,
    ],
  ])('has the right rate for %s', async (_, truth, run, rate) => {
    expect((await madeSummary({ gp: [[run]] }, { truths: [truth] })).algorithms[0].generalisationRate).toBe(
      rate,
    );
  });
});

describe('against the exact solver', () => {
  const fast = { method: 'fast', expressions: 400, timing: { ms: 0.25 } };
  const both = { ...PROVEN, solvers: [...PROVEN.solvers, fast] };

  it('names each method with the figures of its row, and says that the solver wins', async () => {
    const summary = await madeSummary({ slow: [[900]], gp: [[100]] }, { truths: [both] });
    const { rows } = algorithmTable(summary, countdownPresenter);
    expect(rows.slice(1).map((row) => [row[0], ...row.slice(-2)])).toEqual([
      ['gp', '300', '1'],
      ['exact solver (bfs)', '500', '2'],
      ['exact solver (fast)', '400', '0.25'],
    ]);
    expect(headlines(summary, countdownPresenter).at(-1)).toBe(
      'The exact solver wins on time (4 times as quick); gp wins on operator applications (1.3 times fewer), but proves nothing. To reach the proven best distance, gp needs ' +
        '300 operator applications and 1 ms, against 500 and 2 ms for the BFS reference, and 400 and 0.25 ms for the fast method.',
    );
  });

  it('says when the search is quicker, and when it never succeeds', async () => {
    expect(await said({ gp: [[5]] }, { truths: [both] })).toContain(
      'gp wins on operator applications (27 times fewer) and time (5 times as quick)',
    );
    expect(await said({ gp: [[{ error: 1 }]] }, { truths: [both] })).toContain(
      'The exact solver wins on success: gp never reached',
    );
  });

  it('lets no low ERT hide a puzzle that was never solved', async () => {
    expect(await said({ gp: [[1], [{ error: 1, spent: 2 }]] }, { truths: [both] })).toContain(
      'The exact solver wins on success (gp never succeeded on 1 of the 2 puzzles); gp wins on operator applications',
    );
  });

  it('counts the search on the puzzles that the solver solved, and no others', async () => {
    const summary = await madeSummary({ gp: [[100], [900]] }, { truths: [both, UNPROVEN] });
    const last = algorithmTable(summary, countdownPresenter).rows.at(-1);
    expect([last[0], ...last.slice(-2)]).toEqual(['gp, on 1 puzzle', '300', '1']);
    expect(headlines(summary, countdownPresenter).at(-1)).toContain(
      'On the 1 puzzle with a proven optimum, the exact solver wins on time (4 times as quick); gp wins on operator applications (1.3 times fewer), but proves nothing. To reach the proven best distance there, gp needs 300 ',
    );
  });

  it('warns of the one cold timing in results of the first release', async () => {
    const { notes } = await madeSummary({ gp: [[5]] }, { truths: [{ ...PROVEN, timedCold: true }] });
    expect(notes).toEqual([expect.stringContaining('cold timing')]);
  });
});

describe('where the proof stops short', () => {
  const point = (operations, distance) => ({ operations, distance });
  const provenFront = [point(0, 10), point(1, 6), point(3, 2), point(4, 1)];
  const bounded = { ...PROVEN, goal: { error: 0, length: null }, provenFront, provenUpTo: 5 };

  it('says how far it goes, and counts nothing as optimal', async () => {
    const summary = await madeSummary({ gp: [[{ at: 10, length: 9 }]] }, { truths: [bounded] });
    expect(summary.algorithms[0]).toMatchObject({ optimalRate: null, lengthGap: null });
    const table = algorithmTable(summary, countdownPresenter);
    expect([...table.header, ...tableLegend(summary, countdownPresenter)].join()).not.toContain('proven');
    expect(table.rows[1][0]).toBe('exact solver, proven up to 5 operations');
    expect(table.rows[1]).not.toContain('100%');
    const text = headlines(summary, countdownPresenter).join('\n');
    expect(text).toContain('proven up to 5 operations');
    expect(text).not.toMatch(/wins|quick/);
  });

  it("holds a run's front against the proven one, as far as that goes", async () => {
    const front = [point(0, 10), point(2, 7), point(3, 2), point(6, 1.5)];
    const { algorithms } = await madeSummary({ gp: [[{ error: 1.5, front }]] }, { truths: [bounded] });
    expect(algorithms[0]).toMatchObject({ frontRate: 2 / 4, frontGap: expect.closeTo((7 - 6) / 10 / 3) });
  });
});
