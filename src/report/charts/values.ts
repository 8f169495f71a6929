import type { ChartDataset } from 'chart.js';
import { bisector, extent } from 'd3-array';
import { formatCount } from '../../format.js';
import { UNKNOWN } from '../tables/text-table.js';
import type { ChartSpec, Drawing, ScaleSpec } from './drawing.js';
import type { Cell } from './plugins/cells.js';
import { legendEntries } from './plugins/labels.js';
import type { RangedPoint } from './plugins/ranges.js';
import { formatShare, formatValue } from './text.js';

/** What a chart says at one place: a stop on the x axis, a row or a cell. */
export interface Tooltip {
  title: string;
  /** The names of the panels, where there are several. */
  columns?: string[];
  rows: { label: string; line?: ChartDataset<'line'>; values: string[] }[];
}

const BOX_PARTS = {
  min: 'Lowest',
  q1: 'Lower quartile',
  median: 'Median',
  q3: 'Upper quartile',
  max: 'Highest',
};
export type Box = Record<keyof typeof BOX_PARTS, number>;

const byX = bisector((point: RangedPoint) => point.x);

export function axisName({ title }: ScaleSpec): string {
  return String(title?.text ?? '').replace(' (log scale)', '');
}

function formatOn({ labels, ticks }: ScaleSpec, value: number): string {
  if (labels) return labels[value].replace('\n', ', ');
  if (ticks?.format?.style === 'percent') return formatShare(value);
  return formatValue(value);
}

function rangeText(axis: ScaleSpec, value: number | null | undefined, point?: RangedPoint): string {
  if (typeof value !== 'number') return UNKNOWN;
  const { low, high } = point ?? {};
  const hasRange = typeof low === 'number' && typeof high === 'number' && low < high;
  return formatOn(axis, value) + (hasRange ? ` (${formatOn(axis, low)} to ${formatOn(axis, high)})` : '');
}

/** A line's point at x, though it be one that a level stretch left out, or one that a step holds. */
function pointAt(
  { data, stepped, fill, pointStyle }: ChartDataset<'line'>,
  x: number,
): RangedPoint | undefined {
  const points = data as RangedPoint[];
  const next = byX.right(points, x);
  const [before, after] = [points[next - 1], points[next]];
  // Only a front holds past its last point, and a floor is known at its corners alone.
  const holds = stepped ? !fill && (after || pointStyle) : after && before?.y === after.y;
  return before && (before.x === x || holds) ? before : undefined;
}

function dotsText(axis: ScaleSpec, { data }: ChartDataset<'line'>, x: number): string {
  const here = (data as RangedPoint[]).filter((point) => point.x === x);
  const [low, high] = extent(here, ({ y }) => y ?? undefined);
  if (low === undefined || low === high) return rangeText(axis, low);
  return `${formatCount(here.length)} from ${formatOn(axis, low)} to ${formatOn(axis, high)}`;
}

function lineTooltip({ data, options: { scales } }: ChartSpec, x: number): Tooltip {
  const panels = [...new Set(data.datasets.map(({ yAxisID = '' }) => yAxisID))];
  const rows = legendEntries(data.datasets).map((entry) => ({
    label: entry.label ?? '',
    line: entry,
    values: panels.map((panel) => {
      const line = data.datasets.find(({ label, yAxisID }) => label === entry.label && yAxisID === panel);
      if (line?.showLine === false) return dotsText(scales[panel], line, x);
      const point = line && pointAt(line, x);
      return rangeText(scales[panel], point?.y, point);
    }),
  }));
  return {
    title: `${axisName(scales.x)}: ${formatOn(scales.x, x)}`,
    ...(panels.length > 1 && { columns: panels.map((panel) => axisName(scales[panel])) }),
    rows,
  };
}

function rowTooltip({ type, data: { datasets }, options: { scales } }: ChartSpec, row: number): Tooltip {
  const box = datasets[0].data[row] as unknown as Box | null;
  const rows =
    type === 'boxplot'
      ? Object.entries(BOX_PARTS).map(([part, label]) => ({
          label,
          values: [rangeText(scales.x, box?.[part as keyof Box])],
        }))
      : datasets.toReversed().flatMap(({ label = '', data }) => {
          const bar = data[row] as RangedPoint;
          return bar.x === null ? [] : { label, values: [rangeText(scales.x, bar.x, bar)] };
        });
  return { title: formatOn(scales.y, row), rows };
}

function cellTooltip({ data, options: { scales, plugins } }: ChartSpec, index: number): Tooltip {
  const { x, y, text, best } = data.datasets[0].data[index] as Cell;
  return {
    title: `${axisName(scales.x)}: ${formatOn(scales.x, x)}; ${axisName(scales.y)}: ${formatOn(scales.y, y)}`,
    rows: [{ label: plugins.cells?.key?.title ?? '', values: [best ? `${text}, the best` : text] }],
  };
}

/** Where a chart can be read, as values on its axes. A line chart's places have no y, and a row's no x. */
export function placesOf(drawing: Drawing): { x?: number; y?: number }[] {
  const { type, data } = drawing.configuration;
  if (type === 'line') return (drawing.stops ?? []).map((x) => ({ x }));
  return type === 'matrix' ? (data.datasets[0].data as Cell[]) : (data.labels ?? []).map((_, y) => ({ y }));
}

/** The tooltip at one of `placesOf`. */
export function tooltipAt({ configuration, stops }: Drawing, place: number): Tooltip {
  if (configuration.type === 'line') return lineTooltip(configuration, stops?.[place] ?? 0);
  return (configuration.type === 'matrix' ? cellTooltip : rowTooltip)(configuration, place);
}

const valueOn = ({ labels }: ScaleSpec, value: number): string | number =>
  labels?.[value].split('\n')[0] ?? value;

function lineNumbers({ data, options: { scales } }: ChartSpec, stops: number[]): unknown[][] {
  const pointsOf = (line: ChartDataset<'line'>): RangedPoint[] =>
    line.pointStyle || line.fill
      ? (line.data as RangedPoint[])
      : stops.flatMap((x) => {
          const point = pointAt(line, x);
          return point ? { ...point, x } : [];
        });
  const rows = data.datasets.flatMap((line) => {
    const { label, yAxisID = '', showLine } = line;
    const measure = `${axisName(scales[yAxisID])}${showLine === false ? ' (dots)' : ''}`;
    return pointsOf(line).map(({ x, y, low, high }) => [label, measure, valueOn(scales.x, x), y, low, high]);
  });
  const ends = data.datasets[0]?.stepped ? ['low', 'high'] : ['q1', 'q3'];
  return [['line', 'measure', axisName(scales.x), 'value', ...ends], ...rows];
}

/** The values that a drawing shows, in full, as a table to save, under its header. */
export function numbersOf({ configuration, stops = [] }: Drawing): unknown[][] {
  const { labels = [], datasets } = configuration.data;
  const { scales, plugins } = configuration.options;
  switch (configuration.type) {
    case 'line':
      return lineNumbers(configuration, stops);
    case 'matrix': {
      const cells = datasets[0].data as Cell[];
      const rows = cells.map(({ x, y, value }) => [valueOn(scales.x, x), valueOn(scales.y, y), value]);
      return [[axisName(scales.x), axisName(scales.y), plugins.cells?.key?.title ?? ''], ...rows];
    }
    case 'boxplot': {
      const names = Object.keys(BOX_PARTS) as (keyof Box)[];
      const boxes = datasets[0].data as unknown as (Box | null)[];
      const rows = boxes.map((box, row) => [labels[row], ...names.map((name) => box?.[name])]);
      return [['algorithm', ...names], ...rows];
    }
    case 'bar': {
      const rows = datasets.flatMap(({ label, data }) =>
        (data as RangedPoint[]).map(({ x, low, high }, row) => [labels[row], label, x, low, high]),
      );
      return [['algorithm', 'measure', 'value', 'low', 'high'], ...rows];
    }
  }
}
