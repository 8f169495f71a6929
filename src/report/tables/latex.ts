import { range } from 'd3-array';
import type { PaperTable } from './paper.js';
import { printable, titleLines } from './text-table.js';

/** A float cannot break across pages, so a longer table becomes several. */
const ROWS_PER_FLOAT = 45;

/** From α to ω. LaTeX has no omicron, since it looks like an o. */
const GREEK =
  'alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma tau upsilon phi chi psi omega';

/** What pdfLaTeX would read as markup, print as another sign, or not know. */
const ESCAPES = new Map<string, string>([
  ...[...'#$%&_{}'].map((sign): [string, string] => [sign, `\\${sign}`]),
  // After a row's end, these would be read as its options.
  ...[...'[]*'].map((sign): [string, string] => [sign, `{${sign}}`]),
  ...[...'<>|'].map((sign): [string, string] => [sign, `$${sign}$`]),
  ...GREEK.split(' ').map((name, index): [string, string] => [
    String.fromCodePoint('α'.charCodeAt(0) + index),
    name === 'o' ? name : `$\\${name}$`,
  ]),
  ...Object.entries({
    '\\': '\\textbackslash{}',
    '^': '\\textasciicircum{}',
    '~': '\\textasciitilde{}',
    '"': '\\texttt{"}',
    '`': '\\textasciigrave{}',
    '–': '--',
    '−': '$-$',
    '²': '$^2$',
    '∞': '$\\infty$',
    '→': '$\\rightarrow$',
    '≤': '$\\leq$',
    '≥': '$\\geq$',
  }),
]);

function escaped(text: string): string {
  return printable(text).replace(/./gu, (sign, at, whole) =>
    sign === '-' && whole[at + 1] === '-' ? '-{}' : (ESCAPES.get(sign) ?? sign),
  );
}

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
