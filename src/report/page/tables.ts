import type { Summary } from '../../analysis/summary/summary.js';
import { formatCount } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import { byClarity, comparisonLegend, comparisonTable } from '../tables/comparison-table.js';
import { algorithmTable, tableLegend } from '../tables/summary-tables.js';
import { type Html, html, notes } from './html.js';
import { table } from './table.js';

const MAX_COMPARISONS = 300;

export function summaryTable(summary: Summary, presenter: Presenter): Html {
  return html`${table('Summary', algorithmTable(summary, presenter))}${notes([tableLegend(summary, presenter).join(' ')])}`;
}

export function comparisonsTable({ comparisons }: Summary, presenter: Presenter): Html {
  const cut = comparisons.length > MAX_COMPARISONS;
  const shown = cut ? byClarity(comparisons).slice(0, MAX_COMPARISONS) : comparisons;
  return html`${table('Comparisons', comparisonTable(shown, presenter))}${notes([
    comparisonLegend(shown, presenter).join(' '),
    ...(cut
      ? [
          `These are the clearest ${MAX_COMPARISONS} of ${formatCount(comparisons.length)}; summary.json has all.`,
        ]
      : []),
  ])}`;
}
