import type { DecimalMark } from './numbers.js';

/** Those that a double holds exactly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** The codes of `0` and `-`. */
const ZERO = 48;
const MINUS = 45;
/** Below this, a whole number stays exact with one digit more. */
const ROOM_FOR_A_DIGIT = 9e14;
const MOST_LATE_DIGITS = 7;
const PLAIN = /^ *[-+]?\d+(?:\.\d*)?(?:e[-+]?\d+)? *$/i;
const EXPONENT = /e[-+]\d\d/iy;

/** What rounding takes from `a * b`, exactly (Dekker, 1971). */
function productError(a: number, b: number): number {
  const aSpread = 134_217_729 * a;
  const bSpread = 134_217_729 * b;
  const aHigh = aSpread - (aSpread - a);
  const bHigh = bSpread - (bSpread - b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/** The double nearest to `(early * shift + late) / power`, or NaN where it is too near a tie to tell. */
function quotient(early: number, shift: number, late: number, power: number): number {
  const rounded = early * shift;
  const estimate = rounded / power;
  const remainder =
    rounded - estimate * power - productError(estimate, power) + (productError(early, shift) + late);
  const value = estimate + (remainder / power) * (1 + 1e-9);
  return value === estimate + (remainder / power) * (1 - 1e-9) ? value : Number.NaN;
}

function readSlowly(cell: string, mark: DecimalMark): number {
  const text = mark === '.' ? cell : cell.replace('.', '?').replace(mark, '.');
  return PLAIN.test(text) ? Number(text) : Number.NaN;
}

/**
 * The number between two places of a line, or NaN where it is not plainly written. It gives the same double
 * as `Number`, which on a large table takes several times as long as everything else in reading it.
 */
export function readPlain(text: string, start: number, end: number, mark: DecimalMark): number {
  const markCode = mark.charCodeAt(0);
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
  // The digits as two whole numbers, each of them exact.
  let early = 0;
  let late = 0;
  let lateDigits = 0;
  let markAt = -1;
  let at = first;
  for (; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code < ZERO || code > ZERO + 9) {
      if (code !== markCode || markAt >= 0 || at === first) break;
      markAt = at;
    } else if (early < ROOM_FOR_A_DIGIT) early = early * 10 + (code - ZERO);
    else {
      late = late * 10 + (code - ZERO);
      lateDigits++;
    }
  }
  let places = markAt < 0 ? 0 : at - markAt - 1;
  let isPlain = at === end;
  if (at === end - 4) {
    EXPONENT.lastIndex = at;
    isPlain = EXPONENT.test(text);
    const exponent = 10 * (text.charCodeAt(at + 2) - ZERO) + (text.charCodeAt(at + 3) - ZERO);
    places += text.charCodeAt(at + 1) === MINUS ? exponent : -exponent;
  }
  if (
    isPlain &&
    at > first &&
    places >= 0 &&
    places < POWERS_OF_TEN.length &&
    lateDigits <= MOST_LATE_DIGITS
  ) {
    const power = POWERS_OF_TEN[places];
    const size = lateDigits === 0 ? early / power : quotient(early, POWERS_OF_TEN[lateDigits], late, power);
    if (!Number.isNaN(size)) return first > start ? -size : size;
  }
  return readSlowly(text.slice(start, end), mark);
}
