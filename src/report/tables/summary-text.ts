import Table from 'cli-table3';
import type { Comparison, Summary } from '../../analysis/summary/summary.js';
import type { Results } from '../../experiment/records.js';
import { formatCount, plural } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import type { Presenter } from '../../problems/problem.js';
import {
  algorithmTable,
  byClarity,
  errorText,
  instanceTable,
  solverSentence,
  type TextTable,
  tableLegend,
} from './summary-tables.js';

const MOST_SENTENCES = 10;
/** The table of instances is shown only while it fits a screen. */
const MOST_INSTANCES = 24;
const MOST_COLUMNS = 6;

const NO_BORDERS = Object.fromEntries(
  ['top', 'bottom', 'left', 'right', 'mid']
    .flatMap((side) => [side, `${side}-mid`, `${side}-left`, `${side}-right`])
    .map((part) => [part, '']),
);

/** A name must not move the cursor or break a row. */
function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

/** A title breaks before its last word, which keeps the columns narrow. */
function tableLines({ header, rows }: TextTable): string[] {
  const table = new Table({
    chars: { ...NO_BORDERS, middle: '  ' },
    colAligns: header.map((_, column) => (column === 0 ? 'left' : 'right')),
    style: { border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  table.push(
    header.map((title) => ({
      content: printable(title).replace(/ (?=\S+$)/, '\n'),
      vAlign: 'bottom' as const,
    })),
    ...rows.map((row) => row.map(printable)),
  );
  return table
    .toString()
    .split('\n')
    .map((line) => line.trimEnd());
}

function instanceLines(summary: Summary, { instances }: Results, presenter: Presenter): string[] {
  if (instances.length < 2 || instances.length > MOST_INSTANCES || summary.algorithms.length > MOST_COLUMNS)
    return [];
  const hasGoal = instances.some(({ goal }) => goal.error !== null);
  const figures = hasGoal
    ? `the share of runs that reach the best ${presenter.errorName} (ERT)`
    : `the median ${presenter.errorName}`;
  return [
    `By ${presenter.instanceName}: ${figures}`,
    ...tableLines(instanceTable(summary, instances, presenter)),
  ];
}

function unclearLine(unclear: Comparison[], summary: Summary, { instanceName }: Presenter): string {
  const total = summary.comparisons.length;
  const share = `${unclear.length < total ? formatCount(unclear.length) : 'any'} of the ${plural(total, 'comparison')}`;
  if (unclear.some(({ verdict }) => verdict === 'unclear'))
    return `There is no clear difference in ${share}.`;
  const units = summary.instances.length > 1 ? `${instanceName}s` : 'runs';
  return `There is no clear difference in ${share}: too few ${units} to tell. Add some, or name a baseline.`;
}

/** Every sentence where they are few; else the clearest, and a count of the rest. */
function comparisonLines(summary: Summary, presenter: Presenter): string[] {
  const { comparisons } = summary;
  if (comparisons.length <= MOST_SENTENCES) return comparisons.map(({ sentence }) => sentence);
  const isClear = ({ verdict }: Comparison): boolean => verdict === 'better' || verdict === 'worse';
  const clear = byClarity(comparisons.filter(isClear));
  const unclear = comparisons.filter((comparison) => !isClear(comparison));
  const more = clear.length - MOST_SENTENCES;
  return [
    ...clear.slice(0, MOST_SENTENCES).map(({ sentence }) => sentence),
    ...(more > 0 ? [`… and ${plural(more, 'more clear difference')}.`] : []),
    ...(unclear.length > 0 ? [unclearLine(unclear, summary, presenter)] : []),
    'All comparisons are in summary.json, and in the output of --json.',
  ];
}

function winnerParagraphs({ winner, instances }: Summary, presenter: Presenter): string[][] {
  if (winner === null) return [];
  const place = instances.length > 1 ? ` on ${presenter.label(winner.instance)}` : '';
  return [
    [
      `Best found, by ${winner.algorithm}${place}, with ${presenter.errorName} ${errorText(winner.error)} (run ${winner.id}):`,
      `  ${presenter.view(winner.best).text}`,
    ],
    ...(presenter.findings?.(winner) ?? [])
      .filter(({ sentences }) => sentences.length > 0)
      .map(({ title, sentences }) => [title, ...sentences.map((sentence) => `  ${sentence}`)]),
  ];
}

/** The summary for the terminal. */
export function summaryText(summary: Summary, results: Results): string {
  const presenter = presenterOf(results.experiment.problem);
  const { name, runs, instances, notes } = summary;
  const scope =
    instances.length === 1 ? instances[0].label : plural(instances.length, presenter.instanceName);
  return [
    instanceLines(summary, results, presenter),
    [
      `${name}: ${plural(runs, 'run')} on ${scope}`,
      ...tableLines(algorithmTable(summary, presenter)),
      ...tableLegend(summary, presenter),
    ],
    notes,
    comparisonLines(summary, presenter),
    [solverSentence(summary, presenter)].filter(Boolean),
    ...winnerParagraphs(summary, presenter),
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
}
