import type { GenerationSample } from '../../engine/history.js';
import type { LiveRun } from '../../experiment/live-run.js';
import { namesModule } from '../../experiment/module-references.js';
import type { Run, RunJob } from '../../experiment/records.js';
import { startRun } from '../../experiment/run-one.js';
import { formatCount, formatNumber, plural } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import type { LoadedModules, Presenter } from '../../problems/problem.js';
import { drawTree } from './draw-tree.js';
import { print } from './output.js';

const HEADINGS = ['generation', 'evaluations', '    best', '  median', ' size', 'illegal'];
const EVERY_GENERATION_UP_TO = 30;

function printRow(cells: string[], program: string): void {
  print([...cells.map((cell, column) => cell.padStart(HEADINGS[column].length)), program].join('  '));
}

function cellsOf(sample: GenerationSample): string[] {
  const { generation, evaluations, bestError, medianError, size, illegalShare } = sample;
  const errors = [bestError, medianError].map((error) => (error === null ? 'illegal' : formatNumber(error)));
  const share = `${Math.round(illegalShare * 100)}%`;
  return [formatCount(generation), formatCount(evaluations), ...errors, size.toFixed(1), share];
}

/** Every generation at first; then 40, 50, … 100, 200, and any that finds a new best. */
function deservesRow({ generation, finished, lastImprovement }: LiveRun): boolean {
  if (generation <= EVERY_GENERATION_UP_TO || finished || lastImprovement?.generation === generation)
    return true;
  return generation % 10 ** (String(generation).length - 1) === 0;
}

function programLines(best: unknown, error: number, length: number, presenter: Presenter): string[] {
  const { text, tree, forms } = presenter.view(best);
  return [
    `${presenter.errorName} ${formatNumber(error)}, ${plural(length, 'operation')}`,
    text,
    ...[...forms, { label: 'Tree', lines: drawTree(tree) }].flatMap(({ label, lines }) => [
      '',
      `${label}:`,
      ...lines.map((line) => `  ${line}`),
    ]),
  ];
}

function printSideBySide(left: string[], right: string[]): void {
  const width = Math.max(...left.map((line) => line.length)) + 6;
  const fits = right.length > 0 && width + Math.max(...right.map((line) => line.length)) <= 110;
  const rows = Array.from({ length: Math.max(left.length, right.length) }, (_, row) =>
    ((left[row] ?? '').padEnd(width) + (right[row] ?? '')).trimEnd(),
  );
  print((fits ? rows : [...left, '', ...right]).join('\n').trimEnd());
}

/** What is known of an instance whose best answer is not. */
function lackOfProof({ solver, provenUpTo, provenAmong }: RunJob['truth'], isPuzzle: boolean): string {
  if (isPuzzle && solver) return 'The rules allow no expression at all.';
  if (provenUpTo === undefined) return 'No optimum is proven here.';
  return `The proof goes up to ${plural(provenUpTo, 'operation')}${provenAmong ? `, among ${provenAmong}` : ''}.`;
}

function verdictOn(run: Run, { truth, problem }: RunJob, { errorName }: Presenter): string {
  const { goal } = truth;
  const spent = plural(run.evaluations, 'evaluation');
  const closest = run.evaluationsToClosest === null ? null : plural(run.evaluationsToClosest, 'evaluation');
  if (run.optimum === null) {
    const error = `${errorName} ${formatNumber(goal.error ?? 0)}`;
    const reached = closest ? `Reached ${error} after ${closest}.` : `Stopped after ${spent}.`;
    if (!namesModule(problem) || goal.error === null || truth.solver) {
      return `${reached} ${lackOfProof(truth, problem.type === 'countdown')}`;
    }
    const length = goal.length === null ? '' : ` with ${plural(goal.length, 'operation')}`;
    return `${reached} The module gives ${error}${length} as its optimum.`;
  }
  if (closest === null) return `Did not reach the proven ${errorName} in ${spent}.`;
  const length =
    run.evaluationsToOptimal === null
      ? `but not the proven length in ${formatCount(run.evaluations)}`
      : `and the proven length after ${formatCount(run.evaluationsToOptimal)}`;
  return `Reached the proven ${errorName} after ${closest}, ${length}.`;
}

function printOutcome(live: LiveRun, run: Run, presenter: Presenter): void {
  const { lastImprovement } = live;
  const { error, length } = live.job.truth.goal;
  const found = lastImprovement
    ? programLines(run.best, lastImprovement.error, lastImprovement.length, presenter)
    : ['No legal program.'];
  const proven =
    run.optimum === null || error === null || length === null
      ? []
      : ['PROVEN OPTIMUM', ...programLines(run.optimum, error, length, presenter)];
  print();
  printSideBySide(['BEST FOUND', ...found], proven);
  print(`\n${verdictOn(run, live.job, presenter)}`);
}

/** Carries a run to its end, printing a row per generation and then its best program. */
export function showLiveRun(live: LiveRun, afterGeneration?: () => void): Run {
  const presenter = presenterOf(live.job.problem);
  printRow(HEADINGS, 'best so far');
  while (!live.finished) {
    live.step();
    afterGeneration?.();
    if (!deservesRow(live)) continue;
    const { best } = live;
    printRow(cellsOf(live.sample()), best === null ? '' : presenter.view(best).text);
  }
  const run = live.result();
  printOutcome(live, run, presenter);
  return run;
}

export function showRun(job: RunJob, modules: LoadedModules): Run {
  return showLiveRun(startRun(job, modules));
}
