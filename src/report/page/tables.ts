import type { Summary } from '../../analysis/summary/summary.js';
import { formatCount } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import { byClarity, comparisonLegend, comparisonTable } from '../tables/comparison-table.js';
import { algorithmTable, tableLegend } from '../tables/summary-tables.js';
import type { TextTable } from '../tables/text-table.js';
import { type Html, html, notes } from './html.js';

const MAX_COMPARISONS = 300;

/** Its first `textColumns` hold words, the others figures. It scrolls by itself, from the keyboard too. */
function table(label: string, { header, rows, textColumns }: TextTable): Html {
  const kind = (column: number): string => (column < textColumns ? 'text' : 'figure');
  const head = header.map((title, column) => html`<th scope="col" class="${kind(column)}">${title}</th>`);
  const body = rows.map(
    (row) => html`<tr>${row.map((cell, column) => html`<td class="${kind(column)}">${cell}</td>`)}</tr>\n`,
  );
  return html`<div class="table" role="region" aria-label="${label}" tabindex="0">
<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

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
