import { defineCommand } from '../command.js';

export const workerCommand = defineCommand({
  command: 'worker',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The worker command is not built yet.');
  },
});
