import { InputError } from '../../errors.js';
import { CHART_NAMES } from '../../report/charts/names.js';
import { defineCommand } from '../command.js';
import { choiceFlag, textFlag, wholeFlag } from '../flags/flags.js';

const title = textFlag('title', 'Your own title; --no-title for none');

export const plotCommand = defineCommand({
  command: 'plot <folder>',
  describe: 'Draw one chart of stored results, for a paper',
  builder: (yargs) =>
    yargs
      .positional('folder', { type: 'string', demandOption: true, describe: 'A results folder' })
      .options({
        chart: choiceFlag('chart', 'Which chart (default convergence)', CHART_NAMES),
        out: textFlag('out', 'A .png or .svg file for the picture, or a .csv file for its points'),
        algorithm: {
          type: 'string',
          requiresArg: true,
          describe: 'Only this algorithm or sweep; repeat the flag for more',
          coerce: (names: string | string[]): string[] => [names].flat(),
        },
        instance: {
          ...textFlag('instance', 'Only this puzzle: its id, or its position from 1'),
          alias: 'puzzle',
        },
        x: choiceFlag('x', 'The x axis', ['evaluations', 'generations'] as const),
        width: wholeFlag('width', 'Width, at 96 to the inch', 200, 4000),
        height: wholeFlag('height', 'Height, at 96 to the inch', 150, 4000),
        dpi: wholeFlag('dpi', "A PNG's pixels to the inch (default 192)", 48, 1200),
        title: {
          ...title,
          // With a type, --no-title would be refused.
          type: undefined,
          coerce: (text: string | string[] | false) => text !== false && title.coerce(text),
        },
      })
      .example('$0 plot results/experiment --chart ecdf --out ecdf.svg --no-title', '')
      .example('$0 plot results/experiment --puzzle 1 --x generations --out first.png --dpi 300', ''),
  async handler(flags) {
    if (!flags.out && !flags.json)
      throw new InputError('Name a file with --out, or ask for the points with --json.');
    const { plotResults } = await import('./action.js');
    await plotResults(flags);
  },
});
