import type { ChartMeta, ChartType, Plugin, Scale } from 'chart.js';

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
