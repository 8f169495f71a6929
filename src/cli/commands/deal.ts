import { defineCommand } from '../command.js';

export const dealCommand = defineCommand({
  command: 'deal',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The deal command is not built yet.');
  },
});
