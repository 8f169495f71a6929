import { greatest, least, min, sort } from 'd3-array';
import { boundOf, hasThreshold, isDeclared, isTolerance, provenUpToText } from '../../analysis/proof.js';
import { percent, pValue, sampledText, uncountedText } from '../../analysis/sentences.js';
import {
  type AlgorithmSummary,
  type Comparison,
  type Judgement,
  type RateJudgement,
  type Summary,
  type TestName,
  testsOf,
} from '../../analysis/summary.js';
import type { InstanceRecord } from '../../experiment/records.js';
import { errorText, formatNumber, plural } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import { type Column, cellText, columnsOf } from './columns.js';
import { type TextTable, UNKNOWN } from './text-table.js';

/** Which algorithms have a column's best figure, as far as it is printed. None has where all that are known are alike. */
function bestIn(column: Column, algorithms: AlgorithmSummary[]): boolean[] {
  const known = algorithms.filter((one) => column.figure(one) !== null);
  const top = column.best && (column.best === 'lowest' ? least : greatest)(known, column.figure);
  if (!top) return [];
  const withoutInterval = (one: AlgorithmSummary): string | undefined =>
    cellText(column, one)?.split(' (')[0];
  const marks = algorithms.map((one) => withoutInterval(one) === withoutInterval(top));
  return algorithms.every((one, row) => marks[row] || cellText(column, one) === null) ? [] : marks;
}

/** Where a method proved only some optima, the leader gets a row on those too, for its figures to be set against. */
function solverRows(summary: Summary, columns: Column[], { instanceName }: Presenter): string[][] {
  const { races, boundedProof, lead, instances } = summary;
  const row = (label: string, count: number, cell: (column: Column) => string | undefined): string[] => [
    count < instances.length ? `${label}, on ${plural(count, instanceName)}` : label,
    ...columns.map((column) => cell(column) ?? UNKNOWN),
  ];
  const rows = races.map(({ solver }) =>
    row(`exact solver (${solver.method})`, solver.instances, ({ ofSolver }) => ofSolver?.(solver)),
  );
  const widest = greatest(races, ({ solver }) => solver.instances);
  if (lead && widest && widest.solver.instances < instances.length) {
    const cell = ({ ofRacer }: Column): string | undefined => {
      const cost = ofRacer?.(widest.leader) ?? null;
      return cost === null ? undefined : formatNumber(cost);
    };
    rows.push(row(lead.name, widest.solver.instances, cell));
  }
  if (boundedProof) {
    const label = `${races.length > 0 ? '' : 'exact solver, '}${provenUpToText(boundedProof.upTo)}`;
    rows.push(row(label, boundedProof.instances, ({ ofBounded }) => ofBounded?.(boundedProof)));
  }
  return rows;
}

/** A row per algorithm, and one for each method of the exact solver. */
export function algorithmTable(summary: Summary, presenter: Presenter, details?: boolean): TextTable {
  const { algorithms } = summary;
  const columns = columnsOf(summary, presenter, details);
  const marks = columns.map((column) => bestIn(column, algorithms));
  return {
    header: ['algorithm', ...columns.map(({ title }) => title)],
    rows: [
      ...algorithms.map((one) => [one.name, ...columns.map((column) => cellText(column, one) ?? UNKNOWN)]),
      ...solverRows(summary, columns, presenter).filter(
        (row) => details !== false || row.slice(1).some((cell) => cell !== UNKNOWN),
      ),
    ],
    textColumns: 1,
    best: algorithms.map((_, row) => [false, ...marks.map((column) => column[row] === true)]),
  };
}

export function scopeText({ name, runs, instances }: Summary, { instanceName }: Presenter): string {
  const scope = instances.length === 1 ? instances[0].label : plural(instances.length, instanceName);
  return `${name}: ${plural(runs, 'run')} on ${scope}`;
}

/** What the columns of `algorithmTable` mean. */
export function tableLegend(summary: Summary, presenter: Presenter, details?: boolean): string[] {
  const { algorithms, instances } = summary;
  const over = instances.length > 1 ? `${presenter.instanceName}s` : 'runs';
  const hasIntervals = algorithms.some(({ closestRate }) => closestRate !== null);
  return [
    ...(presenter.errorMeaning ? [presenter.errorMeaning] : []),
    ...(hasIntervals ? [`In brackets: 95% intervals over ${over}.`] : []),
    ...new Set(columnsOf(summary, presenter, details).flatMap(({ meaning }) => meaning || [])),
  ];
}

function instanceCell(algorithm: AlgorithmSummary | undefined): string {
  if (!algorithm) return UNKNOWN;
  const { closestRate, ert, medianError, medianTestError } = algorithm;
  if (closestRate !== null) return `${percent(closestRate)}% (${formatNumber(ert ?? Infinity)})`;
  return `${errorText(medianError) ?? UNKNOWN}${medianTestError === null ? '' : ` (${errorText(medianTestError)})`}`;
}

function lengthCell(truth: InstanceRecord): string | null {
  const bound = boundOf(truth);
  return errorText(truth.goal.length) ?? (bound === null ? null : provenUpToText(bound));
}

function goalCell(truth: InstanceRecord): string | null {
  return isTolerance(truth) ? `≤ ${errorText(truth.goal.error)} (exact)` : errorText(truth.goal.error);
}

export function densityCell({ density }: InstanceRecord): string | null {
  return density ? `1 in ${formatNumber(density.programs / density.solutions)}` : null;
}

function bestName(instances: { threshold?: number | null }[], { errorName }: Presenter): string {
  return hasThreshold(instances) ? 'threshold' : `best ${errorName}`;
}

/** A row per instance: its goal, and how each algorithm did there. */
export function instanceTable(
  { algorithms, instances }: Summary,
  truths: InstanceRecord[],
  presenter: Presenter,
): TextTable {
  const known = [
    { title: bestName(truths, presenter), of: goalCell },
    { title: truths.some(isDeclared) ? 'declared length' : 'best length', of: lengthCell },
    { title: 'density of solutions', of: densityCell },
  ].filter(({ of }) => truths.some((truth) => of(truth) !== null));
  const names = algorithms.map(({ name }) => name);
  return {
    header: [presenter.instanceName, ...known.map(({ title }) => title), ...names],
    rows: instances.map((instance, index) => [
      instance.label,
      ...known.map(({ of }) => of(truths[index]) ?? UNKNOWN),
      ...names.map((name) => instanceCell(instance.algorithms.find((one) => one.name === name))),
    ]),
    textColumns: 1,
  };
}

/** What the algorithms' cells in `instanceTable` hold. */
export function instanceLegend(
  { instances }: Summary,
  truths: InstanceRecord[],
  presenter: Presenter,
): string {
  const { errorName, instanceName } = presenter;
  const cells = instances.flatMap(({ algorithms }) => algorithms);
  const unrated = cells.filter(({ closestRate }) => closestRate === null);
  const test = unrated.some(({ medianTestError }) => medianTestError !== null)
    ? ` (median test ${errorName})`
    : '';
  const figures = [
    unrated.length < cells.length &&
      `the share of runs that reach the ${bestName(instances, presenter)} (ERT in evaluations)`,
    unrated.length > 0 && `the median ${errorName}${test}`,
  ].filter(Boolean);
  const density = instances.some((one) => one.density) ? ` Density: among ${sampledText(presenter)}.` : '';
  return `By ${instanceName}: ${figures.join(', or with no known best ')}.${density}${uncountedText(truths, presenter)}`;
}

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
  const lowestP = (one: Comparison): number => min(testsOf(one), ({ pAdjusted }) => pAdjusted) as number;
  return sort(comparisons, lowestP, ({ a12 }) => -Math.abs(a12 - 0.5));
}

function rowsOf(comparison: Comparison, errorName: string): string[][] {
  const { a, b, measure, success, generalisation, testError } = comparison;
  const row = (subject: string, { verdict, test, p, pAdjusted }: Judgement, effect: string): string[] => {
    const ps = [p, pAdjusted].map(pValue);
    return [a, b, subject, VERDICTS[verdict], TEST_NAMES[test], effect, ...ps];
  };
  const a12Text = ({ a12 }: { a12: number }): string => `A12 ${a12.toFixed(2)}`;
  const ratesText = ({ aRate, bRate }: RateJudgement): string => `${percent(aRate)}% vs ${percent(bRate)}%`;
  return [
    row(measure === 'finalError' ? `final ${errorName}` : 'evaluations', comparison, a12Text(comparison)),
    success && row('success rate', success, ratesText(success)),
    generalisation && row('generalisation rate', generalisation, ratesText(generalisation)),
    testError && row(`test ${errorName}`, testError, a12Text(testError)),
  ].filter((cells) => cells !== null);
}

/** A row per test. */
export function comparisonTable(comparisons: Comparison[], { errorName }: Presenter): TextTable {
  return {
    header: ['A', 'B', 'measure', 'verdict', 'test', 'effect', 'p', 'adjusted p'],
    rows: comparisons.flatMap((comparison) => rowsOf(comparison, errorName)),
    textColumns: 5,
  };
}

export function comparisonLegend(comparisons: Comparison[], { errorName, instanceName }: Presenter): string {
  const isStratified = comparisons.flatMap(testsOf).some(({ test }) => test === 'stratified');
  const ranksFailures = comparisons.some(({ measure }) => measure === 'evaluationsToClosest');
  return [
    `A12: the chance that a run of A beats a run of B on the same ${instanceName}.`,
    ranksFailures &&
      `In evaluations, failures rank last, and among themselves by final ${errorName} where no optimum is proven.`,
    "The tests are two-sided, at the 5% level, and corrected together by Holm's method.",
    isStratified && `A stratified Mann-Whitney test speaks of these ${instanceName}s only.`,
  ]
    .filter(Boolean)
    .join(' ');
}
