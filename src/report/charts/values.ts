import { bisector, extent } from 'd3-array';
import { formatCount } from '../../format.js';
import { UNKNOWN } from '../tables/text-table.js';
import type { Axis } from './axes.js';
import {
  type Drawing,
  entriesIn,
  type Line,
  type LineChart,
  type Range,
  type RangedPoint,
} from './drawing.js';
import { isThinned, isUnjoined } from './line-chart.js';
import { formatShare, formatValue } from './text.js';

/** What a chart says at one place: a stop on the x axis, a row or a cell. */
export interface Tooltip {
  title: string;
  /** The names of the panels, where there are several. */
  columns?: string[];
  rows: { label: string; line?: Line; values: string[] }[];
}

function formatOn({ labels, isShare }: Axis, value: number): string {
  return labels?.[value].replace('\n', ', ') ?? (isShare ? formatShare : formatValue)(value);
}

function rangeText(axis: Axis, value: number | null | undefined, { low, high }: Range = {}): string {
  if (typeof value !== 'number') return UNKNOWN;
  const hasRange = typeof low === 'number' && typeof high === 'number' && low < high;
  return formatOn(axis, value) + (hasRange ? ` (${formatOn(axis, low)} to ${formatOn(axis, high)})` : '');
}

const byX = bisector((point: RangedPoint) => point.x);

/** A line's point at x, though it be one that a level stretch left out, or one that a step holds. */
function pointAt({ points, shape }: Line, x: number): RangedPoint | undefined {
  const next = byX.right(points, x);
  const [before, after] = [points[next - 1], points[next]];
  // Only a front holds past its last point.
  const holds = shape === 'steps' || (after && (shape === 'cumulative' || before?.y === after.y));
  return before && (before.x === x || holds) ? { ...before, x } : undefined;
}

function lineText(axis: Axis, line: Line | undefined, x: number): string {
  if (!line || !isUnjoined(line)) {
    const point = line && pointAt(line, x);
    return rangeText(axis, point?.y, point);
  }
  const here = line.points.filter((point) => point.x === x);
  const [low, high] = extent(here, ({ y }) => y ?? undefined);
  if (low === undefined || low === high) return rangeText(axis, low);
  return `${formatCount(here.length)} from ${formatOn(axis, low)} to ${formatOn(axis, high)}`;
}

const placeText = (axis: Axis, value: number): string => `${axis.title}: ${formatOn(axis, value)}`;

function lineTooltip(chart: LineChart, x: number): Tooltip {
  const { panels } = chart;
  const rows = (entriesIn(chart) as Line[]).map((line) => {
    const isSame = ({ label }: Line): boolean => label === line.label;
    const values = panels.map(({ axis, lines }) => lineText(axis, lines.find(isSame), x));
    return { label: line.label, line, values };
  });
  const columns = panels.length > 1 ? panels.map(({ axis }) => axis.title) : undefined;
  return { title: placeText(chart.x, x), columns, rows };
}

/** A value on each axis. A line chart's places have no y, and a row's no x. */
export type Place = { x?: number; y?: number };

/** Where a chart can be read. */
export function placesOf(drawing: Drawing): Place[] {
  if (drawing.kind === 'lines') return drawing.stops.map((x) => ({ x }));
  return drawing.kind === 'cells' ? drawing.cells : drawing.rows.map((_, y) => ({ y }));
}

/** The tooltip at one of `placesOf`. */
export function tooltipAt(drawing: Drawing, place: number): Tooltip {
  if (drawing.kind === 'lines') return lineTooltip(drawing, drawing.stops[place]);
  if (drawing.kind === 'cells') {
    const { x, y, text, isBest } = drawing.cells[place];
    const rows = [{ label: drawing.key.title, values: [isBest ? `${text}, the best` : text] }];
    return { title: `${placeText(drawing.x, x)}; ${placeText(drawing.y, y)}`, rows };
  }
  const { label, measures } = drawing.rows[place];
  const rows = measures.map((one) => ({ label: one.name, values: [rangeText(drawing.x, one.value, one)] }));
  return { title: label, rows };
}

const valueOn = ({ labels }: Axis, value: number): string | number => labels?.[value].split('\n')[0] ?? value;

function lineNumbers({ x: across, panels, stops }: LineChart): unknown[][] {
  const rows = panels.flatMap(({ axis, lines }) =>
    lines.flatMap((line) => {
      const measure = `${axis.title}${isUnjoined(line) ? ' (dots)' : ''}`;
      const points = isThinned(line) ? stops.flatMap((x) => pointAt(line, x) ?? []) : line.points;
      return points.map(({ x, y, low, high }) => [line.label, measure, valueOn(across, x), y, low, high]);
    }),
  );
  const ends = panels[0].lines[0]?.shape ? ['low', 'high'] : ['q1', 'q3'];
  return [['line', 'measure', across.title, 'value', ...ends], ...rows];
}

/** The values that a drawing shows, in full, as a table to save, under its header. */
export function numbersOf(drawing: Drawing): unknown[][] {
  if (drawing.kind === 'lines') return lineNumbers(drawing);
  if (drawing.kind === 'cells') {
    const rows = drawing.cells.map(({ x, y, value }) => [
      valueOn(drawing.x, x),
      valueOn(drawing.y, y),
      value,
    ]);
    return [[drawing.x.title, drawing.y.title, drawing.key.title], ...rows];
  }
  const rows = drawing.rows.flatMap(({ label, measures }) =>
    measures.map(({ name, value, low, high }) => [label, name, value, low, high]),
  );
  return [['algorithm', 'measure', 'value', 'low', 'high'], ...rows];
}
