import { defineCommand } from '../command.js';

export const exportCommand = defineCommand({
  command: 'export',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The export command is not built yet.');
  },
});
