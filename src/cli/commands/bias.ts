import { defineCommand } from '../command.js';

export const biasCommand = defineCommand({
  command: 'bias',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The bias command is not built yet.');
  },
});
