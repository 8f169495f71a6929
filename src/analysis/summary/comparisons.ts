import { mean } from 'd3-array';
import type { Presenter } from '../../problems/problem.js';
import { holm } from '../stats/holm.js';
import {
  costMeasure,
  type Match,
  type Measure,
  meanA12,
  ranksFailures,
  rateOf,
  SIGNIFICANCE,
  successMeasure,
  testErrorMeasure,
  trialOf,
  varies,
} from './measures.js';
import { sentenceFor } from './sentences.js';
import type { Comparison, Judgement } from './summary.js';

/** Two algorithms, and their runs on each instance that both have run on. */
export interface Pair {
  a: string;
  b: string;
  matches: Match[];
}

/** Runs a family of tests and corrects them together. One of values that all tie takes no share of the 5%. */
function judged(measures: Measure[]): Map<Measure, Judgement> {
  const counts = measures.map(varies);
  const size = Math.max(counts.filter(Boolean).length, 1);
  const trials = measures.map((measure) => trialOf(measure, size));
  const adjusted = holm(trials.filter((_, index) => counts[index]).map(({ p }) => p)).values();
  return new Map(
    trials.map(({ test, instances, p, direction, lowestP }, index) => {
      const pAdjusted = counts[index] ? (adjusted.next().value as number) : 1;
      const ifClear = direction > 0 ? 'better' : 'worse';
      const ifNot = lowestP * size < SIGNIFICANCE ? 'unclear' : 'too-few';
      const verdict = pAdjusted < SIGNIFICANCE ? ifClear : ifNot;
      return [measures[index], { test, instances, p, pAdjusted, verdict }];
    }),
  );
}

/** Fisher's tests within instances also stand as a family of their own. */
function addClosestRates(comparisons: Comparison[]): void {
  const within = comparisons.filter(({ instances, success }) => instances === 1 && success);
  const ps = within.map(({ success }) => success?.p as number);
  for (const [index, pAdjusted] of holm(ps).entries()) {
    within[index].closestRates = { test: 'fisher', p: ps[index], pAdjusted };
  }
}

function endsEarly({ a, b }: Match): boolean {
  return a.shortestFailure < b.slowestSuccess || b.shortestFailure < a.slowestSuccess;
}

/** Compares each pair on cost, success rate and test error, as one family, and says what the tests mean. */
export function conclude(family: Pair[], presenter: Presenter): Comparison[] {
  const plans = family.map((pair) => {
    const withGoal = pair.matches.filter(({ a, b }) => a.hasGoal && b.hasGoal);
    const [cost, testError] = [costMeasure(pair.matches), testErrorMeasure(pair.matches)];
    return { ...pair, withGoal, cost, success: successMeasure(withGoal), testError };
  });
  const judgements = judged(
    plans.flatMap(({ cost, success, testError }) => [cost, success ?? [], testError ?? []].flat()),
  );
  const on = (measure: Measure): Judgement => judgements.get(measure) as Judgement;
  const comparisons = plans.map(({ a, b, matches, withGoal, cost, success, testError }): Comparison => {
    const byErrorAlone =
      ranksFailures(matches) && matches.every(({ a, b }) => a.successes + b.successes === 0);
    const rate = (side: keyof Match): number => mean(withGoal, (match) => rateOf(match[side])) as number;
    const comparison: Omit<Comparison, 'sentence'> = {
      a,
      b,
      measure: byErrorAlone ? 'finalError' : 'evaluationsToClosest',
      ...on(cost),
      a12: meanA12(cost),
      closestRates: null,
      success: success ? { ...on(success), aRate: rate('a'), bRate: rate('b') } : null,
      testError: testError ? { ...on(testError), a12: meanA12(testError) } : null,
    };
    const failures = { areRanked: ranksFailures(matches), endEarly: matches.some(endsEarly) };
    return { ...comparison, sentence: sentenceFor(comparison, failures, presenter) };
  });
  addClosestRates(comparisons);
  return comparisons;
}
