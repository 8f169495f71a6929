import type { AlgorithmSummary, Comparison, Lead, Summary } from '../../analysis/summary/summary.js';
import { testsOf } from '../../analysis/summary/verdicts.js';
import { percent } from '../../analysis/summary/wording.js';
import { formatCount, formatNumber, listText, plural } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import { errorText, goalText } from './columns.js';
import { byClarity } from './comparison-table.js';
import { solverSentences } from './solver-sentences.js';

/** More rivals than this are counted, not named. */
const MOST_NAMED = 3;

function figureText(
  leader: AlgorithmSummary,
  by: Lead['by'],
  errorName: string,
): { name: string; value: string } {
  if (by === 'meanRank') return { name: 'mean rank', value: formatNumber(leader.meanRank as number) };
  if (by === 'ert') {
    const value = `${formatNumber(leader.ert as number)} evaluations, with success in ${percent(leader.closestRate as number)}% of runs`;
    return { name: 'ERT', value };
  }
  return {
    name: `median ${by === 'medianTestError' ? 'test ' : ''}${errorName}`,
    value: errorText(leader[by]) as string,
  };
}

function rivalsText(names: string[], conjunction: string): string {
  return names.length > MOST_NAMED ? plural(names.length, 'other') : listText(names, conjunction);
}

/** An algorithm is said to lead only where the tests put it ahead of every other. */
function leadSentence(lead: Lead, summary: Summary, presenter: Presenter): string {
  const { name, by, clearlyBeats, notSeparated, untested } = lead;
  const leader = summary.algorithms.find((one) => one.name === name) as AlgorithmSummary;
  const figure = figureText(leader, by, presenter.errorName);
  const rivals = [...clearlyBeats, ...notSeparated, ...untested];
  if (rivals.length === 0) return `The ${figure.name} of ${name} is ${figure.value}.`;
  const isShared = summary.algorithms.some(
    (one) => one !== leader && one[by] === leader[by] && rivals.includes(one.name),
  );
  const lowest = `${isShared ? 'shares' : 'has'} the lowest ${figure.name} (${figure.value})`;
  const isStratified = summary.comparisons.some(({ test }) => test === 'stratified');
  const here = isStratified ? ` on these ${presenter.instanceName}s` : '';
  if (clearlyBeats.length === rivals.length) {
    const all = rivals.length > MOST_NAMED ? `all ${formatCount(rivals.length)} others` : listText(rivals);
    return `${name} leads${here}: it ${lowest}, and clearly beats ${all}.`;
  }
  const doubts = [
    ...(notSeparated.length > 0 ? [`is not clearly ahead of ${rivalsText(notSeparated, 'or')}`] : []),
    ...(untested.length > 0 ? [`was not tested against ${rivalsText(untested, 'or')}`] : []),
  ];
  const beats = clearlyBeats.length > 0 ? ` and clearly beats ${rivalsText(clearlyBeats, 'and')}${here}` : '';
  return `${name} ${lowest}${beats}, but ${listText(doubts)}.`;
}

/** The leader against its nearest tested rival, or else the clearest comparison. */
function keyComparison({ lead, comparisons }: Summary): Comparison | undefined {
  const rival = lead?.notSeparated[0] ?? lead?.clearlyBeats[0];
  const isKey = ({ a, b }: Comparison): boolean =>
    [a, b].every((name) => name === lead?.name || name === rival);
  return comparisons.find(isKey) ?? byClarity(comparisons)[0];
}

function comparisonSentences(summary: Summary): string[] {
  const comparison = keyComparison(summary);
  if (!comparison) return [];
  if (testsOf(comparison).some(({ verdict }) => verdict !== 'too-few')) return [comparison.sentence];
  const isAllPairs = summary.comparisons.length >= summary.algorithms.length;
  return [`${comparison.sentence} Add repeats${isAllPairs ? ', or name a baseline' : ''}.`];
}

function sweepSentences(summary: Summary, presenter: Presenter): string[] {
  const { sweeps, lead } = summary;
  if (sweeps.length === 0) return [];
  const others = sweeps.filter(({ name }) => name !== lead?.name).slice(0, MOST_NAMED);
  const fresh = `fresh ${presenter.instanceName === 'puzzle' ? 'puzzles (see deal --exclude)' : `${presenter.instanceName}s or seeds`}`;
  return [
    ...others.map((sweep) => `In the sweep ${sweep.sweep}, ${leadSentence(sweep, summary, presenter)}`),
    `A sweep's best setting is picked by these very runs, so its figure is optimistic until rerun on ${fresh}.`,
  ];
}

/** What a reader should take from the summary: who leads, what the tests say, and how the exact solver compares. */
export function headlines(summary: Summary, presenter: Presenter): string[] {
  const { lead, algorithms, runs } = summary;
  if (runs === 0) return ['No run has finished yet.'];
  const allFailed = algorithms.some(({ closestRate }) => closestRate === 0) && lead?.by !== 'ert';
  const opening = lead
    ? leadSentence(lead, summary, presenter)
    : 'Half or more of the runs of every algorithm found no legal program.';
  return [
    `${allFailed ? `No run reached the ${goalText(summary, presenter)}. ` : ''}${opening}`,
    ...comparisonSentences(summary),
    ...sweepSentences(summary, presenter),
    ...solverSentences(summary, presenter),
  ];
}
