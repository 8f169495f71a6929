import { defineCommand } from '../command.js';

export const replayCommand = defineCommand({
  command: 'replay',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The replay command is not built yet.');
  },
});
