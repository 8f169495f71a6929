import { createInterface } from 'node:readline';
import { InputError } from '../errors.js';
import type { SurveyRequest } from '../exact/space.js';
import { formatCount, plural } from '../format.js';
import type { ReadOptions } from '../problems/countdown/files/columns.js';
import { parseTypedLine } from '../problems/countdown/files/typed-line.js';
import { parseNumber } from '../problems/countdown/number-text.js';
import type { Puzzle } from '../problems/countdown/rules.js';
import { SAMENESS } from '../problems/countdown/solver/all-solutions.js';
import {
  type Hint,
  hintsFor,
  resultOf,
  type SolveRequest,
  type SolveResult,
} from '../problems/countdown/solver/result.js';
import { METHODS } from '../problems/countdown/solver/solve.js';
import { defineCommand, INTERRUPTED } from './command.js';
import { choiceFlag, repeatedFlag, switchFlag, textFlag, wholeFlag } from './flags/flags.js';
import {
  columnFlags,
  configFlags,
  PUZZLE_FLAGS,
  puzzleFromFlags,
  readOptionsFromFlags,
  rulesFromFlags,
  targetFromFlags,
} from './flags/puzzle-flags.js';
import { answerText, equationText, puzzleText } from './output/answer-text.js';
import { print, printJson, warn } from './output/output.js';

const ONLY_FOR_PUZZLES = ['method', 'all', 'countOnly', 'file'];

type Request = SolveRequest & { json: boolean };

function bestLines({ best, target }: SolveResult): string[] {
  if (!best) return ['No answer exists: these rules allow no expression of these numbers.'];
  return [
    ...(best.distance === 0 ? [] : [`No exact answer exists for ${target}. The closest is:`]),
    answerText(best),
    ...(best.steps.length > 1 ? best.steps.map((step) => `  ${step}`) : []),
    `RPN: ${best.rpn}`,
  ];
}

function hintLine({ change, answer }: Hint): string {
  const hasFraction = answer.steps.some((step) => /= -?\d+\//.test(step));
  const freedoms = [
    ...(change.values ? [hasFraction ? 'fractions' : 'zero or negative steps'] : []),
    ...(change.use ? ['numbers left out'] : []),
  ];
  const flags = Object.entries(change).map(([rule, value]) => `--${rule} ${value}`);
  return `With ${freedoms.join(' and ')} (${flags.join(' ')}) there is one: ${equationText(answer)}`;
}

function solveOne(puzzle: Puzzle, request: Request): void {
  const result = resultOf(puzzle, request);
  if (request.json) {
    printJson(result);
    return;
  }
  print(bestLines(result).join('\n'));
  if (!result.exact) for (const hint of hintsFor(puzzle, request.rules)) print(hintLine(hint));
  if (result.count === undefined) return;
  const heading = `\n${plural(result.count, 'exact solution')} (--same ${request.all?.same})`;
  print([heading, ...(result.solutions ?? []).map(({ expression }) => `  ${expression}`)].join('\n'));
}

/** The counting is loaded only here, so that a plain `solve` starts no slower. */
async function surveyOne(puzzle: Puzzle, request: Request, wanted: SurveyRequest): Promise<void> {
  const { survey } = await import('../exact/space.js');
  const { puzzleSpace } = await import('../problems/countdown/space.js');
  const surveyed = survey(puzzleSpace(puzzle, request.rules), wanted);
  if (request.json) return printJson({ ...resultOf(puzzle, request), ...surveyed });
  solveOne(puzzle, request);
  (await import('./solve-space.js')).printSurvey(surveyed, { type: 'countdown' });
}

function resultText(result: SolveResult): string {
  const { best, count, solutions = [] } = result;
  const counted = count === undefined ? '' : `, ${plural(count, 'solution')}`;
  const answer = best ? answerText(best, counted) : 'these rules allow no expression';
  return [`${puzzleText(result)}:  ${answer}`, ...solutions.map((each) => `  ${each.expression}`)].join('\n');
}

async function solveFile(path: string, options: ReadOptions, request: Request): Promise<void> {
  const { json } = request;
  const tally = { solved: 0, exact: 0 };
  // A single puzzle should not wait for the readers of files to load.
  const { answerFile } = await import('./puzzle-file.js');
  const badRows = await answerFile(path, { ...options, json }, ({ puzzle }) => {
    const result = resultOf(puzzle, request);
    tally.solved++;
    if (result.exact) tally.exact++;
    if (json) printJson(result);
    else print(resultText(result));
  });
  if (!json && tally.solved > 0)
    warn(`${plural(tally.solved, 'puzzle')}, ${formatCount(tally.exact)} exact.`);
  if (badRows > 0) throw new InputError(`${plural(badRows, 'row')} could not be answered.`);
}

/** Asks for puzzles until an empty line or the end of input. A mistake is named, and asked for again. */
async function solveInteractively(request: Request, usualTarget?: number): Promise<void> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => process.exit(INTERRUPTED));
  let waiting: number[] | undefined;
  const ask = (): void => {
    terminal.setPrompt(waiting ? 'Target: ' : 'Numbers: ');
    terminal.prompt();
  };
  const answer = (line: string): void => {
    const entry = waiting
      ? { numbers: waiting, target: parseNumber(line, 'The target') }
      : parseTypedLine(line, request.rules);
    const { numbers, target = usualTarget } = entry;
    waiting = target === undefined && numbers.length > 0 ? numbers : undefined;
    if (target !== undefined && numbers.length > 0) solveOne({ numbers, target }, request);
  };

  if (process.stdin.isTTY) warn('Type numbers such as 3 75 2 4 1 1. An empty line ends.');
  ask();
  for await (const line of terminal) {
    if (line.trim() === '') return terminal.close();
    try {
      answer(line);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(error.message);
    }
    ask();
  }
  warn('');
  if (waiting && !process.stdin.isTTY) {
    throw new InputError(`The input ended with no target for ${waiting.join(' ')}.`);
  }
}

export default defineCommand({
  flags: {
    ...PUZZLE_FLAGS,
    method: choiceFlag('The solver (default fast)', METHODS),
    all: switchFlag('List every exact solution, shortest first'),
    countOnly: switchFlag('Count every exact solution, and list none'),
    same: {
      ...choiceFlag('When two solutions are one (default algebra)', SAMENESS),
      needs: ['all', 'countOnly'],
    },
    file: { ...textFlag('Solve every puzzle of a file; - is standard input'), excludes: ['numbers'] },
    ...columnFlags('file'),
    ...configFlags("Solve an instance of this config's problem, in place of a puzzle", ONLY_FOR_PUZZLES),
    set: { ...repeatedFlag('With --config: KEY=VALUE, as for run'), needs: ['config'] },
    space: {
      ...switchFlag('Count the programs, behaviours and exact solutions of each length'),
      needs: ['numbers', 'config'],
    },
    best: {
      ...wholeFlag('List this many behaviours of least error', 1, 100_000),
      needs: ['numbers', 'config'],
    },
  },
  examples: [
    'solve 3 75 2 4 1 1 --target 888 # One round',
    'solve 1 5 5 5 --rules 24 --all # Every solution of a hand of 24',
    'solve --file rounds.csv --json # A file, one line per puzzle',
    'solve --config experiments/nguyen.json --space --best 5 # The search space of any problem',
    'solve # Ask for puzzles, one after another',
  ],
  async handler(flags) {
    const { config, space, best, file, method, same = 'algebra', countOnly = false, json = false } = flags;
    if (config) return (await import('./solve-space.js')).solveConfig(config, flags);
    const rules = rulesFromFlags(flags);
    const request = { rules, method, all: flags.all || countOnly ? { same, countOnly } : undefined, json };
    if (file) await solveFile(file, readOptionsFromFlags(flags, rules), request);
    else if (space || best) await surveyOne(puzzleFromFlags(flags, rules), request, { space, best });
    else if (flags.numbers.length > 0) solveOne(puzzleFromFlags(flags, rules), request);
    else await solveInteractively(request, targetFromFlags(flags, rules));
  },
});
