import { BoxAndWiskers, BoxPlotController } from '@sgratzl/chartjs-chart-boxplot';
import { Chart, type ChartConfiguration, type FontSpec, type Plugin, registerables } from 'chart.js';
import { toFont } from 'chart.js/helpers';
import { MatrixController, MatrixElement } from 'chartjs-chart-matrix';
import { type Drawing, subtitleOf } from '../drawing.js';
import { NARROW } from '../layout.js';
import { INK } from '../style.js';
import { wrap } from '../text.js';
import { cellPlot } from './cells.js';
import { drawGuides, labelGuides } from './guides.js';
import { linePlot } from './lines.js';
import type { Look, Plot } from './plot.js';
import { rowPlot } from './rows.js';
import { MagnitudeScale, scaleOf } from './scales.js';

/** Teaches chart.js our kinds of chart and axis, and our look. */
export function setUpCharts(fonts: { regular: string; bold: string }): void {
  Chart.register(...registerables, BoxPlotController, BoxAndWiskers, MatrixController, MatrixElement);
  Chart.register(MagnitudeScale);
  Chart.defaults.set({
    locale: 'en-US',
    animation: false,
    responsive: false,
    events: [],
    color: INK,
    font: { family: fonts.regular, size: 13 },
    layout: { padding: { top: 20, right: 22, bottom: 10, left: 14 } },
    elements: { line: { borderWidth: 2.4, borderJoinStyle: 'round' }, point: { radius: 0 } },
    plugins: {
      colors: { enabled: false },
      title: { align: 'start', font: { family: fonts.bold, size: 17 }, padding: { top: 0, bottom: 4 } },
      subtitle: { align: 'start', color: '#59626e', font: { size: 12.5 }, padding: { bottom: 22 } },
    },
  });
}

const HEADING_MARGINS = 36;
/** What the y axis takes of the width, and a heat map's key too. */
const SIDE_WIDTH = 110;

/** chart.js would squeeze a long title into one line. */
function headingOf(part: 'title' | 'subtitle', text: string): object {
  const lines = ({ chart: { ctx: context, width } }: { chart: Chart }): string[] => {
    context.font = toFont(Chart.defaults.plugins[part].font as FontSpec).string;
    return wrap(text, (line) => context.measureText(line).width <= width - HEADING_MARGINS);
  };
  return { display: text !== '', text: lines };
}

function plotOf(drawing: Drawing, look: Look): Plot {
  if (drawing.kind === 'lines') return linePlot(drawing, look);
  return drawing.kind === 'cells' ? cellPlot(drawing, look) : rowPlot(drawing, look);
}

/** The chart.js configuration of a drawing, for a file or a page. Its type spares TypeScript the union of all. */
export function configurationOf(
  drawing: Drawing,
  look: Look,
  devicePixelRatio: number,
): ChartConfiguration<'line'> {
  const { width, theme } = look;
  const { type, datasets, axes, options, legend, afterLayout, beneath, above } = plotOf(drawing, look);
  const room = width - SIDE_WIDTH * (drawing.kind === 'cells' ? 2 : 1);
  const painter: Plugin<'line'> = {
    id: 'painter',
    afterLayout,
    beforeDatasetsDraw(chart): void {
      beneath?.(chart);
      drawGuides(chart, axes, theme);
    },
    afterDatasetsDraw(chart): void {
      labelGuides(chart, axes, theme);
      above?.(chart);
    },
  };
  return {
    type,
    data: { labels: axes.y?.labels, datasets },
    plugins: [painter],
    options: {
      devicePixelRatio,
      ...(width < NARROW && { layout: { padding: { left: 6, right: 12, bottom: 2 } } }),
      ...options,
      scales: Object.fromEntries(Object.entries(axes).map(([id, axis]) => [id, scaleOf(axis, room, theme)])),
      plugins: {
        title: headingOf('title', drawing.title),
        subtitle: headingOf('subtitle', subtitleOf(drawing)),
        legend: legend ?? { display: false },
      },
    },
  } as ChartConfiguration<'line'>;
}
