import type { Target } from '../../exact/language.js';
import { binary, type Formula, number } from './formula/formula.js';

/** Which of the numbers in `a * f + b` are fitted. One that is not is left out of the formula. */
export interface Scaling {
  weight: boolean;
  intercept: boolean;
}

interface Line {
  a: number;
  b: number;
}

/** Values that differ by less than this share of their size differ by rounding alone. */
const FLAT = 1e-13;
const DIGITS = [6, 8, 10, 12, 14];

/** The least-squares line from the first `count` values at `at` to the target. */
function lineOf(
  { weight, intercept }: Scaling,
  values: Float64Array,
  at: number,
  count: number,
  target: Float64Array,
): Line {
  let largest = Number.MIN_VALUE;
  let centre = 0;
  let targetCentre = 0;
  for (let row = 0; row < count; row++) {
    largest = Math.max(largest, Math.abs(values[at + row]));
    centre += intercept ? values[at + row] / count : 0;
    targetCentre += intercept ? target[row] / count : 0;
  }
  if (!weight) return { a: 1, b: targetCentre - centre };
  let squares = 0;
  let products = 0;
  for (let row = 0; row < count; row++) {
    // In units of the largest, so that no square overflows.
    const offset = (values[at + row] - centre) / largest;
    squares += offset * offset;
    products += offset * (target[row] - targetCentre);
  }
  const a = squares > count * FLAT * FLAT ? products / squares / largest : 0;
  return { a, b: targetCentre - a * centre };
}

/** What the first `count` rows add to the root mean squared error over all of them. */
function errorOf(
  values: Float64Array,
  at: number,
  count: number,
  a: number,
  b: number,
  target: Float64Array,
): number {
  let sum = 0;
  for (let row = 0; row < count; row++) {
    const residual = a * values[at + row] + b - target[row];
    sum += residual * residual;
  }
  return Math.sqrt(sum / target.length);
}

/** Judges `f` by the root mean squared error of `a * f + b`, worked out as that formula is. */
export function scaledTarget(scaling: Scaling, target: Float64Array): Target<Float64Array> {
  const operations = Number(scaling.weight) + Number(scaling.intercept);
  if (operations === 0) return { error: (values, at, count) => errorOf(values, at, count, 1, 0, target) };
  return {
    around: { operations, size: 2 * operations },
    // The best line through some of the rows misses them by no more than the best line through all does.
    error(values, at, count) {
      const { a, b } = lineOf(scaling, values, at, count, target);
      return errorOf(values, at, count, a, b, target);
    },
  };
}

/** `f`, which gives `values`, with its numbers around it. They have the fewest digits that add only `slack` to the error. */
export function scaled(
  f: Formula,
  values: Float64Array,
  scaling: Scaling,
  target: Float64Array,
  slack: number,
): Formula {
  const fitted = lineOf(scaling, values, 0, values.length, target);
  const errorWith = ({ a, b }: Line): number => errorOf(values, 0, values.length, a, b, target);
  const allowed = errorWith(fitted) + slack;
  const { a, b } =
    DIGITS.map((digits) => ({
      a: Number(fitted.a.toPrecision(digits)),
      b: Number(fitted.b.toPrecision(digits)),
    })).find((line) => errorWith(line) <= allowed) ?? fitted;
  const weighted = scaling.weight ? binary('*', number(a), f) : f;
  return scaling.intercept ? binary('+', weighted, number(b)) : weighted;
}
