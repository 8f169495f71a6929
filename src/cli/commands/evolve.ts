import { defineCommand } from '../command.js';

export const evolveCommand = defineCommand({
  command: 'evolve',
  describe: 'Not built yet',
  builder: (yargs) => yargs,
  handler() {
    throw new Error('The evolve command is not built yet.');
  },
});
