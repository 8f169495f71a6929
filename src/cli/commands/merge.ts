import { defineCommand } from '../command.js';

export const mergeCommand = defineCommand({
  command: 'merge',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The merge command is not built yet.');
  },
});
