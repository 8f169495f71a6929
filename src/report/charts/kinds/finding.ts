import { max, range } from 'd3-array';
import { capitalised } from '../../../format.js';
import type { Finding } from '../../../problems/problem.js';
import { categoryAxis } from '../axes.js';
import type { Figure } from '../drawing.js';
import { formatValue } from '../text.js';

// ColorBrewer's RdBu, which is colour-blind safe.
const BLUE_TO_RED = '#2166ac #4393c3 #92c5de #d1e5f0 #f7f7f7 #fddbc7 #f4a582 #d6604d #b2182b'.split(' ');

/** A finding's heat map, if it has one, coloured by how far each cell is from the ideal. */
export function findingChart({ title, heatMap }: Finding): Figure | [] {
  if (!heatMap) return [];
  const { xLabel, yLabel, valueLabel, ideal, rows } = heatMap;
  const points = rows.flatMap((row, y) => row.map((value, x) => ({ x, y, value })));
  const reach = max(points, ({ value }) => Math.abs(value - ideal)) || 1;
  const levelOf = (value: number): number => 0.5 + (value - ideal) / (2 * reach);
  const ticks = [ideal - reach, ideal, ideal + reach].map(formatValue);
  return {
    kind: 'cells',
    title,
    subtitle: `${valueLabel}. White is the ideal, ${formatValue(ideal)}.`,
    x: categoryAxis(capitalised(xLabel), range(rows[0].length).map(String)),
    y: categoryAxis(capitalised(yLabel), range(rows.length).map(String)),
    cells: points.map((point) => ({ ...point, text: formatValue(point.value), level: levelOf(point.value) })),
    key: { title: capitalised(valueLabel), colours: BLUE_TO_RED, ticks },
    points,
  };
}
