import { defineCommand } from '../command.js';

export const reportCommand = defineCommand({
  command: 'report',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The report command is not built yet.');
  },
});
