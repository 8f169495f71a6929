import type { Comparison, Summary } from '../../analysis/summary/summary.js';
import { formatCount } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import { formatValue } from '../charts/drawing/text.js';
import { algorithmTable, byClarity, type TextTable, tableLegend } from '../tables/summary-tables.js';
import { type Html, html, notes } from './html.js';

const MAX_COMPARISONS = 300;

const VERDICTS: Record<Comparison['verdict'], string> = {
  better: 'A is better',
  worse: 'B is better',
  unclear: 'no clear difference',
  'too-few': 'too few to tell',
};

/** Its first `textColumns` hold words, the others figures. It scrolls by itself, from the keyboard too. */
function table(label: string, { header, rows }: TextTable, textColumns: number): Html {
  const kind = (column: number): string => (column < textColumns ? 'text' : 'figure');
  const head = header.map((title, column) => html`<th scope="col" class="${kind(column)}">${title}</th>`);
  const body = rows.map(
    (row) => html`<tr>${row.map((cell, column) => html`<td class="${kind(column)}">${cell}</td>`)}</tr>\n`,
  );
  return html`<div class="table" role="region" aria-label="${label}" tabindex="0">
<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export function summaryTable(summary: Summary, presenter: Presenter): Html {
  return html`${table('Summary', algorithmTable(summary, presenter), 1)}${notes(tableLegend(summary, presenter))}`;
}

export function comparisonTable({ comparisons }: Summary): Html {
  const cut = comparisons.length > MAX_COMPARISONS;
  const shown = cut ? byClarity(comparisons).slice(0, MAX_COMPARISONS) : comparisons;
  const rows = shown.map(({ a, b, verdict, test, a12, p, pAdjusted }) => [
    a,
    b,
    VERDICTS[verdict],
    test,
    a12.toFixed(2),
    formatValue(p),
    formatValue(pAdjusted),
  ]);
  const header = ['A', 'B', 'verdict', 'test', 'A12', 'p', 'adjusted p'];
  return html`${table('Comparisons', { header, rows }, 4)}${notes([
    "A12: the chance that a run of A beats a run of B. The verdict rests on p as adjusted by Holm's method.",
    ...(cut
      ? [
          `These are the clearest ${MAX_COMPARISONS} of ${formatCount(comparisons.length)}; summary.json has all.`,
        ]
      : []),
  ])}`;
}
