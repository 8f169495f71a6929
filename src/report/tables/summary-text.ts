import Table from 'cli-table3';
import { range, sum } from 'd3-array';
import { sampledText } from '../../analysis/sentences.js';
import { isClear, type Summary, testsOf } from '../../analysis/summary.js';
import type { Results } from '../../experiment/records.js';
import { errorText, inRows, plural } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import type { Presenter } from '../../problems/problem.js';
import { headlines } from './headlines.js';
import {
  algorithmTable,
  byClarity,
  densityCell,
  instanceLegend,
  instanceTable,
  scopeText,
  tableLegend,
} from './summary-tables.js';
import { printable, type TextTable, titleLines, UNKNOWN } from './text-table.js';

const MOST_SENTENCES = 50;
/** The table of instances is shown only while a person could read it. */
const MOST_INSTANCES = 200;
const MOST_COLUMNS = 12;
const FEW_INSTANCES = 10;
const LINE_WIDTH = 100;
const TABLE_WIDTH = 132;
const GUTTER = '  ';

const NO_BORDERS = Object.fromEntries(
  ['top', 'bottom', 'left', 'right', 'mid']
    .flatMap((side) => [side, `${side}-mid`, `${side}-left`, `${side}-right`])
    .map((part) => [part, '']),
);

function blockLines({ header, rows, textColumns }: TextTable): string[] {
  const table = new Table({
    chars: { ...NO_BORDERS, middle: GUTTER },
    colAligns: header.map((_, column) => (column < textColumns ? 'left' : 'right')),
    style: { border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  table.push(
    header.map((title, column) => ({
      content: column < textColumns ? printable(title) : titleLines(title).join('\n'),
      vAlign: 'bottom' as const,
    })),
    ...rows.map((row) => row.map(printable)),
  );
  return table
    .toString()
    .split('\n')
    .map((line) => line.trimEnd());
}

/** A table that is wider than a terminal goes on in a further block, which repeats the rows' names. */
function tableLines(table: TextTable): string[] {
  const { header, rows } = table;
  const widths = header.map((title, column) => {
    const texts = [...titleLines(title), ...rows.map((row) => row[column])];
    return Math.max(...texts.map(({ length }) => length)) + GUTTER.length;
  });
  const fits = (columns: number[]): boolean => sum([0, ...columns], (one) => widths[one]) <= TABLE_WIDTH;
  return inRows(range(1, header.length), fits).flatMap((columns, index) => {
    const part = (cells: string[]): string[] => [0, ...columns].map((column) => cells[column]);
    const shown = rows
      .map(part)
      .filter((row) => index === 0 || row.slice(1).some((cell) => cell !== UNKNOWN));
    return [...(index > 0 ? [''] : []), ...blockLines({ ...table, header: part(header), rows: shown })];
  });
}

/** The legend's short sentences, several to a line. */
function packed(sentences: string[]): string[] {
  return inRows(sentences, (row) => row.join(' ').length <= LINE_WIDTH).map((row) => row.join(' '));
}

function instanceLines(summary: Summary, { instances }: Results, presenter: Presenter): string[] {
  if (instances.length === 1 && instances[0].density)
    return [`Density of solutions: ${densityCell(instances[0])}, among ${sampledText(presenter)}.`];
  if (instances.length < 2 || summary.runs === 0) return [];
  if (instances.length > MOST_INSTANCES || summary.algorithms.length > MOST_COLUMNS)
    return [`The table by ${presenter.instanceName} is too large to print. It is in summary.csv.`];
  return [
    instanceLegend(summary, instances, presenter),
    ...tableLines(instanceTable(summary, instances, presenter)),
  ];
}

/** Errors in different units say little when pooled, so a few instances with no rates are shown one by one. */
function needsRows({ instances, algorithms }: Summary): boolean {
  const isUnrated = instances.some((one) => one.algorithms.some(({ closestRate }) => closestRate === null));
  return isUnrated && instances.length <= FEW_INSTANCES && algorithms.length <= MOST_COLUMNS;
}

/** Every sentence where they are few; else the clearest, and a count of the rest. */
function comparisonLines({ comparisons }: Summary): string[] {
  // A lone one is among the headlines.
  if (comparisons.length < 2) return [];
  if (comparisons.length <= MOST_SENTENCES) return comparisons.map(({ sentence }) => sentence);
  const ranked = byClarity(comparisons);
  const rest = ranked.slice(MOST_SENTENCES);
  const clear = rest.filter((comparison) => testsOf(comparison).some(isClear)).length;
  return [
    ...ranked.slice(0, MOST_SENTENCES).map(({ sentence }) => sentence),
    `… and ${plural(rest.length, 'more comparison')}, with ${plural(clear, 'clear difference')}. All are in summary.json.`,
  ];
}

function winnerParagraphs({ winner, instances }: Summary, presenter: Presenter): string[][] {
  if (winner === null) return [];
  const place = instances.length > 1 ? ` on ${presenter.label(winner.instance)}` : '';
  const { testError = null } = winner.best as { testError?: number | null };
  const test = testError === null ? '' : ` and test ${presenter.errorName} ${errorText(testError)}`;
  return [
    [
      `Best found, by ${winner.algorithm}${place}, with ${presenter.errorName} ${errorText(winner.error)}${test} (run ${winner.id}):`,
      `  ${presenter.view(winner.best).text}`,
    ],
    ...(presenter.findings?.(winner) ?? [])
      .filter(({ sentences }) => sentences.length > 0)
      .map(({ title, sentences }) => [title, ...sentences.map((sentence) => `  ${sentence}`)]),
  ];
}

/** The summary for the terminal. `details` adds a row for each instance, and every comparison. */
export function summaryText(summary: Summary, results: Results, { details = false } = {}): string {
  const presenter = presenterOf(results.experiment.problem);
  return [
    [
      scopeText(summary, presenter),
      ...tableLines(algorithmTable(summary, presenter)),
      ...packed(tableLegend(summary, presenter)),
    ],
    summary.notes,
    headlines(summary, presenter),
    ...winnerParagraphs(summary, presenter),
    details ? comparisonLines(summary) : [],
    details || needsRows(summary) ? instanceLines(summary, results, presenter) : [],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
}
