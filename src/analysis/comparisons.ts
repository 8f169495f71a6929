import { group } from 'd3-array';
import type { Results } from '../experiment/records.js';
import { formatCount } from '../format.js';
import type { Presenter } from '../problems/problem.js';
import {
  costMeasure,
  costsOf,
  type Match,
  type Measure,
  meanA12,
  type RateMeasure,
  ranksFailures,
  rateMeasure,
  SIGNIFICANCE,
  testErrorMeasure,
  testOn,
  varies,
} from './measures.js';
import type { Outcomes } from './outcomes.js';
import { hasThreshold } from './proof.js';
import { sentenceFor, singlySentence, type Terms } from './sentences.js';
import { holm } from './stats/significance.js';
import type { Comparison, Judgement, RateJudgement } from './summary.js';

/** Two algorithms, and their runs on each instance that both have run on. */
interface Pair {
  a: string;
  b: string;
  matches: Match[];
}

/** Runs a family of tests and corrects them together. One of values that all tie takes no share of the 5%. */
function judged(measures: Measure[]): Map<Measure, Judgement> {
  const counts = measures.map(varies);
  const size = Math.max(counts.filter(Boolean).length, 1);
  const results = measures.map((measure) => testOn(measure, size));
  const adjusted = holm(results.filter((_, index) => counts[index]).map(({ p }) => p)).values();
  return new Map(
    results.map(({ test, instances, p, direction, lowestP }, index) => {
      const pAdjusted = counts[index] ? (adjusted.next().value as number) : 1;
      const ifClear = direction > 0 ? 'better' : 'worse';
      const ifNot = lowestP * size < SIGNIFICANCE ? 'unclear' : 'too-few';
      const verdict = pAdjusted < SIGNIFICANCE ? ifClear : ifNot;
      return [measures[index], { test, instances, p, pAdjusted, verdict }];
    }),
  );
}

function endsEarly({ a, b }: Match): boolean {
  return a.shortestFailure < b.slowestSuccess || b.shortestFailure < a.slowestSuccess;
}

/** What two algorithms are tested on: cost, rates and test error. */
function measuresOf(matches: Match[]) {
  const success = rateMeasure(matches, 'successes');
  // Where every success generalises, the two rates have one test, which is corrected for once.
  const isSameRate = matches.every(
    ({ a, b }) => a.generalising === a.successes && b.generalising === b.successes,
  );
  const generalisation = isSameRate ? success : rateMeasure(matches, 'generalising');
  return { cost: costMeasure(matches), success, generalisation, testError: testErrorMeasure(matches) };
}

/** Tests the pairs as one family, and says what the tests mean. */
function conclude(family: Pair[], terms: Terms): Comparison[] {
  const measures = family.map(({ matches }) => measuresOf(matches));
  const judgements = judged([...new Set(measures.flatMap(Object.values).filter(Boolean))]);
  const on = (measure: Measure): Judgement => judgements.get(measure) as Judgement;
  const onRate = (measure?: RateMeasure): RateJudgement | null =>
    measure ? { ...on(measure), aRate: measure.aRate, bRate: measure.bRate } : null;
  return family.map(({ a, b, matches }, index) => {
    const { cost, success, generalisation, testError } = measures[index];
    const failures = { areRanked: ranksFailures(matches), endEarly: matches.some(endsEarly) };
    const byErrorAlone = failures.areRanked && matches.every(({ a, b }) => a.successes + b.successes === 0);
    const comparison: Omit<Comparison, 'sentence'> = {
      a,
      b,
      measure: byErrorAlone ? 'finalError' : 'evaluationsToClosest',
      ...on(cost),
      a12: meanA12(cost),
      success: onRate(success),
      generalisation: onRate(generalisation),
      testError: testError ? { ...on(testError), a12: meanA12(testError) } : null,
    };
    return { ...comparison, sentence: sentenceFor(comparison, failures, terms) };
  });
}

/** Pairs grow with the square of the algorithms. A baseline lifts this limit. */
export const MAX_PAIRED_ALGORITHMS = 200;
/** Pairs times instances. Past it, no test within one instance would survive the correction. */
export const MAX_INSTANCE_COMPARISONS = 10_000;

export interface Comparisons {
  overall: Comparison[];
  byInstance: Map<string, Comparison[]>;
  notes: string[];
}

function pairsOf(names: string[], baseline: string | undefined): [a: string, b: string][] {
  if (baseline !== undefined)
    return names.filter((name) => name !== baseline).map((name) => [name, baseline]);
  return names.flatMap((a, index) => names.slice(index + 1).map((b): [string, string] => [a, b]));
}

/** Two families of tests, each corrected as a whole: those over all instances, and those within each. */
export function compareAlgorithms(
  { experiment: { baseline }, instances }: Results,
  { cells }: Outcomes,
  presenter: Presenter,
): Comparisons {
  if (baseline === undefined && cells.size > MAX_PAIRED_ALGORITHMS) {
    const note = `More than ${MAX_PAIRED_ALGORITHMS} algorithms are not compared pair by pair. Name a baseline.`;
    return { overall: [], byInstance: new Map(), notes: [note] };
  }
  const pairs = pairsOf([...cells.keys()], baseline);
  const testsWithin = instances.length === 1 || pairs.length * instances.length <= MAX_INSTANCE_COMPARISONS;
  const costs = new Map(
    [...new Set(pairs.flat())].map((name) => [
      name,
      new Map(Array.from(cells.get(name) ?? [], ([id, cell]) => [id, costsOf(cell)])),
    ]),
  );
  const across = pairs.flatMap(([a, b]): Pair | Pair[] => {
    const matches = [...(costs.get(a) ?? [])].flatMap(([id, ofA]) => {
      const ofB = costs.get(b)?.get(id);
      return ofB ? { a: ofA, b: ofB } : [];
    });
    return matches.length > 0 ? { a, b, matches } : [];
  });
  const within = (testsWithin ? across : []).flatMap(({ a, b, matches }, pair) =>
    matches.map((match) => ({ a, b, matches: [match], pair })),
  );

  const goal = hasThreshold(instances) ? 'threshold' : `lowest ${presenter.errorName}`;
  const [overall, singly] = [across, within].map((family) => conclude(family, { ...presenter, goal }));
  const byPair = group(singly, (_, index) => within[index].pair);
  for (const [pair, comparison] of overall.entries()) {
    if (comparison.test === 'stratified') comparison.sentence += singlySentence(byPair.get(pair) ?? []);
  }
  const byInstance = group(singly, (_, index) => within[index].matches[0].a.instance);
  const note = `Tests within each ${presenter.instanceName} are left out: there would be over ${formatCount(MAX_INSTANCE_COMPARISONS)}.`;
  return { overall, byInstance, notes: testsWithin ? [] : [note] };
}
