import { defineCommand } from '../command.js';

export const initCommand = defineCommand({
  command: 'init [file]',
  describe: 'Write a starter config for an experiment',
  builder: (yargs) =>
    yargs
      .positional('file', {
        type: 'string',
        default: 'experiment.yaml',
        describe: 'YAML with comments, or JSON if it ends in .json',
      })
      .example('$0 init', '')
      .example('$0 init studies/rates.json', ''),
  async handler({ file, json }) {
    await (await import('./action.js')).initConfig(file, json);
  },
});
