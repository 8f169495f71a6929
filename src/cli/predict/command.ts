import { defineCommand } from '../command.js';
import { decimalFlag } from '../flags/data-flags.js';
import { wholeFlag } from '../flags/flags.js';

export const predictCommand = defineCommand({
  command: 'predict <model> <file>',
  describe: 'Apply the formula that fit saved to the rows of a table',
  builder: (yargs) =>
    yargs
      .positional('model', { type: 'string', demandOption: true, describe: 'The file that fit --out wrote' })
      .positional('file', {
        type: 'string',
        demandOption: true,
        describe: 'A table with the same inputs; - is standard input',
      })
      .nargs('file', 1)
      .options({
        'max-size': wholeFlag('max-size', "Use the front's most accurate formula within this many nodes", 1),
        decimal: decimalFlag,
      })
      .example('$0 predict model.json new.csv > predicted.csv', 'The table with a column of predictions'),
  async handler(flags) {
    const { predictFile } = await import('./action.js');
    await predictFile(flags);
  },
});
