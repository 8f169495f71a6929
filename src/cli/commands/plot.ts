import { defineCommand } from '../command.js';

export const plotCommand = defineCommand({
  command: 'plot',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The plot command is not built yet.');
  },
});
