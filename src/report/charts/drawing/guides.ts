import type { Chart, ChartType, Plugin, Scale } from 'chart.js';
import { toFont } from 'chart.js/helpers';
import { INK } from '../style.js';

/** A labelled line across the plot at one value of an axis, such as the optimum or the solver's cost. */
export interface Guide {
  axis: string;
  value: number;
  label: string;
}

declare module 'chart.js' {
  interface PluginOptionsByType<TType extends ChartType> {
    guides: { lines: Guide[] };
  }
}

const LINE_HEIGHT = 15;
const MARGIN = 6;

function placedGuides(chart: Chart, lines: Guide[]): { scale: Scale; pixel: number; label: string }[] {
  return lines
    .map(({ axis, value, label }) => {
      const scale = chart.scales[axis];
      return { scale, pixel: scale.getPixelForValue(value), label };
    })
    .sort((a, b) => b.pixel - a.pixel);
}

/** Text with a white rim, so that it stays legible over curves. */
function writeLabel(context: CanvasRenderingContext2D, text: string, x: number, y: number): void {
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

export const guides: Plugin<ChartType, { lines: Guide[] }> = {
  id: 'guides',
  defaults: { lines: [] },

  beforeDatasetsDraw(chart, _, { lines }): void {
    const { ctx: context, chartArea: area } = chart;
    context.save();
    Object.assign(context, { strokeStyle: INK, lineWidth: 1 });
    context.beginPath();
    for (const { scale, pixel } of placedGuides(chart, lines)) {
      const upright = scale.isHorizontal();
      context.moveTo(upright ? pixel : area.left, upright ? area.top - LINE_HEIGHT : pixel);
      context.lineTo(upright ? pixel : area.right, upright ? area.bottom : pixel);
    }
    context.stroke();
    context.restore();
  },

  afterDatasetsDraw(chart, _, { lines }): void {
    const { ctx: context, chartArea: area } = chart;
    context.save();
    Object.assign(context, { fillStyle: INK, strokeStyle: '#ffffffd9', lineWidth: 4, lineJoin: 'round' });
    context.font = toFont({ size: 12 }).string;
    context.textBaseline = 'bottom';
    // Each label keeps clear of the one before: level lines' move up, upright lines' down.
    let floor = 0;
    let ceiling = Number.POSITIVE_INFINITY;
    for (const { scale, pixel, label } of placedGuides(chart, lines)) {
      if (scale.isHorizontal()) {
        const roomOnLeft = pixel > (area.left + area.right) / 2;
        context.textAlign = roomOnLeft ? 'right' : 'left';
        const y = Math.max(area.top - 3, floor);
        writeLabel(context, label, pixel + (roomOnLeft ? -MARGIN : MARGIN), y);
        floor = y + LINE_HEIGHT;
      } else {
        const y = Math.min(pixel - 3, ceiling);
        context.textAlign = 'left';
        writeLabel(context, label, area.left + MARGIN, y);
        ceiling = y - LINE_HEIGHT;
      }
    }
    context.restore();
  },
};
