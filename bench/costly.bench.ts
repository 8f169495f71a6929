// What concurrency gains on a score that waits, and what a million cached scores cost.
import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf, sourcesOf } from '../src/node/modules/digest.js';
import { openResults } from '../src/node/store/results.js';
import { scoreId, scoreLine } from '../src/node/store/scores.js';
import type { Question } from '../src/problems/custom/calls.js';
import { type Cost, costOf, inScratchFolder } from './experiment.js';
import { figure, printRow } from './measure.js';

const WAIT_MS = 100;
const EVALUATIONS = 2000;
const SCORES = 1_000_000;
const RUN = ['run', 'config.json', '--out', 'out', '--workers', '1', '--no-report'];

/** One run of the default search, which never meets its goal. Gives the module's path. */
function writeProblem(cwd: string, waitMs: number, keys: string): string {
  const config = {
    problem: { module: 'own.mjs' },
    repeats: 1,
    budget: { evaluations: EVALUATIONS },
    algorithms: [{}],
  };
  writeFileSync(join(cwd, 'config.json'), JSON.stringify(config));
  const module = `export default {
    variables: ['x'],
    primitives: { '+': (a, b) => a + b, '*': (a, b) => a * b },
    async score(program) {
      await new Promise((resolve) => setTimeout(resolve, ${waitMs}));
      return Math.abs(program(3) - 1000.5);
    },
    ${keys},
  };`;
  writeFileSync(join(cwd, 'own.mjs'), module);
  return join(cwd, 'own.mjs');
}

/** Wall seconds of the run alone, and of the whole command. */
function secondsAt(concurrency: number): Promise<number[]> {
  return inScratchFolder(async (cwd) => {
    writeProblem(cwd, WAIT_MS, `concurrency: ${concurrency}`);
    const start = performance.now();
    costOf(cwd, ...RUN);
    const times = [performance.now() - start];
    for await (const { timing } of (await openResults(join(cwd, 'out'))).runs()) times.unshift(timing.ms);
    return times.map((ms) => ms / 1000);
  });
}

/** Resumes beside so many stored scores, each of a program of its own and with 20 errors. */
function resumedBeside(count: number): Promise<Cost> {
  return inScratchFolder(async (cwd) => {
    const digest = digestOf(sourcesOf(writeProblem(cwd, 0, 'cache: true, concurrency: 20')));
    costOf(cwd, ...RUN);
    const file = openSync(join(cwd, 'out', 'scores.jsonl'), 'a');
    const question = { instance: 'default', role: 'score' } as Question;
    for (let number = 0; number < count; number++) {
      const rpn = `x${number.toString(2).replace(/./g, (bit) => (bit === '1' ? ' x +' : ' x *'))}`;
      writeSync(
        file,
        `${scoreLine(scoreId(digest, question, rpn), { errors: Array(20).fill(1), key: number })}\n`,
      );
    }
    closeSync(file);
    return costOf(cwd, ...RUN, '--set', 'repeats=2');
  });
}

const [none, many] = [await resumedBeside(0), await resumedBeside(SCORES)];
printRow('a further repeat, with cache', 'peak MB', 'CPU seconds');
printRow('beside its own scores', figure(none.megabytes), figure(none.seconds));
printRow(`beside ${figure(SCORES)} more`, figure(many.megabytes), figure(many.seconds));

const [alone, together] = [await secondsAt(1), await secondsAt(20)];
printRow(`${figure(EVALUATIONS)} scores of ${WAIT_MS} ms, in seconds`, 'the run', 'the command');
printRow('concurrency 1', ...alone.map(figure));
printRow('concurrency 20', ...together.map(figure));
printRow('times as quick', ...alone.map((seconds, column) => `${figure(seconds / together[column])}×`));
