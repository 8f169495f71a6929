import type { Summary } from '../../analysis/summary/summary.js';
import type { Presenter } from '../../problems/problem.js';
import { comparisonLegend, comparisonTable } from './comparison-table.js';
import { algorithmTable, scopeText, tableLegend } from './summary-tables.js';
import type { TextTable } from './text-table.js';

/** A table that can be read apart from the text around it. */
export interface PaperTable extends TextTable {
  /** For a label to refer to it by. */
  key: string;
  caption: string;
}

/** The summary, and the comparisons if there are any. */
export function paperTables(summary: Summary, presenter: Presenter): PaperTable[] {
  const { name, comparisons, notes, sweeps, boundedProof } = summary;
  const figures = algorithmTable(summary, presenter);
  const caption = [
    `${scopeText(summary, presenter)}.`,
    ...tableLegend(summary, presenter),
    figures.best?.flat().includes(true) &&
      'Bold: the best figure among the algorithms, whether or not a test backs it.',
    sweeps.length > 0 &&
      `The best setting of a sweep was picked by these runs, so its figures are optimistic.`,
    boundedProof?.among && `The proof is among ${boundedProof.among}.`,
    ...notes,
  ];
  const tests = {
    ...comparisonTable(comparisons, presenter),
    key: `${name}-comparisons`,
    caption: [`${name}: the algorithms compared in pairs.`, ...comparisonLegend(comparisons, presenter)].join(
      ' ',
    ),
  };
  return [
    { ...figures, key: `${name}-summary`, caption: caption.filter(Boolean).join(' ') },
    ...(comparisons.length > 0 ? [tests] : []),
  ];
}
