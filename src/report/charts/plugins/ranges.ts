import type { Chart, ChartDataset, ChartMeta, ChartType, Plugin, Scale } from 'chart.js';
import { clipArea, unclipArea } from 'chart.js/helpers';
import { themeOf } from '../style.js';

/** A point with the range around it: its quartiles or its confidence interval. A null `high` has no end. */
export interface RangedPoint {
  x: number;
  y: number | null;
  low?: number | null;
  high?: number | null;
}

const BAND_OPACITY = 0.15;

function drawBand(
  context: CanvasRenderingContext2D,
  meta: ChartMeta,
  { data, stepped }: ChartDataset<'line'>,
): void {
  const [x, y] = [meta.xScale, meta.yScale] as Scale[];
  const edge = (value: number | null | undefined): number =>
    Math.min(Math.max(y.getPixelForValue(value ?? y.max), y.top), y.bottom);
  // A cumulative line has no band until it first rises, where all would share one block.
  const known = (data as RangedPoint[])
    .filter((point) => typeof point.low === 'number' && !(stepped && point.y === 0))
    .flatMap((point, index, all) =>
      stepped && index > 0 ? [{ ...all[index - 1], x: point.x }, point] : point,
    );
  context.beginPath();
  for (const point of known) context.lineTo(x.getPixelForValue(point.x), edge(point.low));
  for (const point of known.reverse()) context.lineTo(x.getPixelForValue(point.x), edge(point.high));
  context.fill();
}

/** The lines whose points have ranges, unless they go by more than `most` names. */
export function bandedLines(lines: ChartDataset<'line'>[], most = 0): ChartDataset<'line'>[] {
  const banded = lines.filter(({ type, data }) => !type && data.some((point) => 'low' in Object(point)));
  return new Set(banded.map(({ label }) => label)).size > most ? [] : banded;
}

/** Shades the range from `low` to `high` behind each line, while there are few. */
export const bands: Plugin<ChartType, { most: number }> = {
  id: 'bands',

  beforeDatasetsDraw(chart, _, { most }): void {
    const { ctx: context } = chart;
    const lines = chart.data.datasets as ChartDataset<'line'>[];
    clipArea(context, chart.chartArea);
    context.globalAlpha = BAND_OPACITY;
    for (const line of bandedLines(lines, most)) {
      context.fillStyle = line.borderColor as string;
      drawBand(context, chart.getDatasetMeta(lines.indexOf(line)), line);
    }
    unclipArea(context);
  },
};

const CAP = 4;
/** Ink on paper, so that it shows on a dark bar too. */
const WHISKER_LAYERS = [
  { colour: 'paper', rim: 1.6 },
  { colour: 'ink', rim: 0.7 },
] as const;

function drawWhisker(chart: Chart, { low, high }: RangedPoint, y: number): void {
  const { ctx: context, scales } = chart;
  if (typeof low !== 'number' || typeof high !== 'number') return;
  const [left, right] = [low, high].map((value) => scales.x.getPixelForValue(value));
  for (const { colour, rim } of WHISKER_LAYERS) {
    context.fillStyle = themeOf(chart)[colour];
    context.fillRect(left, y - rim, right - left, 2 * rim);
    for (const x of [left, right]) context.fillRect(x - rim, y - CAP - rim, 2 * rim, 2 * (CAP + rim));
  }
}

/** Draws the range from `low` to `high` across each lying bar that has them. */
export const whiskers: Plugin<ChartType> = {
  id: 'whiskers',

  afterDatasetsDraw(chart): void {
    const { chartArea: area } = chart;
    clipArea(chart.ctx, { ...area, left: area.left - 2, right: area.right + 2 });
    for (const { type, index, data: bars } of chart.getSortedVisibleDatasetMetas()) {
      if (type !== 'bar') continue;
      const points = chart.data.datasets[index].data as RangedPoint[];
      for (const [row, { y }] of bars.entries()) drawWhisker(chart, points[row], y);
    }
    unclipArea(chart.ctx);
  },
};
