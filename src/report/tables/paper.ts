import { range } from 'd3-array';
import type { Summary } from '../../analysis/summary.js';
import type { Presenter } from '../../problems/problem.js';
import { latexEscaped } from '../../tables/latex-text.js';
import {
  algorithmTable,
  comparisonLegend,
  comparisonTable,
  scopeText,
  tableLegend,
} from './summary-tables.js';
import { printable, type TextTable, titleLines } from './text-table.js';

/** A table that can be read apart from the text around it. */
interface PaperTable extends TextTable {
  /** For a label to refer to it by. */
  key: string;
  caption: string;
}

/** The summary, and the comparisons if there are any. Without `details`, it has only the columns that papers report. */
export function paperTables(summary: Summary, presenter: Presenter, details: boolean = false): PaperTable[] {
  const { name, comparisons, notes, sweeps, boundedProof } = summary;
  const figures = algorithmTable(summary, presenter, details);
  const caption = [
    `${scopeText(summary, presenter)}.`,
    ...tableLegend(summary, presenter, details),
    figures.best?.flat().includes(true) &&
      'Bold: the best figure where the runs are comparable, whether or not a test backs it.',
    sweeps.length > 0 &&
      `The best setting of a sweep was picked by these runs, so its figures are optimistic.`,
    details && boundedProof?.among && `The proof is among ${boundedProof.among}.`,
    ...notes,
  ];
  const tests = {
    ...comparisonTable(comparisons, presenter),
    key: `${name}-comparisons`,
    caption: `${name}: the algorithms compared in pairs. ${comparisonLegend(comparisons, presenter)}`,
  };
  return [
    { ...figures, key: `${name}-summary`, caption: caption.filter(Boolean).join(' ') },
    ...(comparisons.length > 0 ? [tests] : []),
  ];
}

/** `<` opens a tag only before a letter or the like, so `< 0.001` can stay as it is. */
function markdownEscaped(text: string): string {
  return printable(text).replace(/[\\`*_[\]|~$&]|<(?! )/g, '\\$&');
}

function markdownTable({ header, rows, textColumns, best, caption }: PaperTable): string {
  const rule = header.map((_, column) => (column < textColumns ? ':--' : '--:'));
  const body = rows.map((cells, row) =>
    cells.map(markdownEscaped).map((text, column) => (best?.[row]?.[column] ? `**${text}**` : text)),
  );
  const lines = [header.map(markdownEscaped), rule, ...body].map((cells) => `| ${cells.join(' | ')} |`);
  // Pandoc takes a paragraph that starts so for the table's caption.
  return `${lines.join('\n')}\n\nTable: ${markdownEscaped(caption)}\n`;
}

export function markdownText(tables: PaperTable[]): string {
  return tables.map(markdownTable).join('\n');
}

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
