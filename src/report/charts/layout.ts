import { max, sum } from 'd3-array';
import { inRows } from '../../format.js';
import { type Drawing, type LineChart, namesIn } from './drawing.js';

/** Beside the plot, in a corner of it, or nowhere. */
export const LEGEND_POSITIONS = [
  'right',
  'top',
  'bottom',
  'top-left',
  'top-right',
  'bottom-left',
  'bottom-right',
  'none',
] as const;

/** In CSS pixels. */
export interface Layout {
  width: number;
  height: number;
  legend: (typeof LEGEND_POSITIONS)[number];
}

const WIDTH = 880;
const HEIGHT = 520;
/** Below this width there is no room beside the plot for a legend or for names. */
export const NARROW = 620;
/** The least width for a plot with nothing beside it. At one column of a paper, its text is then 7.5 points. */
export const LEAST_BARE_WIDTH = 430;
/** By how much a chart of the usual size can be narrowed, or lowered, and keep its layout. */
const SPARE = { width: 340, height: 120 };
const HEADING_HEIGHT = 70;
const PANEL_HEIGHT = 150;
export const MOST_WRITTEN_ROWS = 40;
export const SIDE_LEGEND = { swatchWidth: 38, padding: 8, fontSize: 13, characterWidth: 7.4 };
export const COMPACT_LEGEND = { swatchWidth: 26, padding: 8, fontSize: 12, characterWidth: 6.9 };

const longestName = (drawing: Drawing): number => max(namesIn(drawing), ({ length }) => length) ?? 0;

export function sideLegendWidth(chart: LineChart): number {
  return longestName(chart) * SIDE_LEGEND.characterWidth + 60;
}

export function lowerPanelsHeight({ panels }: LineChart): number {
  return (panels.length - 1) * PANEL_HEIGHT;
}

/** The height of a legend whose entries follow each other like words. */
function flowingLegendHeight(labels: string[], width: number): number {
  const { swatchWidth, padding, fontSize, characterWidth } = COMPACT_LEGEND;
  const widths = labels.map(
    ({ length }) => swatchWidth + fontSize / 2 + length * characterWidth + 2 * padding,
  );
  return inRows(widths, (row) => sum(row) <= width).length * (fontSize + padding) + padding;
}

/** The height that suits a picture of this width, heading and legend included. */
export function heightFor(drawing: Drawing, width: number, legend: Layout['legend']): number {
  if (drawing.kind === 'cells')
    return Math.max(HEIGHT, 200 + 22 * Math.min(drawing.y.labels?.length ?? 0, MOST_WRITTEN_ROWS));
  const names = namesIn(drawing);
  const spared = drawing.title === '' ? HEADING_HEIGHT : 0;
  if (drawing.kind !== 'lines') {
    const height = 200 + names.length * (names.length > 10 ? 34 : 42);
    // In a narrow chart each row's name stands above it.
    return width < NARROW ? height + 8 * names.length - spared : height;
  }
  if (legend === 'right') return Math.max(HEIGHT + lowerPanelsHeight(drawing), 170 + 21 * names.length);
  const plot = HEIGHT * (0.6 + (0.4 * Math.min(width, WIDTH)) / WIDTH) + lowerPanelsHeight(drawing);
  return plot + (legend === 'top' || legend === 'bottom' ? flowingLegendHeight(names, width) : 0) - spared;
}

/** A picture at the size asked for. Where its labels would collide, all of it shrinks by `zoom` instead. */
export function laidOut(drawing: Drawing, asked: Partial<Layout> = {}): Layout & { zoom: number } {
  const usual = Math.max(WIDTH, drawing.kind === 'lines' ? 0.8 * WIDTH + sideLegendWidth(drawing) : 0);
  const { width = Math.round(usual), legend = width < NARROW + usual - WIDTH ? 'bottom' : 'right' } = asked;
  const isBare = drawing.kind === 'lines' && legend !== 'right';
  const leastWidth =
    isBare || 'rows' in drawing
      ? Math.max(LEAST_BARE_WIDTH, longestName(drawing) * COMPACT_LEGEND.characterWidth + 100)
      : usual - SPARE.width;
  const toFitWidth = Math.min(width / leastWidth, 1);
  const suited = heightFor(drawing, width / toFitWidth, legend);
  const { height = Math.round(suited * toFitWidth) } = asked;
  // Any other height was reckoned from rows, panels or a legend, which need all of it.
  const leastHeight = suited - (isBare ? SPARE.height / 2 : suited === HEIGHT ? SPARE.height : 0);
  return { width, height, legend, zoom: Math.min(toFitWidth, height / leastHeight) };
}
