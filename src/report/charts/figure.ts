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

/** By how much a line chart of the usual size can be narrowed, and to what height lowered, and stay legible. */
const SPARE_WIDTH = 340;
const LEAST_HEIGHT = 400;

/** A drawing at the size asked for. Where its labels would collide, all of it shrinks by `zoom` instead. */
export function sized(
  drawing: Drawing,
  asked: { width?: number; height?: number },
): { width: number; height: number; zoom: number } {
  const { width = drawing.width } = asked;
  const toFitWidth = Math.min(width / (drawing.width - SPARE_WIDTH), 1);
  const { height = Math.round(drawing.height * toFitWidth) } = asked;
  // Any height but the usual one was reckoned from rows, panels or a legend, which need all of it.
  const leastHeight = drawing.height === HEIGHT ? LEAST_HEIGHT : drawing.height;
  return { width, height, zoom: Math.min(toFitWidth, height / leastHeight) };
}

export function headingOptions({ title, subtitle }: Heading): ChartOptions['plugins'] {
  return {
    title: { display: title !== '', text: title },
    subtitle: { display: subtitle !== '', text: capitalised(subtitle) },
  };
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
