import { InputError } from '../../errors.js';
import { CHART_NAMES, LEGEND_POSITIONS } from '../../report/charts/names.js';
import { defineCommand } from '../command.js';
import { choiceFlag, parsedFlag, repeatedFlag, textFlag, wholeFlag } from '../flags/flags.js';

const title = textFlag('title', 'Your own title; --no-title for none');

/** One end of an axis. */
function boundFlag(name: string, describe: string) {
  return parsedFlag(name, describe, 'a number, such as 1000, 0.5 or 1e-3', (text) =>
    text !== '' && Number.isFinite(Number(text)) ? Number(text) : undefined,
  );
}

export const plotCommand = defineCommand({
  command: 'plot <folder>',
  describe: 'Draw one chart of stored results, for a paper',
  builder: (yargs) =>
    yargs
      .positional('folder', { type: 'string', demandOption: true, describe: 'A results folder' })
      .options({
        chart: choiceFlag('chart', 'Which chart (default convergence)', CHART_NAMES),
        out: textFlag('out', 'A .pdf, .png or .svg file for the picture, or a .csv file for its points'),
        algorithm: repeatedFlag('Only this algorithm or sweep; repeat the flag for more'),
        instance: {
          ...textFlag('instance', 'Only this puzzle: its id, or its position from 1'),
          alias: 'puzzle',
        },
        x: choiceFlag('x', 'The x axis', ['evaluations', 'generations', 'applications'] as const),
        width: wholeFlag('width', 'Width, at 96 to the inch', 200, 4000),
        height: wholeFlag('height', 'Height, at 96 to the inch', 150, 4000),
        dpi: wholeFlag('dpi', "A PNG's pixels to the inch (default 192)", 48, 1200),
        title: {
          ...title,
          // With a type, --no-title would be refused.
          type: undefined,
          coerce: (text: string | string[] | false) => text !== false && title.coerce(text),
        },
        label: repeatedFlag('NAME=TEXT shows an algorithm under another name; repeat the flag for more'),
        legend: choiceFlag('legend', 'Where the legend goes', LEGEND_POSITIONS),
        'x-min': boundFlag('x-min', 'The left end of the x axis'),
        'x-max': boundFlag('x-max', 'The right end of the x axis'),
        'y-min': boundFlag('y-min', 'The lower end of the y axis'),
        'y-max': boundFlag('y-max', 'The upper end of the y axis'),
        'x-title': textFlag('x-title', 'Your own title for the x axis'),
        'y-title': textFlag('y-title', 'Your own title for the y axis'),
        bands: {
          type: 'boolean',
          describe: 'Shade the quartiles, however many lines there are; --no-bands for none',
        },
        solver: {
          type: 'boolean',
          describe: "Draw the exact solver's lines (the default); --no-solver leaves them out",
        },
      })
      .example('$0 plot results/experiment --chart ecdf --out ecdf.pdf --width 336 --no-title', '')
      .example(
        '$0 plot results/experiment --label "tree=Tree GP" --legend bottom-left --x-max 1e4 --out a.svg',
        '',
      )
      .example('$0 plot results/experiment --puzzle 1 --x generations --out first.png --dpi 300', ''),
  async handler(flags) {
    if (!flags.out && !flags.json)
      throw new InputError('Name a file with --out, or ask for the points with --json.');
    const { plotResults } = await import('./action.js');
    await plotResults(flags);
  },
});
