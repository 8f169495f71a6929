import { defineCommand } from '../command.js';
import { choiceFlag, textFlag } from '../flags/flags.js';

export const exportCommand = defineCommand({
  command: 'export <folder>',
  describe: 'Write tables for a paper, or the runs for IOHanalyzer',
  builder: (yargs) =>
    yargs
      .positional('folder', { type: 'string', demandOption: true, describe: 'A results folder' })
      .options({
        format: {
          ...choiceFlag('format', 'The format', ['markdown', 'latex', 'iohanalyzer']),
          demandOption: true,
        },
        out: textFlag('out', 'The file to write (default standard output)'),
      })
      .example('$0 export results/experiment --format latex --out tables.tex', '')
      .example('$0 export results/experiment --format iohanalyzer --out experiment.csv', ''),
  async handler(flags) {
    await (await import('./action.js')).exportResults(flags);
  },
});
