// Math.exp and Math.log differ in their last bit between Node and browsers, which is enough to send a run another
// way. The search takes single values from these, whose arithmetic IEEE 754 fixes, and columns from the kernel.

/** Taylor's (exp x − 1 − x) / x². Each series is as long as a double needs on its range. */
function exponentialTail(x: number): number {
  const fourth = x * x * (x * x);
  const middle = 1 / 720 + x * (1 / 5040 + x * (1 / 40320 + x * (1 / 362880)));
  const late = 1 / 3628800 + x * (1 / 39916800 + x * (1 / 479001600 + x * (1 / 6227020800)));
  return 1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120))) + fourth * (middle + fourth * late);
}

/** 2 (artanh x − x) / x³, where z = x². */
function artanhTail(z: number): number {
  const late = 2 / 11 + z * (2 / 13 + z * (2 / 15 + z * (2 / 17 + z * (2 / 19 + z * (2 / 21)))));
  return 2 / 3 + z * (2 / 5 + z * (2 / 7 + z * (2 / 9))) + z * z * (z * z) * late;
}

/** ln 2 in parts, of which the first has exact multiples. */
const LN2_HIGH = Math.fround(Math.LN2);
const LN2_LOW = -1.904654299957768e-9;
/** Past this, exp is 0 or infinite. */
const LARGE_EXPONENT = 750;
const MIDDLE_POWER = 550;
const POWERS_OF_TWO = Float64Array.from({ length: 2 * MIDDLE_POWER }, (_, at) => {
  const size = Number(1n << BigInt(Math.abs(at - MIDDLE_POWER)));
  return at < MIDDLE_POWER ? 1 / size : size;
});

/** In two steps, since the power may be beyond a double where the product is not. */
function timesPowerOfTwo(x: number, power: number): number {
  const half = power >> 1;
  return x * POWERS_OF_TWO[MIDDLE_POWER + half] * POWERS_OF_TWO[MIDDLE_POWER + power - half];
}

export function exp(x: number): number {
  if (!(Math.abs(x) < LARGE_EXPONENT)) return x < 0 ? 0 : x * Infinity;
  const doublings = Math.floor(x * Math.LOG2E + 0.5) | 0;
  const high = x - doublings * LN2_HIGH;
  const low = doublings * LN2_LOW;
  const rest = high - low;
  return timesPowerOfTwo(1 + (high + (rest * rest * exponentialTail(rest) - low)), doublings);
}

const bits = new DataView(new ArrayBuffer(8));

/** The power of two that is nearest to a positive number. A tiny one is first scaled up to have an exponent. */
function nearestPower(x: number): number {
  const lift = x < 1 ? 60 : -1;
  bits.setFloat64(0, x * POWERS_OF_TWO[MIDDLE_POWER + lift] * Math.SQRT2);
  return (bits.getUint16(0) >> 4) - 1023 - lift;
}

export function log(x: number): number {
  // Where it is infinite or undefined, all engines agree.
  if (!(x > 0 && x < Infinity)) return Math.log(x);
  const power = nearestPower(x);
  const rest = timesPowerOfTwo(x, 0 - power) - 1;
  // ln(1 + rest) = 2 artanh(ratio), and 2 ratio = rest - ratio * rest.
  const ratio = rest / (2 + rest);
  const square = ratio * ratio;
  const correction = ratio * (rest - square * artanhTail(square));
  return power * LN2_HIGH + (rest - (correction - power * LN2_LOW));
}
