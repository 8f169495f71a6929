import { frontPointOf } from '../../analysis/front.js';
import { isBounded, isTolerance, meetsThreshold, provenUpToText } from '../../analysis/proof.js';
import { noProofText, thrownText } from '../../analysis/sentences.js';
import type { GenerationSample } from '../../engine/history.js';
import type { Tree } from '../../engine/program-tree.js';
import { namesModule } from '../../experiment/algorithm.js';
import type { LiveRun } from '../../experiment/live-run.js';
import type { InstanceRecord, Run, RunJob } from '../../experiment/records.js';
import { formatCount, formatNumber, plural, shortened } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import type { Presenter } from '../../problems/problem.js';
import { printable } from '../../report/tables/text-table.js';
import { print } from './output.js';

/** A program as lines of text, each operator above its operands. */
function drawTree({ label, children }: Tree): string[] {
  const branches = children.flatMap((child, index) => {
    const [fork, trunk] = index === children.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    return drawTree(child).map((line, row) => (row === 0 ? fork : trunk) + line);
  });
  return [label, ...branches];
}

/** A tree takes a line for each node, so a larger one is left out. */
const MOST_NODES_DRAWN = 63;

function programLines(best: unknown, presenter: Presenter): string[] {
  const { errorName } = presenter;
  const { error, operations, testError } = frontPointOf(best, presenter);
  const { text, tree, forms } = presenter.view(best);
  const tested = testError === undefined ? '' : `, test ${errorName} ${formatNumber(testError ?? Infinity)}`;
  const drawn = drawTree(tree);
  const sections = drawn.length > MOST_NODES_DRAWN ? forms : [...forms, { label: 'Tree', lines: drawn }];
  return [
    `${errorName} ${formatNumber(error)}${tested}, ${plural(operations, 'operation')}`,
    text,
    ...sections.flatMap(({ label, lines }) => ['', `${label}:`, ...lines.map((line) => `  ${line}`)]),
  ];
}

/** The exact solver's best program, under a heading that says how far its proof goes. */
function provenLines(truth: InstanceRecord, presenter: Presenter): string[] {
  const best = truth.optimum ?? truth.provenFront?.at(-1);
  if (best === undefined) return [];
  const proof = isBounded(truth)
    ? `EXACT SOLVER, ${provenUpToText(truth.provenUpTo ?? 0)}`
    : 'PROVEN OPTIMUM';
  const heading = meetsThreshold(truth) ? 'SHORTEST PROGRAM WITHIN THE THRESHOLD' : proof;
  return [heading, ...programLines(best, presenter)];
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
export function lackOfProof(truth: InstanceRecord, isPuzzle: boolean): string {
  if (isPuzzle && truth.solvers.length > 0) return 'The rules allow no expression at all.';
  if (truth.noProof) return noProofText(truth.noProof);
  if (truth.provenUpTo === undefined) return 'No optimum is proven here.';
  const among = truth.provenAmong ? ` among ${truth.provenAmong}` : '';
  return `The solver's best is ${provenUpToText(truth.provenUpTo)}${among}, so it need not be the optimum.`;
}

function verdictOn(run: Run, { truth, problem }: RunJob, { errorName }: Presenter): string {
  const { goal, threshold, solvers } = truth;
  const spent = plural(run.evaluations, 'evaluation');
  const closest = run.evaluationsToClosest === null ? null : plural(run.evaluationsToClosest, 'evaluation');
  const least = isTolerance(truth) ? 'an exact fit' : `${errorName} ${formatNumber(goal.error ?? 0)}`;
  const error = threshold === undefined ? least : `the threshold of ${threshold}`;
  if (truth.optimum === null && !meetsThreshold(truth)) {
    const reached = closest ? `Reached ${error} after ${closest}.` : `Stopped after ${spent}.`;
    const isGiven = namesModule(problem) && goal.error !== null && solvers.length === 0 && !truth.noProof;
    if (!isGiven) return `${reached} ${lackOfProof(truth, problem.type === 'countdown')}`;
    const length = goal.length === null ? '' : ` with ${plural(goal.length, 'operation')}`;
    return `${reached} The module gives ${error}${length} as its ${threshold === undefined ? 'optimum' : 'goal'}.`;
  }
  const proven = threshold === undefined ? `the proven best ${errorName}` : error;
  if (closest === null) return `Did not reach ${proven} in ${spent}.`;
  const length =
    run.evaluationsToOptimal === null
      ? `but not the proven length in ${formatCount(run.evaluations)}`
      : `and the proven length after ${formatCount(run.evaluationsToOptimal)}`;
  return `Reached ${proven} after ${closest}, ${length}.`;
}

const HEADINGS = ['generation', 'evaluations', '    best', '  median', ' size', 'illegal'];
const EVERY_GENERATION_UP_TO = 30;
/** A longer program is cut short in a row, and printed whole at the end. */
const LONGEST_IN_ROW = 99;

function printRow(cells: string[], program: string): void {
  const shown = shortened(program, LONGEST_IN_ROW);
  print([...cells.map((cell, column) => cell.padStart(HEADINGS[column].length)), shown].join('  '));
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

/** Carries a run to its end, printing a row per generation and then its best program beside the solver's. */
export function showLiveRun(live: LiveRun): Run {
  const presenter = presenterOf(live.job.problem);
  printRow(HEADINGS, 'best so far');
  live.observe(() => {
    if (deservesRow(live))
      printRow(cellsOf(live.sample()), live.best === null ? '' : presenter.view(live.best).text);
  });
  const run = live.finish();
  const found = run.best === null ? ['No legal program.'] : programLines(run.best, presenter);
  print();
  printSideBySide(['BEST FOUND', ...found], provenLines(live.job.truth, presenter));
  print(`\n${verdictOn(run, live.job, presenter)}`);
  if (run.thrown) print(printable(thrownText(run.thrown)));
  return run;
}
