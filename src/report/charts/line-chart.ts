import type { ChartDataset } from 'chart.js';
import { ascending, max } from 'd3-array';
import { type Axis, categoryAxis } from './axes.js';
import {
  type ChartSpec,
  type Drawing,
  HEIGHT,
  type Heading,
  headingOptions,
  noteBands,
  panelIds,
  WIDTH,
} from './drawing.js';
import type { RangedPoint } from './plugins/ranges.js';
import { faint, type LineStyle, pale } from './style.js';

export interface Line extends LineStyle {
  label: string;
  points: RangedPoint[];
  /**
   * A plain line by default. `marked` has a symbol on each point, and `steps` also holds each value until the
   * next. A `floor` is steps with the ground beneath shaded. A `staircase` is a floor with no shade.
   * A `cumulative` line is steps with no symbols. `dots` are not joined, nor are `spots`, which are larger.
   */
  shape?: 'marked' | 'cumulative' | 'steps' | 'floor' | 'staircase' | 'dots' | 'spots';
}

export interface Panel {
  axis: Axis;
  lines: Line[];
}

/** What an axis must have room for. */
export function heightsOf(lines: Line[]): (number | null)[] {
  return lines.flatMap(({ points }) => points.map(({ y }) => y));
}

export function xValuesOf(lines: Line[]): number[] {
  return lines.flatMap(({ points }) => points.map(({ x }) => x));
}

/** More bands than this hide each other. */
export const MOST_BANDS = 3;
const PANEL_HEIGHT = 150;
export const LEGEND = { rowHeight: 21, characterWidth: 7.4, swatchWidth: 60 };
const MOST_LARGE_MARKERS = 10;
const MARKERS = ['circle', 'rect', 'triangle', 'rectRot'] as const;

/** Drops the points inside level stretches, which keeps the page small and changes no pixel. */
function corners(points: RangedPoint[]): RangedPoint[] {
  const same = (a: RangedPoint, b?: RangedPoint): boolean =>
    a.y === b?.y && a.low === b.low && a.high === b.high;
  return points.filter((point, index) => !same(point, points[index - 1]) || !same(point, points[index + 1]));
}

function shapeOptions({ shape, colour, points }: Line, index: number): Partial<ChartDataset<'line'>> {
  const pointStyle = MARKERS[index % MARKERS.length];
  const unjoined = { showLine: false, backgroundColor: pale(colour) };
  switch (shape) {
    case 'marked':
      return { pointStyle, pointRadius: 4 };
    case 'cumulative':
      return { stepped: true, data: corners(points) };
    case 'steps':
      // Hollow and of different sizes, so that algorithms that found the same point all show.
      return {
        pointStyle,
        pointRadius: (points.length > MOST_LARGE_MARKERS ? 0.7 : 1) * (7 - 1.1 * (index % MARKERS.length)),
        pointBorderWidth: 2,
        backgroundColor: faint(colour),
        stepped: true,
        borderWidth: 1.8,
      };
    case 'floor':
      return { stepped: true, fill: 'start', backgroundColor: faint(colour), order: 2 };
    case 'staircase':
      return { stepped: true, fill: 'start', backgroundColor: `${colour}00`, order: 2 };
    case 'spots':
      return { ...unjoined, pointStyle, pointRadius: 5 };
    case 'dots':
      return { ...unjoined, pointStyle: 'circle', pointRadius: 2.6, pointBorderWidth: 0, order: 1 };
    default:
      return points.filter(({ y }) => y !== null).length === 1
        ? { pointStyle, pointRadius: 4 }
        : { data: corners(points) };
  }
}

function dataset(line: Line, index: number, yAxisID: string): ChartDataset<'line'> {
  return {
    label: line.label,
    data: line.points,
    yAxisID,
    clip: false,
    borderColor: line.colour,
    backgroundColor: line.colour,
    borderDash: line.dash,
    ...shapeOptions(line, index),
  };
}

/** The panels' axes from the top down, with a blank strip between them. */
function panelScales(panels: Panel[]): Record<string, Axis> {
  const blank = { ...categoryAxis('', []), border: { display: false } };
  const stacked = panels.flatMap(({ axis }, index) => [
    [`y${index}`, { ...axis, stack: 'panels', stackWeight: 10, weight: -2 * index }],
    [`yGap${index}`, { ...blank, stack: 'panels', stackWeight: 1.2, weight: -2 * index - 1 }],
  ]);
  return Object.fromEntries(stacked.slice(0, -1));
}

/** What a line chart's panels below the first add to its height. */
export function lowerPanelsHeight({ configuration }: Drawing): number {
  return (panelIds(configuration).length - 1) * PANEL_HEIGHT;
}

/** The width that a legend at the side needs, and the chart's with it. */
export function widthsFor(labels: string[]): { legend: number; chart: number } {
  const needed = (max(labels, (label) => label.length) ?? 0) * LEGEND.characterWidth + LEGEND.swatchWidth;
  return { legend: needed * 1.4, chart: Math.round(Math.max(WIDTH, 0.8 * WIDTH + needed)) };
}

/** Lines in one panel, or in several that share the x axis. Bands are shaded while at most `mostBands` lines show. */
export function lineChart(heading: Heading, x: Axis, panels: Panel[], mostBands = MOST_BANDS): Drawing {
  const lines = panels.flatMap((panel) => panel.lines);
  const labels = [...new Set(lines.map(({ label }) => label))];
  const widths = widthsFor(labels);
  const hasSymbols = lines.some(({ shape }) => shape === 'steps' || shape === 'dots' || shape === 'spots');
  const configuration = {
    type: 'line',
    data: {
      datasets: panels.flatMap(({ lines }, panel) =>
        lines.map((line) => dataset(line, labels.indexOf(line.label), `y${panel}`)),
      ),
    },
    options: {
      // Parsing would not take a number for a category's index.
      parsing: false,
      scales: { x, ...panelScales(panels) },
      plugins: {
        ...headingOptions(heading),
        legend: {
          position: 'right',
          align: 'start',
          fullSize: false,
          maxWidth: widths.legend,
          // A symbol would be stretched to the width of a line's swatch.
          labels: {
            padding: LEGEND.rowHeight - 13,
            ...(hasSymbols && { pointStyleWidth: 13, boxHeight: 9 }),
          },
        },
        bands: { most: mostBands, note: heading.bands },
      },
    },
  } as ChartSpec;
  noteBands(configuration);
  return {
    configuration,
    width: widths.chart,
    height: Math.max(HEIGHT + (panels.length - 1) * PANEL_HEIGHT, 170 + labels.length * LEGEND.rowHeight),
    stops: [...new Set(xValuesOf(lines))].sort(ascending),
  };
}
