import { extent, min } from 'd3-array';

/** A labelled line across the plot at one value of an axis, such as the optimum or the solver's cost. */
export interface Guide {
  value: number;
  label: string;
}

export interface Axis {
  title: string;
  /** The user's, which is shown just as it is. */
  ownTitle?: string;
  /** `magnitude` is logarithmic, but linear below `unit` where it reaches 0. */
  type: 'linear' | 'magnitude' | 'category';
  unit?: number;
  labels?: string[];
  isShare?: boolean;
  /** Its very ends, or else values that it must reach. */
  min?: number;
  max?: number;
  suggestedMin?: number;
  suggestedMax?: number;
  ticks?: { maxTicksLimit?: number; precision?: number; includeBounds?: boolean; autoSkip?: boolean };
  guides?: Guide[];
}

/** Values further than this below the largest are drawn at 0, so that rounding noise claims no room. */
const SMALLEST_SHOWN = 1e-12;
/** Values that span a smaller ratio read better on a linear axis. */
const LOGARITHMIC_FROM = 12;
/** So do whole numbers from 0 up to this one. */
const MOST_COUNTED = 100;

function finite(values: (number | null | undefined)[]): number[] {
  return values.filter((value): value is number => Number.isFinite(value));
}

export function linearAxis(title: string, values: (number | null | undefined)[]): Axis {
  const shown = finite(values);
  const [suggestedMin, suggestedMax] = extent(shown);
  const ticks = { maxTicksLimit: 8, ...(shown.every(Number.isInteger) && { precision: 0 }) };
  return { title, type: 'linear', suggestedMin, suggestedMax, ticks };
}

/**
 * An axis that shows all these values: logarithmic, with room for 0, unless they are all of a size.
 * `margin` is the factor by which it reaches past them.
 */
export function fittedAxis(
  title: string,
  values: (number | null | undefined)[],
  margin = 1.35,
  logarithmicFrom?: number,
): Axis {
  const shown = finite(values);
  const [low = 0, high = 0] = extent(shown);
  const largest = Math.max(-low, high);
  // Quartiles of whole numbers lie on quarters, which are no reason to give room to the stretch from 0 to 1.
  const isCounted = low <= 0 && shown.every((value) => Number.isInteger(4 * value));
  const smallest = min(
    shown.map(Math.abs).filter((size) => size > largest * SMALLEST_SHOWN),
    (size) => (isCounted ? Math.max(size, 1) : size),
  );
  const ratio = logarithmicFrom ?? (isCounted ? MOST_COUNTED : LOGARITHMIC_FROM);
  if (smallest === undefined || largest <= smallest * ratio) return linearAxis(title, shown);
  const reachesZero = low < smallest;
  const unit =
    10 ** (reachesZero ? Math.ceil(Math.log10(smallest) - 0.5) : Math.floor(Math.log10(low / margin)));
  return {
    title,
    type: 'magnitude',
    unit,
    min: reachesZero ? Math.min(low * margin, (unit * (1 - margin)) / 2) : low / margin,
    max: high > 0 ? high * margin : unit / 4,
  };
}

/** From 0 to 100%. */
export function shareAxis(title: string): Axis {
  return { title, type: 'linear', min: 0, max: 1, isShare: true };
}

export function categoryAxis(title: string, labels: string[]): Axis {
  return { title, type: 'category', labels };
}

/** Whole numbers from 1 to `end`, evenly spread on a logarithmic axis. */
export function logGrid(end: number, pointsPerDecade: number): number[] {
  const points = new Set<number>();
  for (let step = 0; 10 ** (step / pointsPerDecade) < end; step++) {
    points.add(Math.round(10 ** (step / pointsPerDecade)));
  }
  return [...points.add(end)];
}
