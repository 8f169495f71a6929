import type { Chart, Scale } from 'chart.js';
import { color } from 'chart.js/helpers';
import type { Cell, HeatMap } from '../drawing.js';
import { LEAST_BARE_WIDTH, MOST_WRITTEN_ROWS } from '../layout.js';
import { INK } from '../style.js';
import { type Look, type Plot, write } from './plot.js';

const NO_VALUE = '#d9dce1';
const BEST_OUTLINE = '#d55e00';
/** Cells with more neighbours than this are too small for their text, which a tooltip still shows. */
const MOST_WRITTEN_COLUMNS = 10;
const KEY = { gap: 16, width: 14, digit: 7, clearance: 22, margin: 14 };

/** The pixels that one category of an axis takes, less a hairline. */
export function cellSize(scale: Scale): number {
  return (scale.isHorizontal() ? scale.width : scale.height) / scale.getLabels().length - 1;
}

/** How far right of the cells the key's title stands, clear of its longest tick. */
function titleOffsetOf({ ticks }: HeatMap['key']): number {
  const longest = Math.max(...ticks.map(({ length }) => length));
  return KEY.gap + KEY.width + longest * KEY.digit + KEY.clearance;
}

function drawKey(chart: Chart, key: HeatMap['key'], ink: string): void {
  const { title, colours, ticks } = key;
  const { ctx: context, chartArea: area } = chart;
  const left = area.right + KEY.gap;
  const step = area.height / colours.length;
  for (const [index, colour] of colours.entries()) {
    context.fillStyle = colour;
    context.fillRect(left, area.bottom - (index + 1) * step, KEY.width, step);
  }
  const spacing = area.height / (ticks.length - 1);
  for (const [index, tick] of ticks.entries())
    write(chart, tick, left + KEY.width + 5, area.bottom - index * spacing, { color: ink });
  const translation: [number, number] = [area.right + titleOffsetOf(key), area.top + area.height / 2];
  write(chart, title, 0, 0, { color: ink, translation, rotation: -Math.PI / 2, textAlign: 'center' });
}

function writeCell(chart: Chart, cell: Cell, ground: string): void {
  const { x, y } = chart.scales;
  const { r, g, b } = color(ground).rgb;
  const ink = 0.3 * r + 0.59 * g + 0.11 * b < 130 ? 'white' : INK;
  const style = { color: ink, textAlign: 'center', maxWidth: cellSize(x) - 4 } as const;
  write(chart, cell.text, x.getPixelForValue(cell.x), y.getPixelForValue(cell.y), style);
}

export function cellPlot({ x, y, cells, key }: HeatMap, { width, theme }: Look): Plot {
  const { colours } = key;
  const grounds = cells.map(({ level }) =>
    level === null ? NO_VALUE : colours[Math.min(Math.floor(level * colours.length), colours.length - 1)],
  );
  const isWritten = cells.every((cell) => cell.x < MOST_WRITTEN_COLUMNS && cell.y < MOST_WRITTEN_ROWS);
  // Cells that hold their values can do without the key.
  const hasKey = !isWritten || width >= LEAST_BARE_WIDTH;
  const bare = { isBare: true, ticks: { autoSkip: !isWritten } };
  const dataset = {
    data: cells,
    backgroundColor: grounds,
    borderColor: BEST_OUTLINE,
    borderWidth: cells.map(({ isBest }) => (isBest ? 3 : 0)),
    width: ({ chart }: { chart: Chart }) => cellSize(chart.scales.x),
    height: ({ chart }: { chart: Chart }) => cellSize(chart.scales.y),
  };
  return {
    type: 'matrix',
    datasets: [dataset],
    axes: { x: { ...x, ...bare, position: 'bottom' }, y: { ...y, ...bare, reverse: false } },
    options: {
      parsing: false,
      ...(hasKey && { layout: { padding: { right: titleOffsetOf(key) + KEY.margin } } }),
    },
    above(chart): void {
      if (isWritten) for (const [index, cell] of cells.entries()) writeCell(chart, cell, grounds[index]);
      if (hasKey) drawKey(chart, key, theme.ink);
    },
  };
}
