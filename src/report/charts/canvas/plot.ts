import type { Chart, ChartType } from 'chart.js';
import { renderText, toFont } from 'chart.js/helpers';
import type { Axis } from '../axes.js';
import type { Layout } from '../layout.js';
import type { Theme } from '../style.js';

/** How a drawing is to look. */
export interface Look extends Pick<Layout, 'width' | 'legend'> {
  theme: Theme;
}

/** A bare axis has no line along it. Other fields go to chart.js as they are. */
export type PlacedAxis = Axis & { isBare?: boolean; [option: string]: unknown };

/** One kind of chart in the terms of chart.js, with what is painted beneath and above its datasets. */
export interface Plot {
  type: ChartType;
  datasets: object[];
  axes: Record<string, PlacedAxis>;
  options?: object;
  legend?: object;
  afterLayout?(chart: Chart): void;
  beneath?(chart: Chart): void;
  above?(chart: Chart): void;
}

type Style = Parameters<typeof renderText>[5] & { color: string; size?: number };

/** Text that starts at x, and whose middle is at y, unless the style says otherwise. */
export function write({ ctx: context }: Chart, text: string, x: number, y: number, style: Style): void {
  const font = toFont({ size: style.size });
  renderText(context, text, x, y, font, { textAlign: 'left', textBaseline: 'middle', ...style });
}
