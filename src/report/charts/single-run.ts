import type { GenerationSample } from '../../engine/history.js';
import { saveFile } from '../../node/save-file.js';
import { fittedAxis } from './axes.js';
import { formatValue } from './drawing/text.js';
import { capitalised } from './figure.js';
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
  const { configuration, width, height } = lineChart(
    { title, subtitle: `The best and the median ${errorName} in each generation. Lower is better.` },
    {
      axis: fittedAxis(
        'Generation',
        generations.map(([generation]) => generation),
        1,
      ),
    },
    [
      {
        axis: fittedAxis(capitalised(errorName), [optimumError, ...[...best, ...median].map(({ y }) => y)]),
        lines: [
          { label: 'Best', ...lineStyle(0), points: best },
          { label: 'Median', ...lineStyle(1), points: median },
        ],
        guides:
          optimumError === null
            ? []
            : [{ value: optimumError, label: `Optimum: ${formatValue(optimumError)}` }],
      },
    ],
  );
  await saveFile(file, await renderChart(configuration, { format, width, height }));
}
