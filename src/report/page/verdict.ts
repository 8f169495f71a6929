import { byMerit } from '../../analysis/summary/merit.js';
import type { AlgorithmSummary, Summary } from '../../analysis/summary/summary.js';
import { formatNumber } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import { formatShare } from '../charts/drawing/text.js';
import { errorText, solverSentence } from '../tables/summary-tables.js';

function leaderSentence(leader: AlgorithmSummary, tied: number, goal: string, errorName: string): string {
  const { name, ert, closestRate, medianError } = leader;
  const place = tied === 0 ? '' : tied === 1 ? ' leads: it' : ' shares the lead: it';
  if (ert !== null) {
    return `${name}${place} reached ${goal} in ${formatShare(closestRate ?? 0)} of its runs, and spent ${formatNumber(ert)} evaluations for each success.`;
  }
  if (medianError === null) return 'Most runs of every algorithm found no legal program.';
  const failure = closestRate === null ? '' : `No run reached ${goal}. `;
  return `${failure}${name}${place} ended with a median ${errorName} of ${errorText(medianError)}.`;
}

function standing(
  { ert, closestRate, medianError }: AlgorithmSummary,
  leader: AlgorithmSummary,
  errorName: string,
): string {
  if (ert !== null && leader.ert !== null) {
    return `succeeded in ${formatShare(closestRate ?? 0)} of its runs, at ${formatNumber(ert / leader.ert)} times the cost`;
  }
  if (medianError === null) return 'mostly found no legal program';
  return `${leader.ert === null ? '' : 'never succeeded, and '}ended with a median ${errorName} of ${errorText(medianError)}`;
}

/** Who leads, by how much, whether chance could explain that, and how it stands to the exact solver. */
export function verdictOf(summary: Summary, presenter: Presenter): string[] {
  const ranked = summary.algorithms.filter(({ runs }) => runs > 0).sort(byMerit);
  const [leader, ...others] = ranked;
  if (!leader) return ['No run has finished yet.'];
  const { errorName } = presenter;
  const goal = `the ${summary.solver ? 'proven best' : 'lowest possible'} ${errorName}`;
  const tied = others.length === 0 ? 0 : ranked.filter((other) => byMerit(leader, other) === 0).length;
  const rivals = others.filter((_, index) => index === 0 || index === others.length - 1);
  const tests = summary.comparisons.filter(({ a, b }) => a === leader.name || b === leader.name);
  const testAgainst = ({ name }: AlgorithmSummary) => tests.find(({ a, b }) => a === name || b === name);
  const untested = others.length > 0 && !testAgainst(others[0]);
  return [
    leaderSentence(leader, tied, goal, errorName),
    rivals
      .map(
        (rival, index) =>
          `${index === 0 ? 'Next' : 'Last'} comes ${rival.name}, which ${standing(rival, leader, errorName)}.`,
      )
      .join(' '),
    [
      others.map(testAgainst).find(Boolean)?.sentence,
      untested && `No test sets ${leader.name} against ${others[0].name}, so their order may be chance.`,
    ]
      .filter(Boolean)
      .join(' '),
    solverSentence(summary, presenter),
  ].filter(Boolean);
}
