import { defineCommand } from '../command.js';
import { textFlag } from '../flags/flags.js';

export const labCommand = defineCommand({
  command: 'lab',
  describe: 'Watch evolution live, in a page that needs no server',
  builder: (yargs) =>
    yargs
      .option('out', textFlag('out', 'Only write the page, to this .html file'))
      .example('$0 lab', '')
      .example('$0 lab --out lab.html', ''),
  async handler({ out, json }) {
    await (await import('./action.js')).openLab(out, json);
  },
});
