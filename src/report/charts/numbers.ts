import type { ChartDataset } from 'chart.js';
import type { Cell } from './drawing/cells.js';
import type { RangedPoint } from './drawing/ranges.js';
import { type Parts, partsOf, type ScaleParts } from './edit.js';
import type { Drawing } from './figure.js';
import { axisName, BOX_PARTS, type Box, pointAt } from './readings.js';

interface Numbers {
  header: string[];
  rows: unknown[][];
}

const valueOn = ({ labels }: ScaleParts, value: number): string | number =>
  labels?.[value].split('\n')[0] ?? value;

function lineNumbers({ data, options: { scales } }: Parts, stops: number[]): Numbers {
  const pointsOf = (line: ChartDataset<'line'>): RangedPoint[] =>
    line.pointStyle || line.stepped
      ? (line.data as RangedPoint[])
      : stops.flatMap((x) => {
          const point = pointAt(line, x);
          return point ? { ...point, x } : [];
        });
  const rows = data.datasets
    .filter(({ hidden }) => !hidden)
    .flatMap((line) => {
      const measure = `${axisName(scales[line.yAxisID ?? ''])}${line.showLine === false ? ' (dots)' : ''}`;
      return pointsOf(line).map(({ x, y, low, high }) => [
        line.label,
        measure,
        valueOn(scales.x, x),
        y,
        low,
        high,
      ]);
    });
  return { header: ['line', 'measure', axisName(scales.x), 'value', 'q1', 'q3'], rows };
}

/** The values that a drawing shows, in full, as a table to save. */
export function numbersOf(drawing: Drawing): Numbers {
  const parts = partsOf(drawing);
  const { labels = [], datasets } = parts.data;
  const { scales, plugins } = parts.options;
  switch (parts.type) {
    case 'line':
      return lineNumbers(parts, drawing.stops ?? []);
    case 'matrix':
      return {
        header: [axisName(scales.x), axisName(scales.y), plugins.cells?.key?.title ?? ''],
        rows: (datasets[0].data as Cell[]).map(({ x, y, value }) => [
          valueOn(scales.x, x),
          valueOn(scales.y, y),
          value,
        ]),
      };
    case 'boxplot': {
      const names = Object.keys(BOX_PARTS) as (keyof Box)[];
      const boxes = datasets[0].data as unknown as (Box | null)[];
      return {
        header: ['algorithm', ...names],
        rows: boxes.map((box, row) => [labels[row], ...names.map((name) => box?.[name])]),
      };
    }
    case 'bar':
      return {
        header: ['algorithm', 'measure', 'value', 'low', 'high'],
        rows: datasets.flatMap(({ label, data }) =>
          (data as RangedPoint[]).map(({ x, low, high }, row) => [labels[row], label, x, low, high]),
        ),
      };
  }
}
