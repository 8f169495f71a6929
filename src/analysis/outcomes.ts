import { ascending } from 'd3-array';
import type { InstanceRecord, Results, Run } from '../experiment/records.js';
import { formatCount, plural } from '../format.js';
import { presenterOf } from '../problems/kinds.js';
import type { Presenter } from '../problems/problem.js';
import { type FrontPoint, frontStanding } from './front.js';
import { denoised } from './measures.js';
import { isBounded } from './proof.js';
import type { Winner } from './summary.js';

/** A run's best program, and the evaluation that found it. */
export interface Find extends Winner, Pick<Run, 'problem'> {
  length: number;
  evaluation: number;
}

/** Undefined where the run found no legal program. */
export function findOf({ id, algorithm, seed, instance, best, history, problem }: Run): Find | undefined {
  const last = history.improvements.at(-1);
  if (best === null || !last) return undefined;
  const [evaluation, , searchError, searchLength] = last;
  // A problem may polish the search's last program, or score it on more rows. Its answer is what counts.
  const { error = searchError, operations: length = searchLength } = best as Partial<FrontPoint>;
  return { id, algorithm, seed, instance, best, error, length, evaluation, problem };
}

/** The lower error, then the shorter, then the earlier found. No two tie, so their order plays no part. */
export function betterFind(a: Find | undefined, b: Find | undefined): Find | undefined {
  if (!a || !b) return a ?? b;
  const order = a.error - b.error || a.length - b.length || a.evaluation - b.evaluation;
  return (order || ascending(a.id, b.id)) < 0 ? a : b;
}

/** One algorithm's runs on one instance, by repeat. Never empty. */
export interface Cell {
  truth: InstanceRecord;
  runs: Outcome[];
  /** Whether their best programs were scored on a test set. */
  isTested: boolean;
}

export interface Outcomes {
  /** By algorithm in the config's order, then by instance id in sorted order. */
  cells: Map<string, Map<string, Cell>>;
  winner: Winner | null;
  /** What is missing from them. */
  notes: string[];
}

function finite(value?: number | null): number | null {
  return Number.isFinite(value) ? (value as number) : null;
}

/** How a run's best program did on the test set, if there is one. Null is not finite, or not known. */
function testOf({ best }: Run): { error: number | null; r2: number | null } | undefined {
  const { testError, testR2 } = (best ?? {}) as { testError?: number | null; testR2?: number | null };
  return testError === undefined ? undefined : { error: finite(testError), r2: finite(testR2) };
}

export type Outcome = ReturnType<typeof outcomeOf>;

/** What the tables need of a run, small enough to hold a million of them. */
export function outcomeOf(run: Run, truth: InstanceRecord, presenter: Presenter) {
  const find = findOf(run);
  // A rival's run has no program, and its last row stands for one.
  const [, , lastError, lastLength] = run.history.improvements.at(-1) ?? [];
  const length = finite(find?.length ?? lastLength);
  const test = testOf(run);
  const testError = denoised(test?.error, test?.r2) ?? Infinity;
  return {
    id: run.id,
    repeat: run.repeat,
    seed: run.seed,
    evaluations: run.evaluations,
    generations: finite(run.generations),
    evaluationsToClosest: run.evaluationsToClosest,
    generationsToClosest: run.generationsToClosest,
    evaluationsToOptimal: run.evaluationsToOptimal,
    thrown: run.thrown,
    distinct: run.distinct && { ...run.distinct, history: undefined },
    spent: run.evaluationsToClosest ?? run.evaluations,
    successes: run.evaluationsToClosest === null ? 0 : 1,
    /** Null with no legal program. */
    error: find?.error ?? lastError ?? null,
    length,
    isRival: run.isRival === true,
    lacksLength: run.isRival === true && length === null && lastError !== undefined,
    /** Of its best formula on the training rows. */
    r2: (run.best as { r2?: number } | null)?.r2,
    ms: finite(run.timing.ms),
    /** Operator applications until it succeeded or ended. Null where the run is stored without them. */
    applicationsSpent:
      (run.evaluationsToClosest === null ? run.applications : run.applicationsToClosest) ?? null,
    test,
    /** It succeeded, and meets the goal on the test set too. */
    generalises: run.evaluationsToClosest !== null && testError <= (truth.goal.error ?? 0),
    /** Where both the run and the exact solver have a front. */
    standing: run.front && frontStanding(run.front, truth, presenter),
  };
}

function asWinner({ id, algorithm, seed, instance, best, error }: Find): Winner {
  return { id, algorithm, seed, instance, best, error };
}

function missingRuns({ experiment, instances }: Results, stored: number): string[] {
  const planned = experiment.algorithms.length * instances.length * experiment.repeats;
  if (stored === 0) return ['Unfinished: no runs are stored.'];
  return stored < planned ? [`Unfinished: ${formatCount(stored)} of ${plural(planned, 'run')} stored.`] : [];
}

/** Reads the runs once. The outcomes are the same whatever order the runs come in. */
export async function readOutcomes(results: Results): Promise<Outcomes> {
  const truths = new Map(results.instances.map((truth) => [truth.instance.id, truth]));
  const cells = new Map(results.experiment.algorithms.map(({ name }) => [name, new Map<string, Cell>()]));
  const presenter = presenterOf(results.experiment.problem);
  const tested = new Set<string>();
  // Beside the exact solver's answers, to several instances or to the only one, a best program means nothing.
  const hasWinner = results.instances.every(
    (truth) => truth.solvers.length === 0 || (truths.size === 1 && isBounded(truth)),
  );
  let leader: Find | undefined;
  let stored = 0;
  for await (const run of results.runs()) {
    const truth = truths.get(run.instance.id);
    const own = cells.get(run.algorithm);
    if (!truth || !own) continue;
    stored++;
    const outcome = outcomeOf(run, truth, presenter);
    if (outcome.test) tested.add(truth.instance.id);
    const cell = own.get(run.instance.id);
    if (cell) cell.runs.push(outcome);
    else own.set(truth.instance.id, { truth, runs: [outcome], isTested: false });
    if (hasWinner) leader = betterFind(findOf(run), leader);
  }
  for (const [name, own] of cells) {
    for (const [id, cell] of own) {
      cell.runs.sort((a, b) => a.repeat - b.repeat);
      cell.isTested = tested.has(id);
    }
    cells.set(name, new Map([...own].sort(([a], [b]) => ascending(a, b))));
  }
  // Nor does the lowest error among data sets, each in its own unit.
  const winner = leader && tested.size < 2 ? asWinner(leader) : null;
  return { cells, winner, notes: missingRuns(results, stored) };
}
