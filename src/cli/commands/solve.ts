import { defineCommand } from '../command.js';

export const solveCommand = defineCommand({
  command: 'solve',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The solve command is not built yet.');
  },
});
