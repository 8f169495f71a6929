import { mean, median, sum } from 'd3-array';
import { percent } from '../../analysis/sentences.js';
import type { Summary } from '../../analysis/summary.js';
import type { InstanceRecord } from '../../experiment/records.js';
import { formatCount, plural } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import {
  algorithmTable,
  byClarity,
  comparisonLegend,
  comparisonTable,
  instanceLegend,
  instanceTable,
  tableLegend,
} from '../tables/summary-tables.js';
import { type TextTable, UNKNOWN } from '../tables/text-table.js';
import { type Html, html, notes } from './html.js';
import { MAX_PAGE_INSTANCES } from './instance-views.js';
import type { InstanceView } from './page-data.js';

/** A variant's name may break between its options. */
function breakable(name: string): Html {
  return html`${name.split(/(?<=[[,])(?=[a-z])/i).map((piece, index) => (index === 0 ? piece : html`<wbr>${piece}`))}`;
}

/** What a figure has in brackets stands beneath it, which keeps a table narrow. */
function figure(text: string): Html {
  const [value, rest] = text.split(/(?= \()/);
  return html`${value}${rest ? html`<small>${rest}</small>` : ''}`;
}

/**
 * It scrolls by itself, from the keyboard too, and keeps its first column in view. The note above it is for
 * saying so. `named` gives the markup of a row's first cell.
 */
function table(
  label: string,
  { header, rows, textColumns, best }: TextTable,
  named: (name: string, row: number) => Html | string = breakable,
): Html {
  const kind = (column: number): string => (column < textColumns ? 'text' : 'figure');
  const head = header.map(
    (title, column) =>
      html`<th scope="col" class="${kind(column)}"><button title="Sort by this column">${breakable(title)}</button></th>`,
  );
  const body = rows.map((cells, row) => {
    const markup = cells.map((cell, column) =>
      column === 0
        ? html`<th scope="row" class="text">${named(cell, row)}</th>`
        : html`<td class="${kind(column)}${best?.[row]?.[column] ? ' best' : ''}">${column < textColumns ? breakable(cell) : figure(cell)}</td>`,
    );
    return html`<tr>${markup}</tr>\n`;
  });
  return html`<p class="note on-screen"></p><div class="table" role="region" aria-label="${label}" tabindex="0">
<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

const MAX_COMPARISONS = 300;

export function summaryTable(summary: Summary, presenter: Presenter): Html {
  return html`${table('Summary', algorithmTable(summary, presenter))}${notes([tableLegend(summary, presenter).join(' ')])}`;
}

export function comparisonsTable({ comparisons }: Summary, presenter: Presenter): Html {
  const cut = comparisons.length > MAX_COMPARISONS;
  const shown = cut ? byClarity(comparisons).slice(0, MAX_COMPARISONS) : comparisons;
  const rest =
    cut &&
    `These are the clearest ${MAX_COMPARISONS} of ${formatCount(comparisons.length)}; summary.json has all.`;
  return html`${table('Comparisons', comparisonTable(shown, presenter))}${notes([comparisonLegend(shown, presenter), rest])}`;
}

/** An instance, and how the algorithms did on it together. */
export interface Difficulty {
  truth: InstanceRecord;
  outcome: Summary['instances'][number];
  /** The share of all runs that succeeded. Null where success is not defined. */
  rate: number | null;
}

const MAX_CELLS = 20_000;

/** The instances that the page has room for: by fewest successes, then dearest, then highest error. */
export function hardestInstances({ instances }: Summary, truths: InstanceRecord[]): Difficulty[] {
  return instances
    .map((outcome, index) => {
      const { algorithms } = outcome;
      const truth = truths[index];
      const runs = sum(algorithms, (algorithm) => algorithm.runs);
      const successes = sum(algorithms, (algorithm) => (algorithm.closestRate ?? 0) * algorithm.runs);
      const rate = truth.goal.error === null ? null : Math.round(successes) / runs;
      const cost = mean(algorithms, ({ ert }) => ert) ?? 0;
      return { truth, outcome, rate, cost, error: median(algorithms, ({ medianError }) => medianError) ?? 0 };
    })
    .filter(({ outcome }) => outcome.algorithms.length > 0)
    .sort((a, b) => (a.rate ?? 0) - (b.rate ?? 0) || b.cost - a.cost || b.error - a.error)
    .slice(0, MAX_PAGE_INSTANCES);
}

/** A row for each instance, hardest first. A name leads to its programs, where the picker has them. */
export function difficultyTable(
  summary: Summary,
  hardest: Difficulty[],
  views: InstanceView[],
  presenter: Presenter,
): Html {
  const { instanceName, errorName } = presenter;
  const listed = hardest.slice(0, Math.ceil(MAX_CELLS / summary.algorithms.length));
  const { header, rows } = instanceTable(
    { ...summary, instances: listed.map(({ outcome }) => outcome) },
    listed.map(({ truth }) => truth),
    presenter,
  );
  const hasRates = listed.some(({ rate }) => rate !== null);
  if (hasRates) {
    header.splice(1, 0, 'all runs');
    for (const [row, { rate }] of listed.entries())
      rows[row].splice(1, 0, rate === null ? UNKNOWN : `${percent(rate)}%`);
  }
  const pickable = new Set(views.map(({ id }) => id));
  const linked = (name: string, row: number): Html | string => {
    const { id } = listed[row].outcome;
    return pickable.has(id)
      ? html`<a data-instance href="?${String(new URLSearchParams({ instance: id }))}#programs">${name}</a>`
      : name;
  };
  const total = summary.instances.length;
  return html`${table(`By ${instanceName}`, { header, rows, textColumns: 1 }, linked)}${notes([
    hasRates
      ? 'The hardest come first: those where the smallest share of all runs succeeded.'
      : `Those with the highest ${errorName} come first.`,
    instanceLegend(
      summary,
      hardest.map(({ truth }) => truth),
      presenter,
    ),
    listed.length < total &&
      `These are ${formatCount(listed.length)} of ${plural(total, instanceName)}; summary.csv has all.`,
  ])}`;
}
