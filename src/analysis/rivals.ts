import { flatGroup, groups, max, sort } from 'd3-array';
import type { ImprovementRow } from '../engine/history.js';
import { InputError, withPlace } from '../errors.js';
import { MAX_NAME_CHARACTERS } from '../experiment/config/schema.js';
import { type Algorithm, type InstanceRecord, type Results, type Run, runId } from '../experiment/records.js';
import { firstFew, formatCount, listText, plural } from '../format.js';
import { presenterOf } from '../problems/kinds.js';
import type { Presenter } from '../problems/problem.js';
import { Table } from '../problems/regression/data/table.js';
import { type DecimalMark, positionOf, quote } from '../tables/cells.js';
import { type InputFile, textOf } from '../tables/file.js';
import { headerByNames, layoutOf } from '../tables/layout.js';
import { readTable } from '../tables/rows.js';
import { provenFrontOf } from './front.js';
import { isExactGoal, isSettled } from './proof.js';

const COLUMNS = ['algorithm', 'instance', 'repeat', 'evaluations', 'error'];
/** An error that was printed to six digits still equals the solver's. */
const ROUNDING = 5e-6;

/** A run's best after so many evaluations. Its error is infinite before a legal program, and `operations` NaN if not given. */
interface Row {
  line: number;
  algorithm: string;
  instance: string;
  repeat: number;
  evaluations: number;
  error: number;
  operations: number;
}

async function readRows(
  file: InputFile,
  warn: (note: string) => void,
  decimal?: DecimalMark,
): Promise<Row[]> {
  const texts: string[][] = [];
  let at: number[] = [];
  const { taker: table, notes } = await readTable(textOf(file), (top) => {
    const missingIn = (names: string[]): string[] => COLUMNS.filter((name) => positionOf(name, names) < 0);
    const isHeader = (names: string[]): boolean => missingIn(names).length === 0;
    if (!headerByNames(top, isHeader)) {
      const nearest = headerByNames(top, (names) => missingIn(names).length <= 3);
      const lack = nearest
        ? `line ${nearest.line} lacks ${listText(missingIn(nearest.cells))}`
        : 'it has no header';
      throw new InputError(`${lack}. A table of runs has the columns ${listText(COLUMNS)}.`);
    }
    const layout = layoutOf(top, isHeader);
    at = [...COLUMNS, 'operations'].map((name) => positionOf(name, layout.names));
    return new Table(layout, decimal, ({ cells }) =>
      texts.push(at.map((place) => cells[place]?.trim() ?? '')),
    );
  });
  notes.forEach(warn);
  if (texts.length === 0) throw new InputError('it has no runs.');
  const [repeats, evaluations, errors, operations] = at
    .slice(2)
    .map((position) => (position < 0 ? [] : table.valuesIn(table.columns[position]).values));
  return texts.map(([algorithm, instance, , , error], row) => ({
    line: table.lines[row],
    algorithm,
    instance,
    repeat: repeats[row],
    evaluations: evaluations[row],
    error: /^\+?(?:inf|infinity|∞)$/i.test(error) ? Infinity : errors[row],
    operations: operations[row] ?? Number.NaN,
  }));
}

function checkCells({ algorithm, repeat, evaluations, error, operations }: Row): void {
  if (algorithm === '' || algorithm.length > MAX_NAME_CHARACTERS)
    throw new InputError(`the algorithm needs a name of 1 to ${MAX_NAME_CHARACTERS} characters.`);
  if (Number.isNaN(error))
    throw new InputError('the error must be a number, or inf before the first legal program.');
  for (const [name, value, least] of [
    ['repeat', repeat, 0],
    ['evaluations', evaluations, 1],
    ['operations', operations || 0, 0],
  ] as const) {
    if (!Number.isSafeInteger(value) || value < least)
      throw new InputError(`${name} must be a whole number from ${least} up.`);
  }
}

/** Refuses a row that cannot be true, as it would be if the rival had scored another problem than ours. */
function checkClaim({ error, operations }: Row, truth: InstanceRecord, presenter: Presenter): void {
  const { goal, optimum, threshold } = truth;
  const refuse = (claim: string): never => {
    throw new InputError(
      `${claim} on ${truth.instance.id}. Check that both score programs, and count operations, alike.`,
    );
  };
  const isBelow = (bound: number): boolean => error < bound * (1 - ROUNDING);
  // A module's threshold may be beaten.
  const lowest = isExactGoal(truth) || threshold !== undefined ? 0 : (goal.error ?? 0);
  if (isBelow(lowest))
    refuse(`the error ${error} beats the ${optimum ? 'proven optimum' : 'lowest possible'} of ${lowest}`);
  const front = provenFrontOf(truth, presenter);
  const isCovered = front && !front.among && operations <= (front.upTo ?? Infinity);
  const bound = front?.points.findLast((point) => point.operations <= operations)?.error ?? Infinity;
  const isTooShort = isSettled(truth) && reaches(error, truth) && operations < (goal.length ?? 0);
  if (isTooShort || (isCovered && !(isExactGoal(truth) && reaches(bound, truth)) && isBelow(bound)))
    refuse(
      `the error ${error} with ${plural(operations, 'operation')} beats what the exact solver has proven`,
    );
}

function reaches(error: number, { goal }: InstanceRecord): boolean {
  return goal.error !== null && error <= goal.error * (1 + ROUNDING);
}

/** One run from its rows. NaN stands for what they do not tell. */
function runOf(unsorted: Row[], truth: InstanceRecord): Run {
  const rows = sort(
    unsorted,
    ({ evaluations }) => evaluations,
    ({ operations }) => -operations,
  );
  const improvements: ImprovementRow[] = [];
  for (const [index, { line, evaluations, error, operations }] of rows.entries()) {
    const before = rows[index - 1];
    if (before && error !== before.error && (evaluations === before.evaluations || error > before.error)) {
      const change = evaluations === before.evaluations ? 'differs at the same evaluations' : 'rises';
      throw new InputError(
        `line ${line}: the error ${change}, from ${before.error} on line ${before.line} to ${error}. A row gives the best so far, and each run needs its own repeat.`,
      );
    }
    if (error < Infinity && !(error === before?.error && Object.is(operations, before.operations)))
      improvements.push([evaluations, Number.NaN, error, operations]);
  }
  const successes = rows.filter(({ error }) => reaches(error, truth));
  const { algorithm, instance, repeat, evaluations } = rows[rows.length - 1];
  return {
    id: runId(algorithm, instance, repeat),
    algorithm,
    repeat,
    seed: '',
    instance: truth.instance,
    isRival: true,
    best: null,
    optimum: truth.optimum,
    evaluations,
    generations: Number.NaN,
    evaluationsToClosest: successes[0]?.evaluations ?? null,
    generationsToClosest: null,
    evaluationsToOptimal:
      successes.find(({ operations }) => operations <= (truth.goal.length ?? -1))?.evaluations ?? null,
    applications: null,
    applicationsToClosest: null,
    history: { improvements, generations: [] },
    timing: { ms: Number.NaN },
  };
}

/** A table of runs that another framework made, as results on the instances of `ours`, with notes on how they differ. */
export async function readRivals(
  file: InputFile,
  ours: Results,
  warn: (note: string) => void,
  decimal?: DecimalMark,
): Promise<{ results: Results; notes: string[] }> {
  const { problem, budget } = ours.experiment;
  const presenter = presenterOf(problem);
  const truths = new Map(ours.instances.map((truth) => [truth.instance.id, truth]));
  const rows = await readRows(file, warn, decimal);
  for (const row of rows) {
    withPlace(`line ${row.line}`, () => {
      checkCells(row);
      const truth = truths.get(row.instance);
      if (!truth)
        throw new InputError(
          `the results have no instance ${quote(row.instance)}. They have ${firstFew([...truths.keys()], 3)}.`,
        );
      checkClaim(row, truth, presenter);
    });
  }
  const runs = flatGroup(
    rows,
    ({ algorithm }) => algorithm,
    ({ instance }) => instance,
    ({ repeat }) => repeat,
  ).map(([, id, , own]) => runOf(own, truths.get(id) as InstanceRecord));
  const ids = new Set(rows.map(({ instance }) => instance));
  const algorithms = sort(
    groups(runs, ({ algorithm }) => algorithm),
    ([name]) => name,
  );
  const notes = algorithms.flatMap(([name, own]) => {
    const longest = max(own, (run) => run.evaluationsToClosest ?? run.evaluations) as number;
    const covered = new Set(own.map(({ instance }) => instance.id)).size;
    const early = own.filter(
      (run) => run.evaluationsToClosest === null && 2 * run.evaluations < (budget.evaluations ?? 0),
    ).length;
    return [
      early > 0 &&
        `${plural(early, 'failed run')} of ${name} ended within half of our budget, which flatters its ERT. A run's last row is its end.`,
      covered < ids.size &&
        `${name} has runs on only ${formatCount(covered)} of ${plural(ids.size, presenter.instanceName)}.`,
      longest > (budget.evaluations ?? Infinity) &&
        `${name} spent up to ${plural(longest, 'evaluation')}, past our budget of ${formatCount(budget.evaluations as number)}.`,
    ].filter((note) => note !== false);
  });
  // No number of repeats was planned, so none is missing.
  const planned = { repeats: 0, algorithms: algorithms.map(([name]) => ({ name }) as Algorithm) };
  const results: Results = {
    ...ours,
    experiment: { ...ours.experiment, ...planned },
    instances: ours.instances.filter(({ instance }) => ids.has(instance.id)),
    async *runs() {
      yield* runs;
    },
  };
  return { results, notes };
}
