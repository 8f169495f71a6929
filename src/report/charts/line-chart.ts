import type { ChartConfiguration, ChartDataset } from 'chart.js';
import type { Axis } from './axes.js';
import type { Guide } from './drawing/guides.js';
import type { RangedPoint } from './drawing/ranges.js';
import { type Heading, headingOptions } from './figure.js';
import type { LineStyle } from './style.js';

export interface Line extends LineStyle {
  label: string;
  points: RangedPoint[];
}

export interface Panel {
  axis: Axis;
  lines: Line[];
  guides?: Omit<Guide, 'axis'>[];
}

function dataset({ label, colour, dash, points }: Line, yAxisID: string): ChartDataset<'line'> {
  return {
    label,
    data: points,
    yAxisID,
    borderColor: colour,
    backgroundColor: colour,
    borderDash: dash,
    pointRadius: points.filter(({ y }) => y !== null).length === 1 ? 4 : 0,
  };
}

export function lineChart(
  heading: Heading,
  x: Axis,
  { axis, lines, guides = [] }: Panel,
): ChartConfiguration {
  return {
    type: 'line',
    data: { datasets: lines.map((line) => dataset(line, 'y')) },
    options: {
      scales: { x, y: axis },
      plugins: {
        ...headingOptions(heading),
        guides: { lines: guides.map((guide) => ({ ...guide, axis: 'y' })) },
      },
    },
  } as ChartConfiguration;
}
