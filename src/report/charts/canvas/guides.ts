import type { Chart, ChartArea } from 'chart.js';
import { toFont } from 'chart.js/helpers';
import { range } from 'd3-array';
import type { Theme } from '../style.js';
import { type Plot, write } from './plot.js';

const LINE_HEIGHT = 15;
const MARGIN = 6;

interface PlacedGuide {
  isUpright: boolean;
  pixel: number;
  label: string;
}

type Box = Record<'left' | 'width' | 'bottom', number>;

/** From the bottom up, and from right to left. */
function placedGuides({ scales }: Chart, axes: Plot['axes']): PlacedGuide[] {
  const placed = Object.values(scales).flatMap((scale) =>
    (axes[scale.id].guides ?? [])
      .filter(({ value }) => value >= scale.min && value <= scale.max)
      .map(({ value, label }) => ({
        isUpright: scale.id === 'x',
        pixel: scale.getPixelForValue(value),
        label,
      })),
  );
  return placed.sort((a, b) => b.pixel - a.pixel);
}

/** Where a label may go, the best first: beside the top of an upright line, or along a level one. */
function placesFor(guide: PlacedGuide, width: number, area: ChartArea, all: PlacedGuide[]): Box[] {
  const { isUpright, pixel } = guide;
  const isCrossed = all.some(
    (other) => !other.isUpright && other.pixel < pixel && other.pixel > pixel - LINE_HEIGHT,
  );
  const hasRoomBelow = pixel + LINE_HEIGHT < area.bottom;
  const level = isCrossed && hasRoomBelow ? pixel + LINE_HEIGHT + 1 : pixel - 3;
  const bottoms = isUpright
    ? [area.top - 3, area.top + LINE_HEIGHT + 1]
    : range(level, area.top - 4, -LINE_HEIGHT);
  const lefts = isUpright
    ? [pixel + MARGIN, Math.max(pixel - MARGIN - width, 0)].filter(
        (left) => left + width <= area.right + MARGIN,
      )
    : range(area.left + MARGIN, area.right - width, MARGIN);
  return bottoms.flatMap((bottom) => lefts.map((left) => ({ left, width, bottom })));
}

const isApart = (a: Box, b: Box): boolean =>
  Math.abs(a.bottom - b.bottom) >= LINE_HEIGHT ||
  Math.max(a.left - b.left - b.width, b.left - a.left - a.width) >= 2 * MARGIN;

export function drawGuides(chart: Chart, axes: Plot['axes'], { ink }: Theme): void {
  const { ctx: context, chartArea: area } = chart;
  context.fillStyle = ink;
  for (const { isUpright, pixel } of placedGuides(chart, axes)) {
    if (isUpright) context.fillRect(pixel - 0.5, area.top - LINE_HEIGHT, 1, area.height + LINE_HEIGHT);
    else context.fillRect(area.left, pixel - 0.5, area.width, 1);
  }
}

/** Each stands on a patch of paper, to stay legible over curves. Outlined text would put a Type 3 font in a PDF. */
export function labelGuides(chart: Chart, axes: Plot['axes'], { ink, paper }: Theme): void {
  const { ctx: context, chartArea: area } = chart;
  const guides = placedGuides(chart, axes);
  const taken: Box[] = [];
  context.font = toFont({ size: 12 }).string;
  for (const guide of guides.filter(({ label }) => label)) {
    const { width } = context.measureText(guide.label);
    const places = placesFor(guide, width, area, guides);
    const free = places.find((place) => taken.every((other) => isApart(place, other)));
    const box = free ??
      places.at(-1) ?? { left: 0, width, bottom: (guide.isUpright ? area.top : guide.pixel) - 3 };
    context.fillStyle = `${paper}cc`;
    context.fillRect(box.left - 2, box.bottom - LINE_HEIGHT + 2, width + 4, LINE_HEIGHT - 2);
    write(chart, guide.label, box.left, box.bottom, { color: ink, size: 12, textBaseline: 'bottom' });
    taken.push(box);
  }
}
