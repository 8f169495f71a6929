import type { Chart, ChartDataset, ChartType, LegendItem, Plugin } from 'chart.js';
import { themeOf } from './theme.js';

export type Corner = `${'top' | 'bottom'}-${'left' | 'right'}`;

declare module 'chart.js' {
  interface PluginOptionsByType<TType extends ChartType> {
    insetLegend: { corner?: Corner };
  }
}

/** The first dataset of each label, however many panels draw it. */
export function legendEntries(datasets: ChartDataset<'line'>[]): ChartDataset<'line'>[] {
  return datasets.filter(
    ({ label }, index) => index === datasets.findIndex((other) => other.label === label),
  );
}

/** Whether a line is known by its symbol, since it may be too short to show its dashes. */
export function isKnownBySymbol({ showLine, stepped, fill }: ChartDataset<'line'>): boolean {
  return showLine === false || Boolean(stepped && !fill);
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
