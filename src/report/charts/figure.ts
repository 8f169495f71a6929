import type { ChartConfiguration, ChartOptions } from 'chart.js';

/** A plotted value and where it stands: one row of `plot --json`. */
export type Point = Record<string, string | number | null>;

export interface Heading {
  title: string;
  /** What is plotted, and over which runs. */
  subtitle: string;
}

/** A chart, described once for the PNG, the SVG and the page. */
export interface Figure {
  /** Plain JSON. Its behaviour comes from `setUpCharts`. */
  configuration: ChartConfiguration;
  /** The size that suits it, in CSS pixels. */
  width: number;
  height: number;
  points: Point[];
}

export const WIDTH = 880;
export const HEIGHT = 520;

export function headingOptions({ title, subtitle }: Heading): ChartOptions['plugins'] {
  return { title: { display: true, text: title }, subtitle: { display: true, text: subtitle } };
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
