import { reportOn } from '../node/runners/folder.js';
import { defineCommand } from './command.js';
import { word } from './flags/flags.js';
import { FOLDER_FLAGS, showResults } from './output/show-results.js';

export default defineCommand({
  flags: {
    folder: word('A results folder, finished or not'),
    details: FOLDER_FLAGS.details,
    open: { ...FOLDER_FLAGS.open, needs: undefined },
  },
  examples: ['report results/experiment --open'],
  async handler({ folder, json, details, open }) {
    await showResults(folder, await reportOn(folder, {}), { json, details, open, report: true });
  },
});
