import { ascending, bisectLeft, bisectRight, groups, mean, sort } from 'd3-array';
import type { Algorithm } from '../experiment/records.js';
import { denoised } from './measures.js';
import type { Cell } from './outcomes.js';
import { canGeneralise, mediansOf, runsOf } from './performance.js';
import { ertOf } from './stats/intervals.js';
import { type Comparison, type Lead, type Summary, winnerOf } from './summary.js';

/** Algorithms rank by the first of these that tells them apart. Only the rate is better when higher. */
const FIGURES = ['generalisationRate', 'ert', 'meanRank', 'medianTestError', 'medianError'] as const;

/** The figures that rank an algorithm, for the verdict and the charts alike. */
export type Merit = { name: string } & Record<Lead['by'], number | null>;

/**
 * Each algorithm's mean rank by its median test error, or else its median error. Errors of different
 * instances may be in different units, and ranks are not. It covers the instances where success is not
 * defined, and that all have run on. With fewer than two of those, or of algorithms, it is empty.
 */
function meanRanks(algorithms: Cell[][]): number[] {
  const unrated = algorithms.flat().filter(({ truth }) => truth.goal.error === null);
  const fields = groups(unrated, ({ truth }) => truth.instance.id)
    .map(([, cells]) => cells.map((cell) => mediansOf([cell])))
    .filter(({ length }) => length === algorithms.length);
  if (fields.length < 2 || algorithms.length < 2) return [];
  const ranks = fields.map((field) => {
    const figure = field.some(({ medianTestError }) => medianTestError !== null)
      ? 'medianTestError'
      : 'medianError';
    const errors = field.map((one) => denoised(one[figure], one.medianTestR2) ?? Infinity);
    const sorted = errors.toSorted(ascending);
    // Ties share the mean of their places.
    return errors.map((error) => (bisectLeft(sorted, error) + bisectRight(sorted, error) + 1) / 2);
  });
  return algorithms.map((_, index) => mean(ranks, (row) => row[index]) as number);
}

/** Of the algorithms that have runs. Test figures rank them only if all have those. */
export function meritsOf(algorithms: { name: string; cells: Cell[] }[]): Merit[] {
  const run = algorithms.filter(({ cells }) => cells.length > 0);
  const untested = new Set(
    run.flatMap(({ cells }) => cells.flatMap(({ truth, isTested }) => (isTested ? [] : truth.instance.id))),
  );
  const alike = run.map(({ cells }) =>
    cells.map((cell) =>
      cell.isTested && untested.has(cell.truth.instance.id) ? { ...cell, isTested: false } : cell,
    ),
  );
  const ranks = meanRanks(alike);
  return alike.map((cells, index) => ({
    name: run[index].name,
    generalisationRate: mean(runsOf(cells.filter(canGeneralise)), (one) => Number(one.generalises)) ?? null,
    ert: ertOf(runsOf(cells.filter(({ truth }) => truth.goal.error !== null))),
    meanRank: ranks[index] ?? null,
    ...mediansOf(cells),
  }));
}

/** The best first, and the figure that ranks them. There is none where no run has an answer to speak of. */
export function rankingOf(merits: Merit[]): { ranked: Merit[]; by: Lead['by'] | undefined } {
  const rates = new Set(merits.map((one) => one.generalisationRate));
  // Where no success holds on the test set, how soon it came is no merit.
  const figures = FIGURES.slice(rates.size > 1 ? 0 : rates.has(0) ? 2 : 1);
  const costs = figures.map(
    (figure) => (one: Merit) =>
      figure === 'generalisationRate' ? -(one[figure] ?? -1) : (one[figure] ?? Infinity),
  );
  const ranked = sort(merits, ...costs);
  return { ranked, by: figures.find((figure) => typeof ranked[0]?.[figure] === 'number') };
}

/** A lead on the test set is not backed by a better fit to the training set, nor the other way round. */
function backedWinner(comparison: Comparison, by: Lead['by'], areTested: boolean): string | undefined {
  const { success, generalisation, testError } = comparison;
  if (generalisation && generalisation.aRate !== generalisation.bRate && by === 'generalisationRate')
    return winnerOf(comparison, [generalisation]);
  if (by !== 'ert' && by !== 'generalisationRate' && testError && areTested)
    return winnerOf(comparison, [testError]);
  return winnerOf(comparison, success ? [comparison, success] : [comparison]);
}

/** The comparisons are corrected as a whole, so they still hold for a leader that is picked afterwards. */
export function leadAmong(merits: Merit[], comparisons: Comparison[]): Lead | null {
  const { ranked, by } = rankingOf(merits);
  const [leader, ...others] = ranked;
  if (!by) return null;
  const { name } = leader;
  const byRival = new Map(
    comparisons
      .filter(({ a, b }) => a === name || b === name)
      .map((one) => [one.a === name ? one.b : one.a, one]),
  );
  const areTested = comparisons.every(({ testError }) => testError);
  const lead: Lead = { name, by, clearlyBeats: [], notSeparated: [], untested: [] };
  for (const rival of others) {
    const comparison = byRival.get(rival.name);
    if (!comparison) lead.untested.push(rival.name);
    else if (backedWinner(comparison, by, areTested) === name) lead.clearlyBeats.push(rival.name);
    else lead.notSeparated.push(rival.name);
  }
  return lead;
}

export function sweepLeads(
  planned: Algorithm[],
  merits: Merit[],
  comparisons: Comparison[],
): Summary['sweeps'] {
  const sweepOf = new Map(planned.map(({ name, variantOf }) => [name, variantOf?.name]));
  return groups(merits, ({ name }) => sweepOf.get(name)).flatMap(([sweep, variants]) => {
    if (sweep === undefined || variants.length < 2) return [];
    const lead = leadAmong(variants, comparisons);
    return lead ? { sweep, ...lead } : [];
  });
}
