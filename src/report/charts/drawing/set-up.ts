import { Chart, type ChartDataset, type LegendItem, registerables } from 'chart.js';
import { INK, MUTED_INK } from '../style.js';
import { guides } from './guides.js';
import { MagnitudeScale } from './magnitude-scale.js';
import { bands } from './ranges.js';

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

/**
 * Teaches chart.js our axis, plug-ins and look. Node and the page both call this, so that a configuration
 * needs no callbacks and can be stored in the page as JSON.
 */
export function setUpCharts(fonts: { regular: string; bold: string }): void {
  Chart.register(...registerables, MagnitudeScale, bands, guides);
  Chart.defaults.set({
    locale: 'en-US',
    animation: false,
    color: INK,
    font: { family: fonts.regular, size: 13 },
    layout: { padding: { top: 14, right: 22, bottom: 10, left: 14 } },
    elements: { line: { borderWidth: 2.4, borderJoinStyle: 'round' }, point: { radius: 0, hitRadius: 6 } },
    scale: { grid: { color: '#e9ebee' }, border: { color: '#9aa1ab' }, ticks: { maxRotation: 0 } },
    plugins: {
      colors: { enabled: false },
      title: { align: 'start', font: { family: fonts.bold, size: 17 }, padding: { bottom: 4 } },
      subtitle: { align: 'start', color: MUTED_INK, font: { size: 12.5 }, padding: { bottom: 14 } },
      legend: {
        labels: { usePointStyle: true, pointStyleWidth: 38, padding: 12, generateLabels: legendItems },
      },
    },
  });
}
