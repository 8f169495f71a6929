import { defineCommand } from '../command.js';

export const compareCommand = defineCommand({
  command: 'compare',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The compare command is not built yet.');
  },
});
