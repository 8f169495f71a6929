import type { PaperTable } from './paper.js';
import { printable } from './text-table.js';

/** `<` opens a tag only before a letter or the like, so `< 0.001` can stay as it is. */
function escaped(text: string): string {
  return printable(text).replace(/[\\`*_[\]|~$&]|<(?! )/g, '\\$&');
}

function tableText({ header, rows, textColumns, best, caption }: PaperTable): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const body = rows.map((cells, row) =>
    line(cells.map((cell, column) => (best?.[row]?.[column] ? `**${escaped(cell)}**` : escaped(cell)))),
  );
  const rule = header.map((_, column) => (column < textColumns ? ':--' : '--:'));
  // Pandoc takes a paragraph that starts so for the table's caption.
  return [line(header.map(escaped)), line(rule), ...body, '', `Table: ${escaped(caption)}`, ''].join('\n');
}

export function markdownText(tables: PaperTable[]): string {
  return tables.map(tableText).join('\n');
}
