import type { Chart, ChartType } from 'chart.js';
import { edited } from '../edit.js';
import type { Drawing } from '../figure.js';
import { DARK, LIGHT, onDark, type Theme } from '../style.js';

declare module 'chart.js' {
  interface PluginOptionsByType<TType extends ChartType> {
    theme: { dark: boolean };
  }
}

export function themeOf(chart: Chart): Theme {
  return chart.options.plugins?.theme?.dark ? DARK : LIGHT;
}

const COLOUR_OPTIONS = ['borderColor', 'backgroundColor', 'pointBackgroundColor', 'meanBackgroundColor'];

/** The same drawing for a dark page. */
export function darkened(drawing: Drawing): Drawing {
  return edited(drawing, ({ data, options }) => {
    options.plugins.theme = { dark: true };
    for (const scale of Object.values(options.scales)) {
      scale.ticks = { ...scale.ticks, color: DARK.ink };
      scale.title = { ...scale.title, color: DARK.ink };
      scale.grid = { ...scale.grid, color: DARK.grid };
      scale.border = { ...scale.border, color: DARK.border };
    }
    for (const dataset of data.datasets as unknown as Record<string, string | string[] | undefined>[]) {
      for (const option of COLOUR_OPTIONS) {
        const colours = dataset[option];
        if (colours) dataset[option] = Array.isArray(colours) ? colours.map(onDark) : onDark(colours);
      }
    }
  });
}
