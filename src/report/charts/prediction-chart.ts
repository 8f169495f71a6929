import { extent, range } from 'd3-array';
import { type Axis, fittedAxis, linearAxis } from './axes.js';
import type { Drawing, Heading, Line } from './drawing.js';
import { heightsOf, lineChart, xValuesOf } from './line-chart.js';
import { INK, lineStyle } from './style.js';
import { labelsFor } from './text.js';

/** Some rows of a table, such as the test rows, and what a formula gives for them. */
interface Predictions {
  label: string;
  actual: ArrayLike<number>;
  predicted: ArrayLike<number>;
}

/** More dots would only hide each other. */
export const MOST_DOTS = 2000;
const MOST_SPOTS = 100;
const CURVE_POINTS = 400;
/** Where errors are relative, values that span this ratio get a logarithmic axis. */
const WIDE = 100;

export function axisFor(title: string, values: (number | null)[], isRelative: boolean): Axis {
  const isPositive = values.every((value) => value === null || value > 0);
  return isRelative && isPositive ? fittedAxis(title, values, undefined, WIDE) : linearAxis(title, values);
}

/** Dots for evenly spaced rows, less those with no finite value. Where there are few, they are larger. */
export function scatter(label: string, colour: string, xs: ArrayLike<number>, ys: ArrayLike<number>): Line {
  const points = range(0, xs.length, Math.max(Math.ceil(xs.length / MOST_DOTS), 1))
    .map((row) => ({ x: xs[row], y: ys[row] }))
    .filter(({ x, y }) => Number.isFinite(x) && Number.isFinite(y))
    .sort((a, b) => a.x - b.x);
  return { label, colour, dash: [], shape: xs.length <= MOST_SPOTS ? 'spots' : 'dots', points };
}

/** A function's curve across some dots. A wild curve leaves the picture, and does not flatten the data. */
export function curveOver(
  dots: Line[],
  valuesAt: (xs: Float64Array) => Float64Array,
  isLogarithmic: boolean = false,
): Line['points'] {
  const [left = 0, right = 0] = extent(xValuesOf(dots));
  const [low = 0, high = 0] = extent(heightsOf(dots), (y) => y ?? undefined);
  const xs = Float64Array.from(range(CURVE_POINTS + 1), (step) => {
    const share = step / CURVE_POINTS;
    return isLogarithmic ? left * (right / left) ** share : left + (right - left) * share;
  });
  const isNear = (y: number): boolean => Math.abs(y - (low + high) / 2) <= high - low;
  return Array.from(valuesAt(xs), (y, at) => ({ x: xs[at], y: isNear(y) ? y : null }));
}

/** Predicted against actual values. A perfect formula's dots lie on the diagonal. */
export function predictionChart(
  heading: Heading,
  targetName: string,
  groups: Predictions[],
  isRelative: boolean = false,
): Drawing {
  const dots = groups.map(({ label, actual, predicted }, index) =>
    scatter(label, lineStyle(index).colour, actual, predicted),
  );
  const [low = 0, high = 0] = extent(xValuesOf(dots));
  const points = [low, high].map((x) => ({ x, y: x }));
  const lines = [...dots, { label: 'Perfect', colour: INK, dash: [5, 5], points }];
  const [name] = labelsFor([targetName]);
  const axis = axisFor(`Predicted ${name}`, heightsOf(lines), isRelative);
  return lineChart(heading, axisFor(`Actual ${name}`, [low, high], isRelative), [{ axis, lines }]);
}
