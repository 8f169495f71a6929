import { range } from 'd3-array';
import { latexEscaped } from '../../tables/latex-text.js';
import type { PaperTable } from './paper.js';
import { printable, titleLines } from './text-table.js';

/** A float cannot break across pages, so a longer table becomes several. */
const ROWS_PER_FLOAT = 45;

const escaped = (text: string): string => latexEscaped(printable(text));

/** A hyphen is no minus sign. */
function figure(text: string): string {
  return escaped(text.replace(/^-/, '−'));
}

function float(table: PaperTable, start: number): string {
  const { header, rows, textColumns, best, caption, key } = table;
  const sides = header.map((_, column) => (column < textColumns ? 'l' : 'r'));
  const line = (cells: string[]): string => `      ${cells.join(' & ')} \\\\`;
  const titles = header.map((title, column) => {
    const lines = (column < textColumns ? [title] : titleLines(title)).map(escaped);
    return lines.length === 1
      ? lines[0]
      : `\\begin{tabular}[b]{@{}${sides[column]}@{}}${lines.join('\\\\')}\\end{tabular}`;
  });
  const body = rows.slice(start, start + ROWS_PER_FLOAT).flatMap((cells, offset) => {
    const row = start + offset;
    const texts = cells.map((cell, column) => (column < textColumns ? escaped : figure)(cell));
    const marked = texts.map((text, column) => (best?.[row]?.[column] ? `\\textbf{${text}}` : text));
    // The rows that are not ranked are the exact solver's.
    return [...(row === best?.length && offset > 0 ? ['      \\midrule'] : []), line(marked)];
  });
  return [
    '\\begin{table*}[tp]',
    '  \\centering\\small\\setlength{\\tabcolsep}{4pt}',
    ...(start === 0
      ? [`  \\caption{${escaped(caption)}}`, `  \\label{tab:${key.replace(/[^A-Za-z0-9]+/g, '-')}}`]
      : ['  \\addtocounter{table}{-1}\\caption[]{Continued.}']),
    '  \\smallskip',
    '  \\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    `    \\begin{tabular}{${sides.join('')}}`,
    '      \\toprule',
    line(titles),
    '      \\midrule',
    ...body,
    '      \\bottomrule',
    '    \\end{tabular}}',
    '\\end{table*}',
    '',
  ].join('\n');
}

/** Floats to `\input` into a paper. One that is wider than the text is scaled down to fit. */
export function latexText(tables: PaperTable[]): string {
  const floats = tables.flatMap((table) =>
    range(0, table.rows.length, ROWS_PER_FLOAT).map((start) => float(table, start)),
  );
  return ['% Needs \\usepackage{booktabs,graphicx}', ...floats].join('\n');
}
