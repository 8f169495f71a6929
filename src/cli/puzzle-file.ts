import { statSync } from 'node:fs';
import { InputError } from '../errors.js';
import { plural } from '../format.js';
import { inputFile } from '../node/user-files.js';
import type { PuzzleRow, ReadOptions } from '../problems/countdown/files/columns.js';
import { readPuzzles } from '../problems/countdown/files/read-puzzles.js';
import { printJson } from './output/output.js';
import { CLEAR_LINE, progressBar, warnOverBar } from './output/progress.js';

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
  for await (const _ of readPuzzles(inputFile(path), { ...options, warn: undefined })) total++;
  const bar = progressBar('puzzles');
  return { update: (done) => bar.update(done, total), stop: bar.stop };
}

function faultOf(answer: () => void): string | undefined {
  try {
    answer();
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

/** Answers a file's puzzles in order, and reports each row that cannot be answered. Returns their count. */
export async function answerFile(
  path: string,
  options: ReadOptions & { json?: boolean },
  answer: (row: PuzzleRow) => void,
): Promise<number> {
  const progress = await progressOf(path, options);
  // Advice to add a flag holds for the whole file, so it is given once.
  const advice = new Set<string>();
  let rows = 0;
  let badRows = 0;
  try {
    for await (const row of readPuzzles(inputFile(path), options)) {
      const error = 'error' in row ? row.error : faultOf(() => answer(row));
      if (error !== undefined) {
        badRows++;
        if (options.json) printJson({ line: row.line, error });
        if (!advice.has(error)) warnOverBar(`line ${row.line}: ${error}`);
        if (/ --[a-z]/.test(error)) advice.add(error);
      }
      progress.update(++rows);
    }
  } finally {
    progress.stop();
  }
  return badRows;
}
