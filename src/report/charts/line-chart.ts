import type { ChartConfiguration, ChartDataset } from 'chart.js';
import { max } from 'd3-array';
import type { Axis } from './axes.js';
import type { Guide } from './drawing/guides.js';
import type { RangedPoint } from './drawing/ranges.js';
import { type Drawing, HEIGHT, type Heading, headingOptions, WIDTH } from './figure.js';
import type { LineStyle } from './style.js';

export interface Line extends LineStyle {
  label: string;
  points: RangedPoint[];
}

/** An axis, and the labelled lines that cross it. */
export interface GuidedAxis {
  axis: Axis;
  guides?: Omit<Guide, 'axis'>[];
}

interface Panel extends GuidedAxis {
  lines: Line[];
}

/** More bands than this hide each other. */
export const MOST_BANDS = 8;
const PANEL_HEIGHT = 150;
const LEGEND = { rowHeight: 21, characterWidth: 7.4, swatchWidth: 60 };
const MARKERS = ['circle', 'rect', 'triangle', 'rectRot'] as const;

/** Drops the points inside level stretches, which keeps the page small and changes no pixel. */
function corners(points: RangedPoint[]): RangedPoint[] {
  const same = (a: RangedPoint, b?: RangedPoint): boolean =>
    a.y === b?.y && a.low === b.low && a.high === b.high;
  return points.filter((point, index) => !same(point, points[index - 1]) || !same(point, points[index + 1]));
}

function dataset(
  line: Line,
  index: number,
  yAxisID: string,
  options: { marked: boolean; banded: boolean },
): ChartDataset<'line'> {
  const points = options.banded ? line.points : line.points.map(({ x, y }) => ({ x, y }));
  const marked = options.marked || points.filter(({ y }) => y !== null).length === 1;
  return {
    label: line.label,
    data: marked ? points : corners(points),
    yAxisID,
    clip: false,
    borderColor: line.colour,
    backgroundColor: line.colour,
    borderDash: line.dash,
    ...(marked && { pointRadius: 4, pointStyle: MARKERS[index % MARKERS.length] }),
  };
}

/** The panels' axes from the top down, with a blank strip between them. */
function panelScales(panels: Panel[]): Record<string, Axis> {
  const stacked = panels.flatMap(({ axis }, index) => [
    [`y${index}`, { ...axis, stack: 'panels', stackWeight: 10, weight: -2 * index }],
    [
      `yGap${index}`,
      {
        type: 'category',
        labels: [],
        stack: 'panels',
        stackWeight: 1.2,
        weight: -2 * index - 1,
        border: { display: false },
        grid: { display: false },
      },
    ],
  ]);
  return Object.fromEntries(stacked.slice(0, -1));
}

/** Lines in one panel, or in several that share the x axis. `marked` puts a symbol on every point. */
export function lineChart(heading: Heading, x: GuidedAxis, panels: Panel[], marked = false): Drawing {
  const labels = panels[0].lines.map(({ label }) => label);
  const banded = labels.length <= MOST_BANDS;
  const legendWidth =
    (max(labels, (label) => label.length) ?? 0) * LEGEND.characterWidth + LEGEND.swatchWidth;
  const guidesOf = ({ guides = [] }: GuidedAxis, axis: string): Guide[] =>
    guides.map((guide) => ({ ...guide, axis }));
  const configuration = {
    type: 'line',
    data: {
      datasets: panels.flatMap(({ lines }, panel) =>
        lines.map((line, index) => dataset(line, index, `y${panel}`, { marked, banded })),
      ),
    },
    options: {
      // Parsing would not take a number for a category's index.
      parsing: false,
      scales: { x: x.axis, ...panelScales(panels) },
      plugins: {
        ...headingOptions(heading),
        legend: {
          position: 'right',
          align: 'start',
          fullSize: false,
          maxWidth: legendWidth * 1.4,
          labels: { padding: LEGEND.rowHeight - 13 },
        },
        guides: {
          lines: [...guidesOf(x, 'x'), ...panels.flatMap((panel, index) => guidesOf(panel, `y${index}`))],
        },
      },
    },
  } as ChartConfiguration;
  return {
    configuration,
    width: Math.round(Math.max(WIDTH, 0.8 * WIDTH + legendWidth)),
    height: Math.max(HEIGHT + (panels.length - 1) * PANEL_HEIGHT, 170 + labels.length * LEGEND.rowHeight),
  };
}
