import {
  Chart,
  type ChartDataset,
  type ChartType,
  type FontSpec,
  type LegendItem,
  type Plugin,
  type Scale,
} from 'chart.js';
import { toFont } from 'chart.js/helpers';
import { themeOf } from '../style.js';
import { wrap } from '../text.js';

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

export type Corner = `${'top' | 'bottom'}-${'left' | 'right'}`;

/** The first dataset of each label, however many panels draw it. */
export function legendEntries(datasets: ChartDataset<'line'>[]): ChartDataset<'line'>[] {
  return datasets.filter(
    ({ label }, index) => index === datasets.findIndex((other) => other.label === label),
  );
}

/** Whether a line is known by its symbol, since it may be too short to show its dashes. */
export function isKnownBySymbol({ showLine, stepped, pointStyle }: ChartDataset<'line'>): boolean {
  return showLine === false || Boolean(stepped && pointStyle);
}

export function legendItems(chart: Chart): LegendItem[] {
  return legendEntries(chart.data.datasets as ChartDataset<'line'>[]).map((dataset) => ({
    text: dataset.label ?? '',
    fontColor: themeOf(chart).ink,
    strokeStyle: dataset.borderColor as string,
    fillStyle: dataset.backgroundColor as string,
    lineWidth: 2.2,
    ...(isKnownBySymbol(dataset)
      ? { pointStyle: dataset.pointStyle as LegendItem['pointStyle'] }
      : { pointStyle: 'line', lineDash: dataset.borderDash as number[] }),
  }));
}

const INSET = 8;

/** Moves the legend into a corner of the plot, and draws it above the lines. */
export const insetLegend: Plugin<ChartType, { corner?: Corner }> = {
  id: 'insetLegend',

  afterLayout({ legend, chartArea: area }, _, { corner }): void {
    if (!legend || !corner) return;
    const [{ height: entries }] = (legend as unknown as { columnSizes: { height: number }[] }).columnSizes;
    const height = entries + INSET;
    const left = corner.endsWith('left') ? area.left + INSET : area.right - INSET - legend.width;
    const top = corner.startsWith('top') ? area.top + INSET : area.bottom - INSET - height;
    Object.assign(legend, { left, top, height, right: left + legend.width, bottom: top + height });
  },

  afterDatasetsDraw(chart, _, { corner }): void {
    const { legend, ctx: context } = chart;
    if (!legend || !corner) return;
    context.save();
    context.fillStyle = `${themeOf(chart).paper}b3`;
    context.fillRect(legend.left, legend.top, legend.width, legend.height);
    context.restore();
    legend.draw(chart.chartArea);
  },
};
