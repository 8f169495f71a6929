import { deal } from '../problems/countdown/deal/deal.js';
import type { ReadOptions } from '../problems/countdown/files/columns.js';
import type { Puzzle } from '../problems/countdown/rules.js';
import { defineCommand } from './command.js';
import { repeatedFlag, switchFlag, wholeFlag } from './flags/flags.js';
import {
  columnFlags,
  DRAW_FLAGS,
  RULE_FLAGS,
  readOptionsFromFlags,
  rulesFromFlags,
} from './flags/puzzle-flags.js';
import { puzzleText } from './output/answer-text.js';
import { print } from './output/output.js';
import { withProgress } from './output/progress.js';

async function puzzlesIn(paths: string[], options: ReadOptions, targets?: string): Promise<Puzzle[]> {
  if (paths.length === 0) return [];
  // A deal that excludes nothing should not wait for the readers of files to load.
  const { inputFile } = await import('../node/user-files.js');
  const { readExcluded } = await import('../problems/countdown/files/read-puzzles.js');
  return readExcluded(paths.map(inputFile), options, targets);
}

export default defineCommand({
  flags: {
    ...RULE_FLAGS,
    count: wholeFlag('How many different puzzles (default 1)', 1),
    ...DRAW_FLAGS,
    solvable: switchFlag('Only puzzles with an exact answer'),
    minOperations: wholeFlag('Only puzzles whose shortest solution is this long or longer', 0),
    exclude: repeatedFlag('Deal none of the puzzles in this file; may be repeated'),
    ...columnFlags('exclude'),
  },
  examples: [
    'deal --count 100 --seed 7 --solvable # A hundred solvable TV rounds',
    'deal --count 10 --rules 24 # Ten hands of 24',
    'deal --count 200 --rules 24 --seed 2 --exclude tuning.txt # Hands that tuning has not seen',
    'deal --size 20 --targets 100000..999999 # A large puzzle with a planted target',
  ],
  async handler(flags) {
    const { count = 1, seed = 1, targets } = flags;
    const rules = rulesFromFlags(flags);
    const exclude = await puzzlesIn(flags.exclude ?? [], readOptionsFromFlags(flags, rules), targets);
    const puzzles = withProgress('puzzles', (update) =>
      deal({ ...flags, count, seed, exclude }, rules, (dealt) => update(dealt, count)),
    );
    print(puzzles.map((puzzle) => (flags.json ? JSON.stringify(puzzle) : puzzleText(puzzle))).join('\n'));
  },
});
