import { defineCommand } from '../command.js';

export const checkCommand = defineCommand({
  command: 'check',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The check command is not built yet.');
  },
});
