import type { Chart, ChartMeta, ChartType, Plugin, Scale } from 'chart.js';
import { INK } from '../style.js';

/** A point with the range around it: its quartiles or its confidence interval. A null `high` has no end. */
export interface RangedPoint {
  x: number;
  y: number | null;
  low?: number | null;
  high?: number | null;
}

const BAND_OPACITY = 0.11;

function drawBand(context: CanvasRenderingContext2D, meta: ChartMeta, points: RangedPoint[]): void {
  const [x, y] = [meta.xScale, meta.yScale] as Scale[];
  const edge = (value: number | null | undefined): number =>
    Math.min(Math.max(y.getPixelForValue(value ?? y.max), y.top), y.bottom);
  const known = points.filter((point) => typeof point.low === 'number');
  context.beginPath();
  for (const point of known) context.lineTo(x.getPixelForValue(point.x), edge(point.low));
  for (const point of known.reverse()) context.lineTo(x.getPixelForValue(point.x), edge(point.high));
  context.fill();
}

/** Shades the range from `low` to `high` behind each line whose points have them. */
export const bands: Plugin<ChartType> = {
  id: 'bands',

  beforeDatasetsDraw(chart): void {
    const context = chart.ctx;
    context.save();
    context.globalAlpha = BAND_OPACITY;
    for (const meta of chart.getSortedVisibleDatasetMetas()) {
      if (meta.type !== 'line') continue;
      const { data, borderColor } = chart.data.datasets[meta.index];
      context.fillStyle = borderColor as string;
      drawBand(context, meta, data as RangedPoint[]);
    }
    context.restore();
  },
};

const CAP = 4;
/** Ink on white, so that it shows on a dark bar too. */
const WHISKER_LAYERS = [
  { colour: 'white', rim: 1.6 },
  { colour: INK, rim: 0.7 },
];

function drawWhisker({ ctx: context, scales }: Chart, { low, high }: RangedPoint, y: number): void {
  if (typeof low !== 'number' || typeof high !== 'number') return;
  const [left, right] = [low, high].map((value) => scales.x.getPixelForValue(value));
  for (const { colour, rim } of WHISKER_LAYERS) {
    context.fillStyle = colour;
    context.fillRect(left, y - rim, right - left, 2 * rim);
    for (const x of [left, right]) context.fillRect(x - rim, y - CAP - rim, 2 * rim, 2 * (CAP + rim));
  }
}

/** Draws the range from `low` to `high` across each lying bar that has them. */
export const whiskers: Plugin<ChartType> = {
  id: 'whiskers',

  afterDatasetsDraw(chart): void {
    chart.ctx.save();
    for (const { type, index, data: bars } of chart.getSortedVisibleDatasetMetas()) {
      if (type !== 'bar') continue;
      const points = chart.data.datasets[index].data as RangedPoint[];
      for (const [row, { y }] of bars.entries()) drawWhisker(chart, points[row], y);
    }
    chart.ctx.restore();
  },
};
