import { BoxAndWiskers, BoxPlotController } from '@sgratzl/chartjs-chart-boxplot';
import { Chart, type ChartConfiguration, registerables, type Scale } from 'chart.js';
import { MatrixController, MatrixElement } from 'chartjs-chart-matrix';
import { LIGHT } from '../style.js';
import { cellSize, cells } from './cells.js';
import { guides } from './guides.js';
import { rowNames, wrappedHeading, wrappedLabel } from './labels.js';
import { insetLegend, legendItems } from './legend.js';
import { MagnitudeScale } from './magnitude-scale.js';
import { bands, whiskers } from './ranges.js';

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
  Chart.register(MagnitudeScale, bands, whiskers, guides, cells, rowNames, wrappedHeading, insetLegend);
  Chart.defaults.set({
    locale: 'en-US',
    animation: false,
    color: LIGHT.ink,
    font: { family: fonts.regular, size: 13 },
    layout: { padding: { top: 20, right: 22, bottom: 10, left: 14 } },
    elements: { line: { borderWidth: 2.4, borderJoinStyle: 'round' }, point: { radius: 0, hitRadius: 6 } },
    scale: {
      beforeFit: makeRoomForLabels,
      grid: { color: LIGHT.grid },
      border: { color: LIGHT.border },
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
      subtitle: { align: 'start', color: LIGHT.muted, font: { size: 12.5 }, padding: { bottom: 22 } },
      legend: {
        labels: { usePointStyle: true, pointStyleWidth: 38, padding: 12, generateLabels: legendItems },
      },
    },
  });
}

/** The cast spares TypeScript the union of every chart type's options, which is more than it can hold. */
export function chartOn(canvas: HTMLCanvasElement, configuration: ChartConfiguration): Chart {
  return new Chart(canvas, configuration as ChartConfiguration<'line'>) as Chart;
}
