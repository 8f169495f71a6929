import { type Level, levels } from '../problems/countdown/levels.js';
import { defineCommand } from './command.js';
import { wholeFlag } from './flags/flags.js';
import { DRAW_FLAGS, RULE_FLAGS, rulesFromFlags } from './flags/puzzle-flags.js';
import { puzzleText } from './output/answer-text.js';
import { aligned, print } from './output/output.js';
import { withProgress } from './output/progress.js';

function tableOf(game: Level[]): string[] {
  return aligned([
    ['level', 'puzzle', 'operators', 'difficulty', 'solutions', 'easiest solution'],
    ...game.map((level, index) => [
      String(index + 1),
      puzzleText(level),
      [...level.operators].join(' '),
      level.difficulty.toFixed(2),
      String(level.solutions),
      level.solution.expression,
    ]),
  ]);
}

export default defineCommand({
  flags: {
    ...RULE_FLAGS,
    count: wholeFlag('How many levels (default 100, or all if there are fewer)', 1),
    ...DRAW_FLAGS,
    minSolutions: wholeFlag('Only levels with at least this many solutions', 1),
  },
  examples: [
    'levels --rules 4=10 --count 500 # A whole game',
    'levels --rules 24 --min-solutions 3 # Levels for "find them all"',
  ],
  handler(flags) {
    const rules = rulesFromFlags(flags);
    const game = withProgress('levels', (update) =>
      levels({ ...flags, seed: flags.seed ?? 1 }, rules, update),
    );
    print((flags.json ? game.map((level) => JSON.stringify(level)) : tableOf(game)).join('\n'));
  },
});
