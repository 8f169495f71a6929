import type { Cell, Outcome, Outcomes } from '../../analysis/outcomes.js';
import { boundOf } from '../../analysis/proof.js';
import type { AlgorithmSummary, Summary } from '../../analysis/summary.js';
import type { Presenter } from '../../problems/problem.js';

/** Columns that hold the fields of the same names. */
function fields<Name extends string>(
  ...names: Name[]
): Record<string, (row: Record<Name, unknown>) => unknown> {
  return Object.fromEntries(names.map((name) => [name, (row) => row[name]]));
}

const SUMMARY_COLUMNS: Record<string, (algorithm: AlgorithmSummary) => unknown> = {
  ...fields('runs', 'closestRate'),
  closestLow: ({ closestInterval }) => closestInterval?.[0],
  closestHigh: ({ closestInterval }) => closestInterval?.[1],
  ...fields('optimalRate'),
  optimalLow: ({ optimalInterval }) => optimalInterval?.[0],
  optimalHigh: ({ optimalInterval }) => optimalInterval?.[1],
  ...fields('ert'),
  ertLow: ({ ertInterval }) => ertInterval?.[0],
  ertHigh: ({ ertInterval }) => ertInterval?.[1],
  ...fields('errorGap', 'lengthGap', 'bestError', 'medianError', 'runsWithoutAnswer', 'evaluations'),
  ms: ({ timing }) => timing.ms,
  ertMs: ({ timing }) => timing.ertMs,
  closestLowOverInstances: (one) => one.closestIntervalOverInstances?.[0],
  closestHighOverInstances: (one) => one.closestIntervalOverInstances?.[1],
  optimalLowOverInstances: (one) => one.optimalIntervalOverInstances?.[0],
  optimalHighOverInstances: (one) => one.optimalIntervalOverInstances?.[1],
  ...fields('applications', 'medianTestError', 'medianTestR2', 'meanRank'),
  ...fields('frontRate', 'frontGap', 'generalisationRate'),
  generalisationLowOverInstances: (one) => one.generalisationIntervalOverInstances?.[0],
  generalisationHighOverInstances: (one) => one.generalisationIntervalOverInstances?.[1],
  ...fields('repeatedPrograms', 'repeatedBehaviours'),
};

const RUN_COLUMNS: Record<string, (run: Outcome, cell: Cell) => unknown> = {
  ...fields('repeat', 'seed', 'error', 'length'),
  optimumError: (_, { truth }) => truth.goal.error,
  optimumLength: (_, { truth }) => truth.goal.length,
  ...fields('evaluations', 'generations', 'evaluationsToClosest', 'generationsToClosest'),
  ...fields('evaluationsToOptimal', 'ms', 'applicationsSpent'),
  testError: ({ test }) => test?.error,
  testR2: ({ test }) => test?.r2,
  frontRate: ({ standing }) => standing?.matched,
  frontGap: ({ standing }) => standing?.gap,
  provenUpTo: (_, { truth }) => boundOf(truth),
  distinctPrograms: ({ distinct }) => distinct?.programs,
  distinctBehaviours: ({ distinct }) => distinct?.behaviours,
};

const TOTAL = 'all';

/** An instance's id in both files. One that reads as the total's gains a `_`, as do those that it would then be. */
function idCell(id: string): string {
  return id.replace(/_+$/, '') === TOTAL ? `${id}_` : id;
}

/** A row per algorithm, with the instance `all`, then a row per instance and algorithm. */
export function* summaryRows(summary: Summary): Generator<unknown[]> {
  yield ['algorithm', 'instance', 'label', ...Object.keys(SUMMARY_COLUMNS), 'provenUpTo', 'density'];
  const columns = Object.values(SUMMARY_COLUMNS);
  const figures = (algorithm: AlgorithmSummary): unknown[] => columns.map((of) => of(algorithm));
  const upTo = summary.boundedProof?.upTo;
  for (const algorithm of summary.algorithms)
    yield [algorithm.name, TOTAL, TOTAL, ...figures(algorithm), upTo, null];
  for (const { id, label, algorithms, provenUpTo, density } of summary.instances) {
    const proven = [provenUpTo, density && density.solutions / density.programs];
    for (const one of algorithms) yield [one.name, idCell(id), label, ...figures(one), ...proven];
  }
}

/** A row per run, by algorithm, instance and repeat. */
export function* runRows({ cells }: Outcomes, presenter: Presenter): Generator<unknown[]> {
  yield ['id', 'algorithm', 'instance', 'label', ...Object.keys(RUN_COLUMNS)];
  const columns = Object.values(RUN_COLUMNS);
  for (const [algorithm, own] of cells) {
    for (const [id, cell] of own) {
      const label = presenter.label(cell.truth.instance);
      for (const run of cell.runs)
        yield [run.id, algorithm, idCell(id), label, ...columns.map((of) => of(run, cell))];
    }
  }
}

const INSTANCES_PER_CHUNK = 100;

/** The summary piece by piece: indented for people, but for its long list, which has an instance a line. */
export function* summaryJson({ instances, ...overall }: Summary): Generator<string> {
  yield `${JSON.stringify(overall, null, 2).slice(0, -'\n}'.length)},\n  "instances": [`;
  for (let start = 0; start < instances.length; start += INSTANCES_PER_CHUNK) {
    const lines = instances
      .slice(start, start + INSTANCES_PER_CHUNK)
      .map((one) => `\n    ${JSON.stringify(one)}`);
    yield `${start === 0 ? '' : ','}${lines.join(',')}`;
  }
  yield '\n  ]\n}\n';
}
