import type { ChartConfiguration, ChartOptions } from 'chart.js';

/** A chart, described once for the PNG, the SVG and the page. */
export interface Drawing {
  /** Plain JSON. Its behaviour comes from `setUpCharts`. */
  configuration: ChartConfiguration;
  /** The size that suits it, in CSS pixels. */
  width: number;
  height: number;
}

/** A plotted value and where it stands: one row of `plot --json`. */
export type Point = Record<string, string | number | null>;

export interface Figure extends Drawing {
  points: Point[];
}

export interface Heading {
  title: string;
  /** What is plotted, and over which runs. */
  subtitle: string;
}

export const WIDTH = 880;
export const HEIGHT = 520;

export function headingOptions({ title, subtitle }: Heading): ChartOptions['plugins'] {
  return {
    title: { display: title !== '', text: title },
    subtitle: { display: subtitle !== '', text: capitalised(subtitle) },
  };
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
