import { LinearScale, type LinearScaleOptions, type Scale, type Tick, Ticks } from 'chart.js';
import { toFont } from 'chart.js/helpers';
import { ticks as evenTicks, max } from 'd3-array';
import { SIDE_LEGEND } from '../layout.js';
import type { Theme } from '../style.js';
import { exponential, formatValue, wrap } from '../text.js';
import type { PlacedAxis } from './plot.js';

/** From dense to sparse: the leading digits of the ticks, and the decades from one set to the next. */
const TICK_PLANS = [
  { digits: [1, 2, 5], decades: 1 },
  { digits: [1, 3], decades: 1 },
  ...[1, 2, 3, 5, 10, 25, 50, 100].map((decades) => ({ digits: [1], decades })),
];

function tickValues(min: number, max: number, unit: number, fit: (values: number[]) => boolean): number[] {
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
    if (values.length <= 3 || fit(values)) break;
  }
  // A short range, such as 3 to 4, may hold none of those.
  return values.length < 2 ? evenTicks(min, max, 3) : values;
}

/**
 * A logarithmic axis that can also show 0 and negative values: where its range includes them, it is linear
 * below `unit`. It needs an explicit `min` and `max`.
 */
export class MagnitudeScale extends LinearScale<LinearScaleOptions & { unit: number }> {
  static override id = 'magnitude';

  private stretch(value: number): number {
    return this.min > 0
      ? Math.log(Math.max(value, this.min / 10))
      : Math.asinh((2 * value) / this.options.unit);
  }

  override getPixelForValue(value: number): number {
    const start = this.stretch(this.min);
    return this.getPixelForDecimal((this.stretch(value) - start) / (this.stretch(this.max) - start));
  }

  override buildTicks(): Tick[] {
    const fit = (values: number[]): boolean => {
      const longest = Math.max(...values.map((value) => formatValue(value).length));
      return this.isHorizontal()
        ? values.length * (8 * longest + 16) <= this.width
        : values.length * 26 <= this.height;
    };
    const values = tickValues(this.min, this.max, this.options.unit, fit);
    return values.map((value) => ({ value }));
  }
}

/** chart.js would write 5e-6 as 5.000000E-6, and 1.5e20 as 2E20. */
function linearTick(this: Scale<LinearScaleOptions>, value: number, index: number, ticks: Tick[]): string {
  const largest = Math.max(-this.min, this.max);
  if (largest >= 1e-3 && largest < 1e12) return Ticks.formatters.numeric.call(this, value, index, ticks);
  // Its ticks are sums of steps, so the one at 0 may hold their rounding.
  if (Math.abs(value) < largest * 1e-12) return '0';
  // A range below 1e-14 gets no round ticks, but only its two ends.
  return exponential(value, ticks.length > 2 ? 12 : 3);
}

/** A category's label in as many lines as it needs, which chart.js would cut off instead. */
function wrappedLabel(this: Scale, index: number): string[] {
  const share = this.position === 'left' ? 0.33 : 0.25;
  const room = this.isHorizontal()
    ? Math.max((0.6 * this.chart.width) / this.getLabels().length, 90)
    : this.chart.width * share;
  this.ctx.font = toFont({}).string;
  const fits = (line: string): boolean => this.ctx.measureText(line).width <= room;
  const lines = this.getLabelForValue(index).split('\n');
  // chart.js keeps the widths of labels in a plain object, and so would give no room to "constructor".
  return lines.flatMap((line) => wrap(line, fits)).map((line) => (line in {} ? `${line} ` : line));
}

/** chart.js shares half the width equally among upright axes, however little the others need. */
function makeRoomForLabels(scale: Scale): void {
  if (!scale.isHorizontal()) scale.maxWidth = scale.chart.width / 2;
}

function ticksOf({ type, labels = [], isShare, min, max: top, ticks }: PlacedAxis, room: number): object {
  if (type === 'magnitude') return { autoSkip: false, callback: formatValue };
  if (type === 'category') {
    const longest = max(labels.join(' ').split(/\s/), ({ length }) => length) ?? 0;
    // Labels that cannot stand side by side are slanted, unless some may be skipped.
    const isCrowded = !ticks?.autoSkip && labels.length * (longest + 1) * SIDE_LEGEND.characterWidth > room;
    return { autoSkip: false, callback: wrappedLabel, ...(isCrowded && { maxRotation: 90 }) };
  }
  if (!isShare) return { callback: linearTick };
  const format = { style: 'percent', minimumFractionDigits: 0, maximumFractionDigits: 2 };
  return { format, ...(min === 0 && top === 1 ? { stepSize: 0.25 } : { maxTicksLimit: 7 }) };
}

/** An axis as chart.js takes it. `room` is about the plot's width. */
export function scaleOf(axis: PlacedAxis, room: number, { ink, grid, border }: Theme): object {
  const { title, ownTitle, type, ticks, isBare } = axis;
  const text = ownTitle ?? (type === 'magnitude' ? `${title} (log scale)` : title);
  return {
    ...axis,
    offset: type === 'category',
    title: { display: text !== '', text, color: ink },
    ticks: { color: ink, maxRotation: 0, ...ticksOf(axis, room), ...ticks },
    grid: { display: type !== 'category', color: grid },
    border: { display: !isBare, color: border },
    beforeFit: makeRoomForLabels,
  };
}
