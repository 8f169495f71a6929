import { Chart, type ChartType, type FontSpec, type Plugin, type Scale } from 'chart.js';
import { toFont } from 'chart.js/helpers';
import { wrap } from './text.js';
import { themeOf } from './theme.js';

declare module 'chart.js' {
  interface PluginOptionsByType<TType extends ChartType> {
    rowNames: { display: boolean };
  }
}

/** A category's label in as many lines as it needs, which chart.js would cut off instead. */
export function wrappedLabel(this: Scale, index: number): string[] {
  const share = this.position === 'left' ? 0.33 : 0.25;
  const room = this.isHorizontal()
    ? Math.max((0.6 * this.chart.width) / this.getLabels().length, 90)
    : this.chart.width * share;
  this.ctx.font = toFont({}).string;
  const fits = (line: string): boolean => this.ctx.measureText(line).width <= room;
  return this.getLabelForValue(index)
    .split('\n')
    .flatMap((line) => wrap(line, fits));
}

const HEADING_MARGINS = 36;

/** chart.js would squeeze a long title into one line. */
export const wrappedHeading: Plugin = {
  id: 'wrappedHeading',

  beforeLayout({ config, ctx: context, width }): void {
    for (const part of ['title', 'subtitle'] as const) {
      const heading = config.options?.plugins?.[part];
      if (!heading?.display || typeof heading.text !== 'string') continue;
      context.font = toFont(Chart.defaults.plugins[part].font as FontSpec).string;
      heading.text = wrap(heading.text, (line) => context.measureText(line).width <= width - HEADING_MARGINS);
    }
  },
};

/** Writes each row's name above its bar, for a chart too narrow to have it at the side. */
export const rowNames: Plugin<ChartType, { display: boolean }> = {
  id: 'rowNames',

  afterDatasetsDraw(chart, _, { display }): void {
    if (!display) return;
    const { ctx: context, chartArea: area, scales } = chart;
    context.save();
    context.font = toFont({ size: 12 }).string;
    Object.assign(context, { fillStyle: themeOf(chart).ink, textAlign: 'left', textBaseline: 'bottom' });
    scales.y.getLabels().forEach((name, row) => {
      context.fillText(name, area.left + 3, scales.y.getPixelForValue(row) - 9, chart.width - area.left - 6);
    });
    context.restore();
  },
};
