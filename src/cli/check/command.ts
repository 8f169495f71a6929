import { InputError } from '../../errors.js';
import { defineCommand } from '../command.js';
import {
  PARSING,
  puzzleFromFlags,
  rulesFromFlags,
  targetOption,
  withRuleFlags,
} from '../flags/puzzle-flags.js';
import { print, printJson } from '../output/output.js';

export const checkCommand = defineCommand({
  command: 'check [answer]',
  describe: 'Judge an answer written as infix, RPN or steps',
  builder: (yargs) =>
    withRuleFlags(yargs)
      // An answer may start with a minus sign.
      .parserConfiguration({ ...PARSING, 'unknown-options-as-args': true })
      .nargs('answer', 1)
      .positional('answer', { type: 'string', describe: 'In quotes, before --numbers' })
      .options({
        numbers: { type: 'string', array: true, demandOption: true, describe: 'The numbers of the puzzle' },
        target: targetOption,
      })
      .example("$0 check '(75 - 1) * 4 * 3' --numbers 3 75 2 4 1 1 --target 888", 'An expression')
      .example("$0 check '1 / 5 = 0.2; 5 - 0.2 = 4.8; 4.8 x 5 = 24' --numbers 1 5 5 5 --rules 24", 'Steps'),
  async handler(flags) {
    if (flags.answer === undefined) {
      throw new InputError("Give the answer first, in quotes: check '7 * 2' --numbers 7 2 --target 14");
    }
    const rules = rulesFromFlags(flags);
    const puzzle = puzzleFromFlags(flags, rules);
    const { check } = await import('../../problems/countdown/check/check.js');
    const { verdictText } = await import('../output/verdict-text.js');
    const verdict = check(flags.answer, puzzle, rules);
    if (flags.json) printJson(verdict);
    else print(verdictText(verdict, puzzle.target));
    if (!verdict.exact) process.exitCode = 1;
  },
});
