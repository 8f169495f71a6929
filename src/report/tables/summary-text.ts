import Table from 'cli-table3';
import type { Results } from '../../experiment/records.js';
import type { Summary } from '../../experiment/summary/summary.js';
import { plural } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import type { Presenter } from '../../problems/problem.js';
import {
  algorithmTable,
  byClarity,
  errorText,
  solverSentences,
  type TextTable,
  tableLegend,
} from './summary-tables.js';

const MOST_SENTENCES = 12;

/** A name must not move the cursor or break a row. */
function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

function tableLines({ header, rows }: TextTable): string[] {
  const table = new Table({
    head: header,
    colAligns: header.map((_, column) => (column === 0 ? 'left' : 'right')),
    style: { head: [], border: [], compact: true },
  });
  table.push(...rows.map((row) => row.map(printable)));
  return table.toString().split('\n');
}

function firstOf(sentences: string[]): string[] {
  const more = sentences.length - MOST_SENTENCES;
  if (more <= 0) return sentences;
  return [
    ...sentences.slice(0, MOST_SENTENCES),
    `… and ${plural(more, 'more', 'more')}, in summary.json or with --json.`,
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
export function summaryText(summary: Summary, { experiment }: Results): string {
  const presenter = presenterOf(experiment.problem);
  const { name, runs, instances, comparisons, notes } = summary;
  const scope =
    instances.length === 1 ? instances[0].label : plural(instances.length, presenter.instanceName);
  const shown = comparisons.length > MOST_SENTENCES ? byClarity(comparisons) : comparisons;
  return [
    [
      `${name}: ${plural(runs, 'run')} on ${scope}`,
      ...tableLines(algorithmTable(summary, presenter)),
      ...tableLegend(summary, presenter),
    ],
    notes,
    firstOf(shown.map(({ sentence }) => sentence)),
    firstOf(solverSentences(summary, presenter)),
    ...winnerParagraphs(summary, presenter),
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
}
