import { ascending } from 'd3-array';
import type { Axis } from './axes.js';
import type { Heading, Line, LineChart, Panel, RangedPoint } from './drawing.js';
import { SYMBOLS } from './style.js';

/** What an axis must have room for. */
export function heightsOf(lines: Line[]): (number | null)[] {
  return lines.flatMap(({ points }) => points.map(({ y }) => y));
}

export function xValuesOf(lines: Line[]): number[] {
  return lines.flatMap(({ points }) => points.map(({ x }) => x));
}

export const isUnjoined = ({ shape }: Line): boolean => shape === 'dots' || shape === 'spots';

/** Whether a line is known by its symbol, since it may be too short to show its dashes. */
export const isKnownBySymbol = (line: Line): boolean => isUnjoined(line) || line.shape === 'steps';

/** Whether the points inside its level stretches are left out, which keeps the page small and changes no pixel. */
export const isThinned = ({ shape }: Line): boolean => shape === undefined || shape === 'cumulative';

function corners(points: RangedPoint[]): RangedPoint[] {
  const same = (a: RangedPoint, b?: RangedPoint): boolean =>
    a.y === b?.y && a.low === b.low && a.high === b.high;
  return points.filter((point, index) => !same(point, points[index - 1]) || !same(point, points[index + 1]));
}

export function lineChart(heading: Heading & { bands?: string }, x: Axis, given: Panel[]): LineChart {
  const all = given.flatMap(({ lines }) => lines);
  const labels = [...new Set(all.map(({ label }) => label))];
  // The lines that are given may carry all the runs behind them.
  const stored = (line: Line): Line => {
    const { label, colour, dash, points } = line;
    const { shape = points.filter(({ y }) => y !== null).length === 1 ? 'marked' : undefined } = line;
    const symbol = shape === 'dots' ? 0 : labels.indexOf(label) % SYMBOLS.length;
    return { label, colour, dash, shape, symbol, points: isThinned(line) ? corners(points) : points };
  };
  const panels = given.map(({ axis, lines }) => ({ axis, lines: lines.map(stored) }));
  return { kind: 'lines', ...heading, x, panels, stops: [...new Set(xValuesOf(all))].sort(ascending) };
}
