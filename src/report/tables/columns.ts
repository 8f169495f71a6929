import { hasThreshold } from '../../analysis/proof.js';
import { percent } from '../../analysis/sentences.js';
import type { AlgorithmSummary, SolverRace, SolverSummary, Summary } from '../../analysis/summary.js';
import { errorText, formatNumber, plural } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';

/** A column of the summary's table. One with nothing known is left out. */
export interface Column {
  title: string;
  /** Null where it is not known. */
  figure(algorithm: AlgorithmSummary): number | null;
  /** How a known figure is written, if not as any other number. */
  format?(figure: number, algorithm: AlgorithmSummary): string | null;
  /** What stands for a figure that is not known, if anything. */
  ifUnknown?(algorithm: AlgorithmSummary): string | null;
  best?: 'lowest' | 'highest';
  /** Whether a table for a paper leaves it out, unless asked. */
  isDetail?: true;
  /** On the instances whose optimum it proved. */
  ofSolver?(solver: SolverSummary): string;
  /** The leading algorithm on those same instances. */
  ofRacer?(leader: SolverRace['leader']): number | null;
  /** The solver on the instances where its proof stops short. */
  ofBounded?(solver: SolverSummary): string;
  /** Its entry in the legend. */
  meaning?: string | false;
}

/** Only a perfect fit makes 1. */
function r2Text(r2: number): string | null {
  if (r2 < -10) return errorText(r2);
  return r2 > 0.9999 && r2 < 1 ? '> 0.9999' : r2.toFixed(4);
}

const percentText = (share: number): string => `${percent(share)}%`;

/** The share of runs that reached some goal, with its interval. */
function rateColumn(
  title: string,
  goal: 'closest' | 'optimal' | 'generalisation',
  meaning: string | false,
): Column {
  return {
    title,
    meaning,
    best: 'highest',
    figure: (one) => one[`${goal}Rate`],
    format: (share, one) =>
      `${percentText(share)} (${one[`${goal}IntervalOverInstances`]?.map(percent).join('–')})`,
    ofSolver: goal === 'generalisation' ? undefined : () => '100%',
  };
}

function ertText(ert: number, { ertInterval }: AlgorithmSummary): string {
  const ends = ertInterval?.map((end) => formatNumber(end ?? Infinity));
  return `${formatNumber(ert)}${ends ? ` (${ends.join('–')})` : ''}`;
}

/** An ERT is infinite where runs could have succeeded, and none did. */
const endless = ({ closestRate }: AlgorithmSummary): string | null => (closestRate === 0 ? '∞' : null);

/** A rival's table, which has no times, tells of evaluations alone. */
const endlessIfOurs = (one: AlgorithmSummary): string | null =>
  one.timing.ms === null ? null : endless(one);

/** Whether the exact solver settled all the instances that it took on. */
function isProven({ solver, boundedProof }: Summary): boolean {
  return solver !== null && boundedProof === null;
}

/** What a success reaches: `threshold`, `proven best distance`, or `lowest possible error` where no proof says that it can be had. */
export function goalText(summary: Summary, { errorName }: Presenter): string {
  if (hasThreshold(summary.instances)) return 'threshold';
  return `${isProven(summary) ? 'proven best' : 'lowest possible'} ${errorName}`;
}

export function columnsOf(summary: Summary, presenter: Presenter, details: boolean = true): Column[] {
  const { algorithms, races, isTimed } = summary;
  const { errorName, instanceName } = presenter;
  const goal = goalText(summary, presenter);
  const hasTestSet =
    algorithms.some(({ medianTestError }) => medianTestError !== null) &&
    summary.comparisons.every(({ testError }) => testError);
  // Without a proven optimum there is no race, and the solver's work is no cost of reaching the goal.
  const isRaced = races.length > 0;
  const isSolved = isProven(summary);
  const isWithin = hasThreshold(summary.instances);
  const isDeclared = summary.instances.some((instance) => 'declaredLength' in instance);
  const length = isDeclared ? 'declared length' : 'proven length';
  const lengthMeaning = isDeclared
    ? "Declared length: the module's own figure, which is not proven."
    : isWithin && 'Proven length: that of the shortest program within the threshold.';
  const solverMs: Column['ofSolver'] = ({ timing }) => formatNumber(timing.ms);
  const gap = {
    ofSolver: () => '0',
    meaning: `Gaps: the mean excess over ${isWithin ? `the threshold, and over the ${length}` : `the ${isDeclared ? 'declared ' : ''}optimum`}.`,
  } as const;
  const error = { best: 'lowest', format: errorText } as const;
  const ert = { best: 'lowest', ifUnknown: endless } as const;
  // Figures that depend on which runs succeeded, and so stopped, cannot rank algorithms that differ in that.
  const ratesOf = (one: Summary['instances'][number]): Set<unknown> =>
    new Set(one.algorithms.map(({ closestRate }) => closestRate));
  const isAlike = summary.instances.every((one) => ratesOf(one).size <= 1);
  const ifAlike = (best: Column['best']) => ({ best: isAlike ? best : undefined, isDetail: true }) as const;
  const allAnswer = algorithms.every(({ runsWithoutAnswer }) => runsWithoutAnswer === 0);
  const columns: (Column | false)[] = [
    { title: 'runs', figure: (one) => one.runs },
    {
      title: 'no legal program',
      figure: (one) => one.runsWithoutAnswer || null,
      format: (runs) => plural(runs, 'run'),
    },
    rateColumn(
      isWithin ? 'within threshold' : 'success rate',
      'closest',
      !isWithin && `Success: a run reaches the ${goal}.`,
    ),
    rateColumn(
      'generalisation rate',
      'generalisation',
      `Generalisation rate: the share of runs that succeeded and have no test ${errorName}.`,
    ),
    rateColumn(`at ${length}`, 'optimal', lengthMeaning),
    isSolved && {
      ...gap,
      best: allAnswer ? 'lowest' : undefined,
      title: `${errorName} gap`,
      figure: (one) => one.errorGap,
    },
    !isSolved && { ...error, isDetail: true, title: `best ${errorName}`, figure: (one) => one.bestError },
    !isSolved && { ...error, title: `median ${errorName}`, figure: (one) => one.medianError },
    {
      ...error,
      title: `test ${errorName}`,
      figure: (one) => one.medianTestError,
      meaning: "Test figures: the median over the runs' best programs.",
    },
    { title: 'test R²', figure: (one) => one.medianTestR2, format: r2Text, best: 'highest' },
    {
      title: 'mean rank',
      figure: (one) => one.meanRank,
      best: 'lowest',
      meaning: `Mean rank: by the median ${hasTestSet ? 'test ' : ''}${errorName} on each ${instanceName} with no known best. Other figures pool the runs.`,
    },
    { ...gap, ...ifAlike('lowest'), title: 'length gap', figure: (one) => one.lengthGap },
    {
      title: 'front matched',
      figure: (one) => one.frontRate,
      format: percentText,
      ...ifAlike('highest'),
      meaning: "Front matched: the share of the proven front's programs that a run equals or beats.",
    },
    {
      title: 'front gap',
      figure: (one) => one.frontGap,
      format: (share) => `${formatNumber(100 * share)}%`,
      ...ifAlike('lowest'),
      meaning: `Front gap: the mean ${errorName} above the proven front, in percent of that front's highest.`,
    },
    { title: 'repeated programs', figure: (one) => one.repeatedPrograms, format: percentText },
    {
      title: 'no new behaviour',
      figure: (one) => one.repeatedBehaviours,
      format: percentText,
      meaning:
        'No new behaviour: the share of programs scored that were illegal, or behaved as an earlier one of their run.',
    },
    isTimed && { title: 'evaluations per run', figure: (one) => one.evaluations },
    {
      ...ert,
      title: 'ERT in evaluations',
      figure: (one) => one.ert,
      format: ertText,
      meaning: `ERT: the expected cost of reaching the ${goal}, failed runs included.`,
    },
    !isRaced && { title: 'ms per run', isDetail: true, figure: (one) => one.timing.ms, ofBounded: solverMs },
    isRaced && {
      title: 'ERT in applications',
      figure: (one) => one.applications,
      ifUnknown: algorithms.some(({ applications }) => applications !== null) ? endlessIfOurs : undefined,
      best: 'lowest',
      ofRacer: ({ applications }) => applications,
      ofSolver: ({ expressions }) => formatNumber(expressions),
      meaning:
        "Applications count operators applied, look-ups included. The solver's costs include its proof.",
    },
    isRaced && {
      ...ert,
      ifUnknown: endlessIfOurs,
      title: 'ERT in ms',
      isDetail: true,
      figure: ({ timing }) => timing.ertMs,
      ofRacer: ({ timing }) => timing.ertMs,
      ofSolver: solverMs,
    },
  ];
  return columns
    .filter((column) => column !== false)
    .filter((column) => details || !column.isDetail)
    .filter(
      (column) => algorithms.some((one) => cellText(column, one) !== null) || (isRaced && column.ofSolver),
    );
}

export function cellText(
  { figure, format = formatNumber, ifUnknown }: Column,
  one: AlgorithmSummary,
): string | null {
  const value = figure(one);
  return value === null ? (ifUnknown?.(one) ?? null) : format(value, one);
}
