import type { Chart } from 'chart.js';
import { categoryAxis } from '../axes.js';
import type { Range, Row, RowChart } from '../drawing.js';
import { NARROW } from '../layout.js';
import { pale, type Theme } from '../style.js';
import { type Look, type Plot, write } from './plot.js';

function barsOf(rows: Row[], colours: string[]): object[] {
  // The first dataset is drawn on top.
  return [...(rows[0]?.measures.keys() ?? [])].reverse().map((measure) => ({
    data: rows.map(({ measures }) => measures[measure].value),
    backgroundColor: measure === 0 ? colours.map(pale) : colours,
    grouped: false,
  }));
}

function boxesOf(rows: Row[], colours: string[]): object[] {
  const data = rows.map(({ measures }) => {
    const [min, q1, median, q3, max] = measures.map(({ value }) => value);
    // The mean's dot marks the median, so that a box of no width can be seen.
    return median === null
      ? null
      : { min, q1, median, q3, max, whiskerMin: min, whiskerMax: max, mean: median };
  });
  const paint = { borderColor: colours, backgroundColor: colours.map(pale), meanBackgroundColor: colours };
  return [{ data, ...paint, borderWidth: 2, meanRadius: 3.5 }];
}

const CAP = 4;

/** A range across a bar. It is ink on paper, so that it shows on a dark bar too. */
function drawWhisker({ ctx: context, scales }: Chart, { low, high }: Range, y: number, theme: Theme): void {
  if (typeof low !== 'number' || typeof high !== 'number' || low > scales.x.max || high < scales.x.min)
    return;
  const ends = [Math.max(low, scales.x.min), Math.min(high, scales.x.max)];
  const [left, right] = ends.map((value) => scales.x.getPixelForValue(value));
  const caps = [left, right].filter((_, end) => ends[end] === [low, high][end]);
  for (const [colour, rim] of Object.entries({ [theme.paper]: 1.6, [theme.ink]: 0.7 })) {
    context.fillStyle = colour;
    context.fillRect(left, y - rim, right - left, 2 * rim);
    for (const x of caps) context.fillRect(x - rim, y - CAP - rim, 2 * rim, 2 * (CAP + rim));
  }
}

/** In a narrow plot, each row's name stands above it. */
export function rowPlot({ kind, x, y, rows }: RowChart, { width, theme }: Look): Plot {
  const isNarrow = width < NARROW;
  const colours = rows.map(({ colour }) => theme.suited(colour));
  const datasets = (kind === 'bars' ? barsOf : boxesOf)(rows, colours);
  const notes = rows.map(({ note }) => note);
  return {
    type: kind === 'bars' ? 'bar' : 'boxplot',
    datasets: datasets.map((one) => ({ ...one, maxBarThickness: isNarrow ? 14 : 25 })),
    axes: {
      x: { ...x },
      y: { ...y, display: !isNarrow },
      yNotes: { ...categoryAxis('', notes), position: 'right', isBare: true },
    },
    options: { indexAxis: 'y' },
    above(chart): void {
      const left = chart.chartArea.left + 3;
      const style = { color: theme.ink, size: 12, maxWidth: width - left - 3 };
      for (const [row, { label, measures }] of rows.entries()) {
        const middle = chart.scales.y.getPixelForValue(row);
        drawWhisker(chart, measures[0], middle, theme);
        if (isNarrow) write(chart, label, left, middle - 15, style);
      }
    },
  };
}
