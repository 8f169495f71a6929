import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { GenerationSample } from '../../engine/history.js';
import { fittedAxis } from './axes.js';
import { formatValue } from './drawing/text.js';
import { capitalised, HEIGHT, WIDTH } from './figure.js';
import { lineChart } from './line-chart.js';
import { imageFormatOf, renderChart } from './render.js';
import { lineStyle } from './style.js';

interface RunPlot {
  title: string;
  errorName: string;
  generations: GenerationSample[];
  optimumError: number | null;
}

/** Draws one run's best and median error per generation, as PNG or SVG by the file's name. */
export async function writeRunPlot(file: string, plot: RunPlot): Promise<void> {
  const { title, errorName, generations, optimumError } = plot;
  const format = imageFormatOf(file);
  const best = generations.map(([x, , y]) => ({ x, y }));
  const median = generations.map(([x, , , y]) => ({ x, y }));
  const configuration = lineChart(
    { title, subtitle: `The best and the median ${errorName} in each generation. Lower is better.` },
    fittedAxis(
      'Generation',
      best.map(({ x }) => x),
      1,
    ),
    {
      axis: fittedAxis(
        capitalised(errorName),
        [...best, ...median, { y: optimumError }].map(({ y }) => y),
      ),
      lines: [
        { label: 'Best', ...lineStyle(0), points: best },
        { label: 'Median', ...lineStyle(1), points: median },
      ],
      guides:
        optimumError === null
          ? []
          : [{ value: optimumError, label: `Optimum: ${formatValue(optimumError)}` }],
    },
  );
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, renderChart(configuration, { format, width: WIDTH, height: HEIGHT }));
}
