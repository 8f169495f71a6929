import { statSync } from 'node:fs';
import { InputError } from '../../errors.js';
import { formatCount, plural } from '../../format.js';
import { inputFile } from '../../node/input-file.js';
import { readPuzzles } from '../../problems/countdown/files/read-puzzles.js';
import type { ReadOptions, Row } from '../../problems/countdown/files/row.js';
import { resultOf, type SolveRequest, type SolveResult } from '../../problems/countdown/solver/result.js';
import { equationText, puzzleText, qualityText } from '../output/answer-text.js';
import { print, printJson, warn } from '../output/output.js';
import { progressBar } from '../output/progress.js';

const CLEAR_LINE = '\r\x1b[K';

function rowsOf(path: string, options: ReadOptions): AsyncGenerator<Row> {
  return readPuzzles(inputFile(path), options);
}

/** A bar where the file can be read twice to learn its length, and else a plain count. */
async function progressOf(
  path: string,
  options: ReadOptions,
): Promise<{ update(done: number): void; stop(): void }> {
  // Answers that scroll past on the terminal are progress enough.
  if (!process.stderr.isTTY || process.stdout.isTTY) return { update: () => {}, stop: () => {} };
  if (path === '-' || !statSync(path, { throwIfNoEntry: false })?.isFile()) {
    return {
      update: (done) => process.stderr.write(`\r${plural(done, 'puzzle')}`),
      stop: () => process.stderr.write(CLEAR_LINE),
    };
  }
  let total = 0;
  for await (const _ of rowsOf(path, options)) total++;
  const bar = progressBar('puzzles');
  return { update: (done) => bar.update(done, total), stop: bar.stop };
}

function answerRow(
  row: Row,
  request: SolveRequest & { json: boolean },
): SolveResult | { line: number; error: string } {
  if ('error' in row) return row;
  try {
    return resultOf(row.puzzle, request);
  } catch (error) {
    if (error instanceof InputError) return { line: row.line, error: error.message };
    throw error;
  }
}

function resultText(result: SolveResult): string {
  const { best, count, solutions = [] } = result;
  const counted = count === undefined ? '' : `, ${plural(count, 'solution')}`;
  const answer = best
    ? `${equationText(best)}   (${qualityText(best.distance, best.operations)}${counted})`
    : 'these rules allow no expression';
  return [`${puzzleText(result)}:  ${answer}`, ...solutions.map((each) => `  ${each.expression}`)].join('\n');
}

export async function solveFile(
  path: string,
  options: ReadOptions,
  request: SolveRequest & { json: boolean },
): Promise<void> {
  const progress = await progressOf(path, options);
  const tally = { solved: 0, exact: 0, bad: 0 };
  try {
    for await (const row of rowsOf(path, options)) {
      const result = answerRow(row, request);
      if (request.json) printJson(result);
      if ('error' in result) {
        tally.bad++;
        warn(`${process.stderr.isTTY ? CLEAR_LINE : ''}line ${result.line}: ${result.error}`);
      } else {
        tally.solved++;
        if (result.exact) tally.exact++;
        if (!request.json) print(resultText(result));
      }
      progress.update(tally.solved + tally.bad);
    }
  } finally {
    progress.stop();
  }
  if (!request.json && tally.solved > 0)
    warn(`${plural(tally.solved, 'puzzle')}, ${formatCount(tally.exact)} exact.`);
  if (tally.bad > 0) throw new InputError(`${plural(tally.bad, 'row')} could not be answered.`);
}
