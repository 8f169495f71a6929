import { defineCommand } from '../command.js';

export const censusCommand = defineCommand({
  command: 'census',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The census command is not built yet.');
  },
});
