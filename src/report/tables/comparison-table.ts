import { min } from 'd3-array';
import type { Comparison, Judgement, TestName } from '../../analysis/summary/summary.js';
import { testsOf } from '../../analysis/summary/verdicts.js';
import { percent, pValue } from '../../analysis/summary/wording.js';
import type { Presenter } from '../../problems/problem.js';
import type { TextTable } from './text-table.js';

const VERDICTS: Record<Judgement['verdict'], string> = {
  better: 'A is better',
  worse: 'B is better',
  unclear: 'unclear',
  'too-few': 'too few to tell',
};

const TEST_NAMES: Record<TestName, string> = {
  wilcoxon: 'Wilcoxon',
  'sign-flip': 'sign flip',
  stratified: 'stratified',
  'mann-whitney': 'Mann-Whitney',
  fisher: 'Fisher',
};

/** The clear differences first, the largest of them at the top. */
export function byClarity(comparisons: Comparison[]): Comparison[] {
  const lowestP = (comparison: Comparison): number =>
    min(testsOf(comparison), ({ pAdjusted }) => pAdjusted) as number;
  return comparisons.toSorted(
    (x, y) => lowestP(x) - lowestP(y) || Math.abs(y.a12 - 0.5) - Math.abs(x.a12 - 0.5),
  );
}

function rowsOf(comparison: Comparison, errorName: string): string[][] {
  const { a, b, measure, success, testError } = comparison;
  const row = (subject: string, { verdict, test, p, pAdjusted }: Judgement, effect: string): string[] => [
    a,
    b,
    subject,
    VERDICTS[verdict],
    TEST_NAMES[test],
    effect,
    pValue(p),
    pValue(pAdjusted),
  ];
  const a12Text = ({ a12 }: { a12: number }): string => `A12 ${a12.toFixed(2)}`;
  return [
    row(measure === 'finalError' ? `final ${errorName}` : 'evaluations', comparison, a12Text(comparison)),
    ...(success
      ? [row('success rate', success, `${percent(success.aRate)}% vs ${percent(success.bRate)}%`)]
      : []),
    ...(testError ? [row(`test ${errorName}`, testError, a12Text(testError))] : []),
  ];
}

/** A row per test. */
export function comparisonTable(comparisons: Comparison[], { errorName }: Presenter): TextTable {
  return {
    header: ['A', 'B', 'measure', 'verdict', 'test', 'effect', 'p', 'adjusted p'],
    rows: comparisons.flatMap((comparison) => rowsOf(comparison, errorName)),
    textColumns: 5,
  };
}

export function comparisonLegend(
  comparisons: Comparison[],
  { errorName, instanceName }: Presenter,
): string[] {
  const isStratified = comparisons.flatMap(testsOf).some(({ test }) => test === 'stratified');
  const ranksFailures = comparisons.some(({ measure }) => measure === 'evaluationsToClosest');
  return [
    `A12: the chance that a run of A beats a run of B on the same ${instanceName}.`,
    ...(ranksFailures
      ? [
          `In evaluations, failures rank last, and among themselves by final ${errorName} where no optimum is proven.`,
        ]
      : []),
    "The tests are two-sided, at the 5% level, and corrected together by Holm's method.",
    ...(isStratified ? [`A stratified Mann-Whitney test speaks of these ${instanceName}s only.`] : []),
  ];
}
