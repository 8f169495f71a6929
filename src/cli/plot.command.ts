import { extname } from 'node:path';
import { InputError } from '../errors.js';
import { imageFormatOf, renderCharts } from '../node/report/render.js';
import { openSources, resultsOf } from '../node/report/side-by-side.js';
import { checkOutFile } from '../node/report/write-report.js';
import { saveFile } from '../node/user-files.js';
import { CHART_NAMES } from '../report/charts/catalogue.js';
import { LEGEND_POSITIONS } from '../report/charts/layout.js';
import { chooseFigure } from '../report/plot.js';
import { csvOfRecords } from '../report/tables/csv.js';
import { defineCommand } from './command.js';
import {
  choiceFlag,
  type Flag,
  parsedFlag,
  repeatedFlag,
  switchFlag,
  textFlag,
  wholeFlag,
} from './flags/flags.js';
import { print, printJson, warn } from './output/output.js';
import { SOURCE_FLAGS } from './output/show-results.js';

async function checkOut(out: string, folders: string[]): Promise<void> {
  if (!/^\.(png|svg|pdf|csv)$/i.test(extname(out))) {
    throw new InputError(`--out must end in .pdf, .png, .svg or .csv, unlike "${out}".`);
  }
  await checkOutFile(out, folders);
}

const SCALES = ['linear', 'log'] as const;
const title: Flag<string | false | undefined> = textFlag('Your own title; --no-title for none');

/** One end of an axis. */
function boundFlag(describe: string): Flag<number | undefined> {
  return parsedFlag(describe, 'a number, such as 1000, 0.5 or 1e-3', (text) =>
    text !== '' && Number.isFinite(Number(text)) ? Number(text) : undefined,
  );
}

export default defineCommand({
  flags: {
    ...SOURCE_FLAGS,
    chart: choiceFlag('Which chart (default convergence)', CHART_NAMES),
    out: textFlag('A .pdf, .png or .svg file for the picture, or a .csv file for its points'),
    algorithm: repeatedFlag('Only this algorithm or sweep; repeat the flag for more'),
    instance: textFlag('Only this instance: its id, or its position from 1'),
    x: choiceFlag('The x axis', ['evaluations', 'generations', 'applications']),
    width: wholeFlag('Width, at 96 to the inch', 200, 4000),
    height: wholeFlag('Height, at 96 to the inch', 150, 4000),
    dpi: wholeFlag("A PNG's pixels to the inch (default 192)", 48, 1200),
    // With a type, --no-title would be refused.
    title: { ...title, type: undefined },
    label: repeatedFlag('NAME=TEXT shows an algorithm under another name; repeat the flag for more'),
    hide: repeatedFlag('Leave out this entry of the legend; repeat the flag for more'),
    legend: choiceFlag('Where the legend goes', LEGEND_POSITIONS),
    xMin: boundFlag('The left end of the x axis'),
    xMax: boundFlag('The right end of the x axis'),
    yMin: boundFlag('The lower end of the y axis'),
    yMax: boundFlag('The upper end of the y axis'),
    xScale: choiceFlag('The scale of the x axis', SCALES),
    yScale: choiceFlag('The scale of the y axis', SCALES),
    xTitle: textFlag('Your own title for the x axis'),
    yTitle: textFlag('Your own title for the y axis'),
    bands: switchFlag('Shade the quartiles or intervals, however many lines there are; --no-bands for none'),
    solver: switchFlag("Draw the exact solver's lines (the default); --no-solver leaves them out"),
  },
  examples: [
    'plot results/experiment --chart ecdf --out ecdf.pdf --width 336 --no-title',
    'plot results/experiment --label "tree=Tree GP" --legend bottom-left --x-max 1e4 --out a.svg',
    'plot results/experiment --instance 1 --x generations --out first.png --dpi 300',
  ],
  async handler(flags) {
    const { folders, out, json } = flags;
    if (!out && !json) throw new InputError('Name a file with --out, or ask for the points with --json.');
    if (out) await checkOut(out, folders);
    const sources = await openSources(folders, warn, flags.decimal);
    const figure = await chooseFigure(await resultsOf(sources), flags);
    if (out && /\.csv$/i.test(out))
      await saveFile(out, csvOfRecords(figure.points, Object.keys(figure.points[0] ?? {})));
    else if (out) await saveFile(out, await renderCharts([figure], { ...flags, format: imageFormatOf(out) }));
    if (json) printJson(figure.points);
    else print(`Wrote ${out}`);
  },
});
