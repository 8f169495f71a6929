import { defineCommand } from '../command.js';

export const runCommand = defineCommand({
  command: 'run',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The run command is not built yet.');
  },
});
