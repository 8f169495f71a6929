import { max, range } from 'd3-array';
import type { Finding } from '../../../problems/problem.js';
import { formatValue } from '../drawing/text.js';
import { capitalised, type Figure } from '../figure.js';
import { BLUE_TO_RED, heatMap } from '../heat-map.js';

/** A finding's heat map, if it has one, coloured by how far each cell is from the ideal. */
export function findingCharts({ title, heatMap: map }: Finding): Figure[] {
  if (!map) return [];
  const { xLabel, yLabel, valueLabel, ideal, rows } = map;
  const points = rows.flatMap((row, y) => row.map((value, x) => ({ x, y, value })));
  const reach = max(points, ({ value }) => Math.abs(value - ideal)) || 1;
  const drawing = heatMap(
    { title, subtitle: `${capitalised(valueLabel)}. White is the ideal, ${formatValue(ideal)}.` },
    {
      columns: { title: capitalised(xLabel), labels: range(rows[0].length).map(String) },
      rows: { title: capitalised(yLabel), labels: range(rows.length).map(String) },
      cells: points.map(({ x, y, value }) => ({
        x,
        y,
        value,
        text: formatValue(value),
        level: 0.5 + (value - ideal) / (2 * reach),
      })),
      key: {
        title: capitalised(valueLabel),
        colours: BLUE_TO_RED,
        ticks: [ideal - reach, ideal, ideal + reach].map(formatValue),
      },
    },
  );
  return [{ ...drawing, points }];
}
