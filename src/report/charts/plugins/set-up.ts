import { BoxAndWiskers, BoxPlotController } from '@sgratzl/chartjs-chart-boxplot';
import {
  Chart,
  type ChartConfiguration,
  type ChartType,
  LinearScale,
  type LinearScaleOptions,
  registerables,
  type Scale,
  type Tick,
  Ticks,
} from 'chart.js';
import { MatrixController, MatrixElement } from 'chartjs-chart-matrix';
import type { ChartSpec } from '../drawing.js';
import { LIGHT } from '../style.js';
import { exponential, formatValue } from '../text.js';
import { type CellOptions, cellSize, cells } from './cells.js';
import { guides } from './guides.js';
import { type Corner, insetLegend, legendItems, rowNames, wrappedHeading, wrappedLabel } from './labels.js';
import { bands, whiskers } from './ranges.js';

type Options = LinearScaleOptions & { unit: number };

declare module 'chart.js' {
  interface CartesianScaleTypeRegistry {
    magnitude: { options: Options };
  }
  interface PluginOptionsByType<TType extends ChartType> {
    bands: { most: number; note?: string };
    cells: CellOptions;
    insetLegend: { corner?: Corner };
    rowNames: { display: boolean };
    theme: { dark: boolean };
  }
}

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
  return values;
}

/**
 * A logarithmic axis that can also show 0 and negative values: where its range includes them, it is linear
 * below `unit`. It needs an explicit `min` and `max`.
 */
class MagnitudeScale extends LinearScale<Options> {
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
  if ((largest >= 1e-3 && largest < 1e12) || this.options.ticks.format)
    return Ticks.formatters.numeric.call(this, value, index, ticks);
  // Its ticks are sums of steps, so the one at 0 may hold their rounding.
  return Math.abs(value) < largest * 1e-12 ? '0' : exponential(value, 12);
}

/** chart.js shares half the width equally among upright axes, however little the others need. */
function makeRoomForLabels(scale: Scale): void {
  if (!scale.isHorizontal()) scale.maxWidth = scale.chart.width / 2;
}

/**
 * Teaches chart.js our axis, plug-ins and look. Node and the page both call this, so that a configuration
 * needs no callbacks and can be stored in the page as JSON.
 */
export function setUpCharts(fonts: { regular: string; bold: string }): void {
  Chart.register(...registerables, BoxPlotController, BoxAndWiskers, MatrixController, MatrixElement);
  Chart.register(MagnitudeScale, bands, whiskers, guides, cells, rowNames, wrappedHeading, insetLegend);
  Chart.defaults.set({
    locale: 'en-US',
    animation: false,
    color: LIGHT.ink,
    font: { family: fonts.regular, size: 13 },
    layout: { padding: { top: 20, right: 22, bottom: 10, left: 14 } },
    elements: { line: { borderWidth: 2.4, borderJoinStyle: 'round' }, point: { radius: 0, hitRadius: 6 } },
    scale: {
      beforeFit: makeRoomForLabels,
      grid: { color: LIGHT.grid },
      border: { color: LIGHT.border },
      ticks: { maxRotation: 0 },
    },
    scales: { category: { ticks: { callback: wrappedLabel } }, linear: { ticks: { callback: linearTick } } },
    datasets: {
      matrix: {
        width: ({ chart }: { chart: Chart }) => cellSize(chart.scales.x),
        height: ({ chart }: { chart: Chart }) => cellSize(chart.scales.y),
      },
    },
    plugins: {
      colors: { enabled: false },
      title: { align: 'start', font: { family: fonts.bold, size: 17 }, padding: { top: 0, bottom: 4 } },
      subtitle: { align: 'start', color: LIGHT.muted, font: { size: 12.5 }, padding: { bottom: 22 } },
      legend: {
        labels: { usePointStyle: true, pointStyleWidth: 38, padding: 12, generateLabels: legendItems },
      },
    },
  });
}

/** The cast spares TypeScript the union of every chart type's options, which is more than it can hold. */
export function chartOn(canvas: HTMLCanvasElement, configuration: ChartSpec): Chart {
  return new Chart(canvas, configuration as ChartConfiguration<'line'>) as Chart;
}
