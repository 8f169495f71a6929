import { defineCommand } from '../command.js';

export const levelsCommand = defineCommand({
  command: 'levels',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The levels command is not built yet.');
  },
});
