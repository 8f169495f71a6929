import { byMerit } from '../../analysis/summary/merit.js';
import type { AlgorithmSummary, Comparison, Summary } from '../../analysis/summary/summary.js';
import type { InstanceRecord } from '../../experiment/records.js';
import { formatCount, formatNumber, plural } from '../../format.js';
import type { Presenter, SolverCost } from '../../problems/problem.js';

/** Plain text for the terminal or the page. The first column names the row; the others hold figures. */
export interface TextTable {
  header: string[];
  rows: string[][];
}

interface Column {
  title: string;
  /** Null where it is not known. A column with nothing known is left out. */
  of(algorithm: AlgorithmSummary): string | null;
  ofSolver?(solver: SolverCost): string;
}

const UNKNOWN = '–';

/** Only all runs make 100%, and only none 0%. */
function percent(share: number): string {
  const whole = Math.round(share * 100);
  if (whole === 100 && share < 1) return String(Math.floor(share * 1000) / 10);
  return whole === 0 && share > 0 ? String(Math.ceil(share * 1000) / 10) : String(whole);
}

function rateText(rate: number | null, interval: number[] | null): string | null {
  return rate === null ? null : `${percent(rate)}% (${interval?.map(percent).join('–')})`;
}

function numberText(value: number | null): string | null {
  return value === null ? null : formatNumber(value);
}

/** Errors that decide a record may differ only in their fourth digit. */
export function errorText(error: number | null): string | null {
  if (error === null) return null;
  return Math.abs(error) >= 1000 && Math.abs(error) < 1e15
    ? formatCount(error)
    : String(Number(error.toPrecision(4)));
}

function ertText({ closestRate, ert, ertInterval }: AlgorithmSummary): string | null {
  if (closestRate === null) return null;
  const [text, ...ends] = [ert, ...(ertInterval ?? [])].map((value) => numberText(value) ?? '∞');
  return ends.length === 0 ? text : `${text} (${ends.join('–')})`;
}

function columnsFor(errorName: string, isProven: boolean): Column[] {
  const finalErrors: Column[] = [
    { title: `best ${errorName}`, of: ({ bestError }) => errorText(bestError) },
    { title: `median ${errorName}`, of: ({ medianError }) => errorText(medianError) },
  ];
  const gap: Column = {
    title: `${errorName} gap`,
    of: ({ errorGap }) => numberText(errorGap),
    ofSolver: () => '0',
  };
  return [
    { title: 'runs', of: ({ runs }) => formatCount(runs) },
    {
      title: 'no legal program',
      of: ({ runsWithoutAnswer: runs }) => (runs > 0 ? plural(runs, 'run') : null),
    },
    {
      title: `${isProven ? 'proven' : 'lowest'} ${errorName}`,
      of: ({ closestRate, closestInterval }) => rateText(closestRate, closestInterval),
      ofSolver: () => '100%',
    },
    {
      title: 'proven length',
      of: ({ optimalRate, optimalInterval }) => rateText(optimalRate, optimalInterval),
      ofSolver: () => '100%',
    },
    ...(isProven ? [gap] : finalErrors),
    { title: 'length gap', of: ({ lengthGap }) => numberText(lengthGap), ofSolver: () => '0' },
    { title: 'ERT', of: ertText, ofSolver: ({ expressions }) => formatNumber(expressions) },
    {
      title: 'ms per run',
      of: ({ timing }) => numberText(timing.ms),
      ofSolver: ({ timing }) => formatNumber(timing.ms),
    },
  ];
}

/** A row per algorithm, and one for the exact solver. It takes a summary, or one of its instances. */
export function algorithmTable(
  { algorithms, solver }: { algorithms: AlgorithmSummary[]; solver: SolverCost | null },
  { errorName }: Presenter,
): TextTable {
  const columns = columnsFor(errorName, solver !== null).filter((column) =>
    algorithms.some((algorithm) => column.of(algorithm) !== null),
  );
  const rows = algorithms.map((algorithm) => [
    algorithm.name,
    ...columns.map(({ of }) => of(algorithm) ?? UNKNOWN),
  ]);
  if (solver) {
    rows.push([
      `exact solver (${solver.method})`,
      ...columns.map(({ ofSolver }) => ofSolver?.(solver) ?? UNKNOWN),
    ]);
  }
  return { header: ['algorithm', ...columns.map(({ title }) => title)], rows };
}

function instanceCell(algorithm: AlgorithmSummary | undefined): string {
  if (!algorithm) return UNKNOWN;
  const { closestRate, ert, medianError } = algorithm;
  if (closestRate === null) return errorText(medianError) ?? UNKNOWN;
  return `${percent(closestRate)}% (${numberText(ert) ?? '∞'})`;
}

/** A row per instance: its optimum, and each algorithm's rate and ERT, or median error where no goal is known. */
export function instanceTable(
  { algorithms, instances }: Summary,
  truths: InstanceRecord[],
  presenter: Presenter,
): TextTable {
  const parts = (['error', 'length'] as const).filter((part) =>
    truths.some(({ goal }) => goal[part] !== null),
  );
  const titles = { error: `best ${presenter.errorName}`, length: 'best length' };
  return {
    header: [
      presenter.instanceName,
      ...parts.map((part) => titles[part]),
      ...algorithms.map(({ name }) => name),
    ],
    rows: instances.map((instance, index) => [
      instance.label,
      ...parts.map((part) => errorText(truths[index].goal[part]) ?? UNKNOWN),
      ...algorithms.map(({ name }) => instanceCell(instance.algorithms.find((one) => one.name === name))),
    ]),
  };
}

/** What the columns of `algorithmTable` mean. */
export function tableLegend({ algorithms, solver }: Summary, { errorName }: Presenter): string[] {
  if (algorithms.every(({ closestRate }) => closestRate === null)) return [];
  return [
    `In brackets: 95% intervals. ERT: expected evaluations to reach the ${solver ? 'proven' : 'lowest'} ${errorName}, failed runs included.`,
    ...(solver
      ? ["Gaps: the mean excess over the optimum. The solver's ERT: the expressions that it examines."]
      : []),
  ];
}

function timesText(ratio: number): string {
  return ratio < 1 ? `${formatNumber(ratio * 100)}% of` : `${formatNumber(ratio)} times`;
}

/** The leading algorithm against the exact solver, in expressions and in time. Empty if none succeeded. */
export function solverSentence({ algorithms }: Summary, { errorName }: Presenter): string {
  const [{ name, solverRatio, timing }] = algorithms.toSorted(byMerit);
  if (solverRatio === null) return '';
  const time = timing.solverRatio === null ? '' : ` and ${timesText(timing.solverRatio)} its time`;
  return `${name} needs ${timesText(solverRatio)} the exact solver's expressions${time} to reach the proven ${errorName}.`;
}

/** The clear differences first, the largest of them at the top. */
export function byClarity(comparisons: Comparison[]): Comparison[] {
  return comparisons.toSorted(
    (x, y) => x.pAdjusted - y.pAdjusted || Math.abs(y.a12 - 0.5) - Math.abs(x.a12 - 0.5),
  );
}
