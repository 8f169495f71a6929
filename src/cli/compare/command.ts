import { defineCommand } from '../command.js';
import { textFlag } from '../flags/flags.js';
import { FOLDER_FLAGS } from '../flags/folder-flags.js';

export const compareCommand = defineCommand({
  command: 'compare <folders..>',
  describe: 'Set results side by side, on the puzzles that they share',
  builder: (yargs) =>
    yargs
      .positional('folders', { type: 'string', array: true, demandOption: true, describe: 'Results folders' })
      .options({
        baseline: textFlag('baseline', 'Compare each algorithm with this one, not every pair'),
        out: textFlag('out', 'A folder for the summary, charts and page'),
        details: FOLDER_FLAGS.details,
        open: FOLDER_FLAGS.open,
      })
      .example('$0 compare results/before results/after', '')
      .example('$0 compare results/before results/after --baseline before/tree --out results/both', ''),
  async handler(flags) {
    await (await import('./action.js')).compareResults(flags);
  },
});
