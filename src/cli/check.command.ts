import { InputError } from '../errors.js';
import { formatCount, plural } from '../format.js';
import { check, type Verdict } from '../problems/countdown/check/check.js';
import type { ReadOptions } from '../problems/countdown/files/columns.js';
import type { PresetName, Rules } from '../problems/countdown/rules.js';
import { defineCommand, type ValuesOf } from './command.js';
import { type Flag, textFlag, word, words } from './flags/flags.js';
import {
  columnFlags,
  PUZZLE_FLAGS,
  puzzleFromFlags,
  RULE_FLAGS,
  readOptionsFromFlags,
  rulesFromFlags,
} from './flags/puzzle-flags.js';
import { judgementLine, puzzleText, verdictText } from './output/answer-text.js';
import { print, printJson, warn } from './output/output.js';

type Outcome = 'exact' | 'valid but not exact' | 'invalid' | 'unreadable';

function outcomeOf({ exact, valid, readable }: Verdict): Outcome {
  if (valid) return exact ? 'exact' : 'valid but not exact';
  return readable ? 'invalid' : 'unreadable';
}

async function checkFile(path: string, options: ReadOptions, json?: boolean): Promise<void> {
  const tally = { exact: 0, 'valid but not exact': 0, invalid: 0, unreadable: 0 };
  let answers = 0;
  // A single puzzle should not wait for the readers of files to load.
  const { answerFile } = await import('./puzzle-file.js');
  const badRows = await answerFile(path, { ...options, json }, ({ line, puzzle, answer = '', rules }) => {
    const verdict = check(answer, puzzle, rules);
    answers++;
    tally[outcomeOf(verdict)]++;
    if (json) printJson({ line, ...puzzle, ...verdict });
    else print(`${puzzleText(puzzle)}:  ${judgementLine(verdict, puzzle.target)}`);
  });
  const counts = Object.entries(tally).map(([outcome, count]) => `${formatCount(count)} ${outcome}`);
  if (answers > 0) warn(`${plural(answers, 'answer')}: ${counts.join(', ')}.`);
  if (badRows > 0) throw new InputError(`${plural(badRows, 'row')} could not be checked.`);
  if (tally.exact < answers) process.exitCode = 1;
}

/** A row may name its game. The single rule flags still apply over it. */
function rulesOfRow(name: string, flags: ValuesOf<typeof RULE_FLAGS>): Rules {
  const rules = rulesFromFlags({ ...flags, rules: name.toLowerCase() as PresetName });
  if (flags.rules === undefined || flags.rules === rules.preset) return rules;
  throw new InputError(`The row's rules are ${rules.preset}, and --rules is ${flags.rules}.`);
}

export default defineCommand({
  flags: {
    ...RULE_FLAGS,
    answer: word('In quotes, before --numbers') as Flag<string | undefined>,
    numbers: words('The numbers of the puzzle') as Flag<string[] | undefined>,
    target: PUZZLE_FLAGS.target,
    file: {
      ...textFlag('Judge every answer of a table or JSON file; - is standard input'),
      excludes: ['answer', 'numbers'],
    },
    answerColumn: { ...textFlag("The file's column of answers"), needs: ['file'] },
    ...columnFlags('file'),
  },
  // An answer may start with a minus sign.
  takesDashes: true,
  examples: [
    "check '(75 - 1) * 4 * 3' --numbers 3 75 2 4 1 1 --target 888 # An expression",
    "check '1 / 5 = 0.2; 5 - 0.2 = 4.8; 4.8 x 5 = 24' --numbers 1 5 5 5 --rules 24 # Steps",
    "check --file replies.jsonl --answer-column response # A language model's replies",
  ],
  async handler(flags) {
    const rules = rulesFromFlags(flags);
    if (flags.file !== undefined) {
      const answers = { column: flags.answerColumn, rulesNamed: (name: string) => rulesOfRow(name, flags) };
      return checkFile(flags.file, { ...readOptionsFromFlags(flags, rules), answers }, flags.json);
    }
    if (flags.answer === undefined) {
      throw new InputError("Give the answer first, in quotes: check '7 * 2' --numbers 7 2 --target 14");
    }
    if (!flags.numbers) throw new InputError('Give the numbers with --numbers, such as --numbers 7 2.');
    const puzzle = puzzleFromFlags(flags, rules);
    const verdict = check(flags.answer, puzzle, rules);
    if (flags.json) printJson(verdict);
    else print(verdictText(verdict, puzzle.target));
    if (!verdict.exact) process.exitCode = 1;
  },
});
