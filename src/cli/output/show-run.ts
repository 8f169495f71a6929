import type { GenerationSample, Improvement } from '../../engine/history.js';
import type { LiveRun } from '../../experiment/live-run.js';
import type { Run } from '../../experiment/records.js';
import { formatCount, formatNumber } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import { print } from './output.js';
import { printOutcome } from './show-outcome.js';

const HEADINGS = ['generation', 'evaluations', '    best', '  median', ' size', 'illegal'];
const EVERY_GENERATION_UP_TO = 30;
/** A longer program is cut short in a row, and printed whole at the end. */
const LONGEST_IN_ROW = 100;

function printRow(cells: string[], program: string): void {
  const shown = program.length > LONGEST_IN_ROW ? `${program.slice(0, LONGEST_IN_ROW - 1)}…` : program;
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

/** Carries a run to its end, printing a row per generation and then its best program. */
export function showLiveRun(live: LiveRun, afterGeneration?: () => void): Run {
  const presenter = presenterOf(live.job.problem);
  printRow(HEADINGS, 'best so far');
  // Describing a program can be slow, so each best is described once.
  let described: { improvement?: Improvement; text: string } = { text: '' };
  while (!live.finished) {
    live.step();
    afterGeneration?.();
    if (!deservesRow(live)) continue;
    if (described.improvement !== live.lastImprovement) {
      described = { improvement: live.lastImprovement, text: presenter.view(live.best).text };
    }
    printRow(cellsOf(live.sample()), described.text);
  }
  const run = live.result();
  printOutcome(live, run, presenter);
  return run;
}
