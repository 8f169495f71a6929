import type { TextTable } from '../tables/text-table.js';
import { type Html, html } from './html.js';

/** A variant's name may break between its options. */
function breakable(name: string): Html {
  return html`${name.split(/(?<=[[,])(?=[a-z])/i).map((piece, index) => (index === 0 ? piece : html`<wbr>${piece}`))}`;
}

/**
 * It scrolls by itself, from the keyboard too, and keeps its first column in view. `named` gives the markup
 * of a row's first cell.
 */
export function table(
  label: string,
  { header, rows, textColumns, best }: TextTable,
  named: (name: string, row: number) => Html | string = breakable,
): Html {
  const kind = (column: number): string => (column < textColumns ? 'text' : 'figure');
  const head = header.map(
    (title, column) => html`<th scope="col" class="${kind(column)}">${breakable(title)}</th>`,
  );
  const body = rows.map((cells, row) => {
    const markup = cells.map((cell, column) =>
      column === 0
        ? html`<th scope="row" class="text">${named(cell, row)}</th>`
        : html`<td class="${kind(column)}${best?.[row]?.[column] ? ' best' : ''}">${column < textColumns ? breakable(cell) : cell}</td>`,
    );
    return html`<tr>${markup}</tr>\n`;
  });
  return html`<div class="table" role="region" aria-label="${label}" tabindex="0">
<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}
