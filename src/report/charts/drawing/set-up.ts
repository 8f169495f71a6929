import { BoxAndWiskers, BoxPlotController } from '@sgratzl/chartjs-chart-boxplot';
import { Chart, type ChartDataset, type LegendItem, registerables, type Scale } from 'chart.js';
import { toFont } from 'chart.js/helpers';
import { MatrixController, MatrixElement } from 'chartjs-chart-matrix';
import { INK, MUTED_INK } from '../style.js';
import { cellSize, cells } from './cells.js';
import { guides } from './guides.js';
import { MagnitudeScale } from './magnitude-scale.js';
import { bands, whiskers } from './ranges.js';
import { wrap } from './text.js';

/** One entry for each label, however many panels draw it, as a stretch of its line. */
export function legendItems(chart: Chart): LegendItem[] {
  const datasets = chart.data.datasets as ChartDataset<'line'>[];
  return datasets
    .map(
      ({ label = '', borderColor, backgroundColor, borderDash }, datasetIndex): LegendItem => ({
        text: label,
        datasetIndex,
        fontColor: INK,
        strokeStyle: borderColor as string,
        fillStyle: backgroundColor as string,
        lineDash: borderDash as number[] | undefined,
        lineWidth: borderDash ? 2.4 : 1,
        pointStyle: borderDash ? 'line' : 'rect',
      }),
    )
    .filter(({ text }, index) => index === datasets.findIndex(({ label }) => label === text));
}

/** A category's label in as many lines as it needs, which chart.js would cut off instead. */
function wrappedLabel(this: Scale, index: number): string[] {
  const share = this.position === 'left' ? 0.33 : 0.2;
  const room =
    this.chart.width * (this.isHorizontal() ? Math.max(0.6 / this.getLabels().length, 0.1) : share);
  this.ctx.font = toFont({}).string;
  const fits = (line: string): boolean => this.ctx.measureText(line).width <= room;
  return this.getLabelForValue(index)
    .split('\n')
    .flatMap((line) => wrap(line, fits));
}

/** chart.js shares half the width equally among upright axes, however little the others need. */
function makeRoomForLabels(scale: Scale): void {
  if (!scale.isHorizontal()) scale.maxWidth = scale.chart.width / 2;
}

/**
 * Teaches chart.js our axis, plug-ins and look. Node and the page both call this, so that a configuration
 * needs no callbacks and can be stored in the page as JSON.
 */
export function setUpCharts(fonts: { regular: string; bold: string }): void {
  Chart.register(...registerables, BoxPlotController, BoxAndWiskers, MatrixController, MatrixElement);
  Chart.register(MagnitudeScale, bands, whiskers, guides, cells);
  Chart.defaults.set({
    locale: 'en-US',
    animation: false,
    color: INK,
    font: { family: fonts.regular, size: 13 },
    layout: { padding: { top: 20, right: 22, bottom: 10, left: 14 } },
    elements: { line: { borderWidth: 2.4, borderJoinStyle: 'round' }, point: { radius: 0, hitRadius: 6 } },
    scale: {
      beforeFit: makeRoomForLabels,
      grid: { color: '#e9ebee' },
      border: { color: '#9aa1ab' },
      ticks: { maxRotation: 0 },
    },
    scales: { category: { ticks: { callback: wrappedLabel } } },
    datasets: {
      matrix: {
        width: ({ chart }: { chart: Chart }) => cellSize(chart.scales.x),
        height: ({ chart }: { chart: Chart }) => cellSize(chart.scales.y),
      },
    },
    plugins: {
      colors: { enabled: false },
      title: { align: 'start', font: { family: fonts.bold, size: 17 }, padding: { top: 0, bottom: 4 } },
      subtitle: { align: 'start', color: MUTED_INK, font: { size: 12.5 }, padding: { bottom: 22 } },
      legend: {
        labels: { usePointStyle: true, pointStyleWidth: 38, padding: 12, generateLabels: legendItems },
      },
    },
  });
}
