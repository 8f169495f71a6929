import { reportOn } from '../node/runners/folder.js';
import { defineCommand } from './command.js';
import { FOLDER_FLAGS, showResults } from './output/show-results.js';

export default defineCommand({
  builder: (yargs) =>
    yargs
      .positional('folder', {
        type: 'string',
        demandOption: true,
        describe: 'A results folder, finished or not',
      })
      .options({ details: FOLDER_FLAGS.details, open: FOLDER_FLAGS.open })
      .example('$0 report results/experiment --open', ''),
  async handler({ folder, json, details, open }) {
    await showResults(folder, await reportOn(folder, {}), { json, details, open, report: true });
  },
});
