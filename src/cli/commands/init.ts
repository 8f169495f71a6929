import { defineCommand } from '../command.js';

export const initCommand = defineCommand({
  command: 'init',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The init command is not built yet.');
  },
});
