import { formatCount, plural } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import type { Comparison } from './summary.js';

/** Enough digits that a clear p never reads as 0.05. */
function pText(p: number): string {
  if (p < 0.001) return 'p < 0.001';
  const short = Number(p.toPrecision(2));
  return `p = ${short === 0.05 && p < short ? 0.049 : short}`;
}

export function sentenceFor(
  comparison: Omit<Comparison, 'sentence'>,
  ranksFailures: boolean,
  { errorName, instanceName }: Presenter,
): string {
  const { a, b, a12, instances, measure, pAdjusted, verdict } = comparison;
  const over = instances > 1 ? ` over ${plural(instances, instanceName)}` : '';
  const evidence = (chance: number): string => `(A12 ${chance.toFixed(2)}, adjusted ${pText(pAdjusted)})`;
  const orCloser = ranksFailures ? `, or ends nearer to it${over && ','}` : '';
  const beats = (winner: string, loser: string): string =>
    measure === 'finalError'
      ? `${winner} beats ${loser} on final ${errorName}${over}`
      : `${winner} reaches the lowest ${errorName} in fewer evaluations than ${loser}${orCloser}${over}`;
  switch (verdict) {
    case 'better':
      return `${beats(a, b)} ${evidence(a12)}.`;
    case 'worse':
      return `${beats(b, a)} ${evidence(1 - a12)}.`;
    case 'unclear':
      return `There is no clear difference between ${a} and ${b}${over} ${evidence(a12)}.`;
    case 'too-few':
      return instances > 1
        ? `There is no clear difference between ${a} and ${b} in general: too few ${instanceName}s to tell (${formatCount(instances)}).`
        : `There is no clear difference between ${a} and ${b}: too few runs to tell.`;
  }
}

/** What the tests within each instance add, where there are too few instances for a test across them. */
export function singlySentence(within: Comparison[]): string {
  const wins = (['better', 'worse'] as const).flatMap((side) => {
    const won = within.filter(({ verdict }) => verdict === side);
    return won.length === 0 ? [] : `${side === 'better' ? won[0].a : won[0].b} clearly wins on ${won.length}`;
  });
  return wins.length === 0 ? '' : ` Of these, ${wins.join(' and ')}.`;
}
