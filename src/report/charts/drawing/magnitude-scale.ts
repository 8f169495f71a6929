import { LinearScale, type LinearScaleOptions, type Tick } from 'chart.js';
import { formatValue } from './text.js';

type Options = LinearScaleOptions & { unit: number };

declare module 'chart.js' {
  interface CartesianScaleTypeRegistry {
    magnitude: { options: Options };
  }
}

/** From dense to sparse: the leading digits of the ticks, and the decades from one set to the next. */
const TICK_PLANS = [
  { digits: [1, 2, 5], decades: 1 },
  { digits: [1, 3], decades: 1 },
  ...[1, 2, 3, 5, 10, 25, 50, 100].map((decades) => ({ digits: [1], decades })),
];

function tickValues(min: number, max: number, unit: number, room: number): number[] {
  const first = Math.floor(Math.log10(unit));
  const last = Math.log10(Math.max(-min, max));
  let values: number[] = [];
  for (const { digits, decades } of TICK_PLANS) {
    const sizes: number[] = [];
    for (let power = first; power <= last; power += decades) {
      sizes.push(...digits.map((digit) => Number(`${digit}e${power}`)));
    }
    const all = [...sizes.map((size) => -size).reverse(), 0, ...sizes];
    values = all.filter((value) => value >= min && value <= max);
    if (values.length <= room) break;
  }
  return values;
}

/**
 * A logarithmic axis that can also show 0 and negative values: where its range includes them, it is linear
 * below `unit`. It needs an explicit `min` and `max`.
 */
export class MagnitudeScale extends LinearScale<Options> {
  static override id = 'magnitude';
  static override defaults = { ticks: { autoSkip: false, callback: formatValue } };

  private stretch(value: number): number {
    return this.min > 0
      ? Math.log(Math.max(value, this.min / 10))
      : Math.asinh((2 * value) / this.options.unit);
  }

  override getPixelForValue(value: number): number {
    const start = this.stretch(this.min);
    return this.getPixelForDecimal((this.stretch(value) - start) / (this.stretch(this.max) - start));
  }

  override getLabelForValue(value: number): string {
    return formatValue(value);
  }

  override buildTicks(): Tick[] {
    const room = this.isHorizontal() ? this.width / 85 : this.height / 26;
    const values = tickValues(this.min, this.max, this.options.unit, Math.max(room, 3));
    return values.map((value) => ({ value }));
  }
}
