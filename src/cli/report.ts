import { defineCommand } from './command.js';
import { FOLDER_FLAGS } from './flags/folder-flags.js';

export const reportCommand = defineCommand({
  command: 'report <folder>',
  describe: 'Rebuild the summary, charts and page from the stored runs',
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
    const { reportOn } = await import('../node/runners/folder.js');
    const { showResults } = await import('./output/show-results.js');
    await showResults(folder, await reportOn(folder, {}), { json, details, open, report: true });
  },
});
