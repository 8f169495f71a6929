import type { Chart, ChartDataset, LegendItem, Scale } from 'chart.js';
import { clipArea, unclipArea } from 'chart.js/helpers';
import { categoryAxis } from '../axes.js';
import { entriesIn, hasBands, type Line, type LineChart } from '../drawing.js';
import { COMPACT_LEGEND, SIDE_LEGEND, sideLegendWidth } from '../layout.js';
import { isKnownBySymbol } from '../line-chart.js';
import { faint, pale, SYMBOLS, type Theme } from '../style.js';
import type { Look, Plot } from './plot.js';

const MOST_LARGE_SYMBOLS = 10;

function datasetOf(line: Line, theme: Theme): ChartDataset<'line'> {
  const { dash, points, shape, symbol = 0 } = line;
  const colour = theme.suited(line.colour);
  const unjoined = { showLine: false, backgroundColor: pale(colour) };
  const shapes = {
    marked: { pointRadius: 4 },
    cumulative: { stepped: true },
    // Hollow and of different sizes, so that algorithms that found the same point all show.
    steps: {
      pointRadius: (points.length > MOST_LARGE_SYMBOLS ? 0.7 : 1) * (7 - 1.1 * symbol),
      pointBorderWidth: 2,
      backgroundColor: faint(colour),
      stepped: true,
      borderWidth: 1.8,
    },
    floor: { stepped: true, fill: 'start', backgroundColor: faint(colour), order: 2 },
    spots: { ...unjoined, pointRadius: 5 },
    dots: { ...unjoined, pointRadius: 2.6, pointBorderWidth: 0, order: 1 },
  };
  const stroke = { borderColor: colour, backgroundColor: colour, borderDash: dash };
  return { data: points, pointStyle: SYMBOLS[symbol], ...stroke, ...(shape && shapes[shape]) };
}

/** Shades the range from `low` to `high` behind a line. */
function shadeBand({ ctx: context, scales: { x } }: Chart, y: Scale, { points, shape }: Line): void {
  const edge = (value: number | null | undefined): number =>
    Math.min(Math.max(y.getPixelForValue(value ?? y.max), y.top), y.bottom);
  const isStepped = shape === 'cumulative';
  // A cumulative line has no band until it first rises, where all would share one block.
  const known = points
    .filter((point) => typeof point.low === 'number' && !(isStepped && point.y === 0))
    .flatMap((point, at, all) => (isStepped && at > 0 ? [{ ...all[at - 1], x: point.x }, point] : point));
  context.beginPath();
  for (const point of known) context.lineTo(x.getPixelForValue(point.x), edge(point.low));
  for (const point of known.reverse()) context.lineTo(x.getPixelForValue(point.x), edge(point.high));
  context.fill();
}

function shadeBands(chart: Chart, { panels }: LineChart, theme: Theme): void {
  clipArea(chart.ctx, chart.chartArea);
  chart.ctx.globalAlpha = 0.15;
  for (const [panel, { lines }] of panels.entries()) {
    for (const line of lines) {
      chart.ctx.fillStyle = theme.suited(line.colour);
      shadeBand(chart, chart.scales[`y${panel}`], line);
    }
  }
  unclipArea(chart.ctx);
}

function legendOf(drawing: LineChart, { legend: place, theme }: Look): object | undefined {
  if (place === 'none') return undefined;
  const entries = entriesIn(drawing) as Line[];
  const itemOf = (line: Line): LegendItem => ({
    text: line.label,
    fontColor: theme.ink,
    strokeStyle: line.colour,
    fillStyle: datasetOf(line, theme).backgroundColor as string,
    lineWidth: 2.2,
    pointStyle: isKnownBySymbol(line) ? SYMBOLS[line.symbol ?? 0] : 'line',
    lineDash: isKnownBySymbol(line) ? [] : line.dash,
  });
  const { swatchWidth, padding, fontSize } = place === 'right' ? SIDE_LEGEND : COMPACT_LEGEND;
  const labels = {
    generateLabels: (): LegendItem[] => entries.map(itemOf),
    usePointStyle: true,
    padding,
    font: { size: fontSize },
    // A symbol would be stretched to the width of a line's swatch.
    ...(entries.some(isKnownBySymbol)
      ? { pointStyleWidth: 13, boxHeight: 9 }
      : { pointStyleWidth: swatchWidth }),
  };
  if (place === 'top' || place === 'bottom') return { position: place, labels };
  const position = place === 'right' ? place : 'chartArea';
  return { position, labels, align: 'start', fullSize: false, maxWidth: 1.4 * sideLegendWidth(drawing) };
}

const INSET = 8;

/** Moves the legend into a corner of the plot, and draws it above the lines. */
function insetLegend({ legend: corner, theme }: Look): Pick<Plot, 'afterLayout' | 'above'> {
  return {
    afterLayout({ legend, chartArea: area }): void {
      const { width, columnSizes } = legend as unknown as {
        width: number;
        columnSizes: { height: number }[];
      };
      const height = columnSizes[0].height + INSET;
      const left = corner.endsWith('left') ? area.left + INSET : area.right - INSET - width;
      const top = corner.startsWith('top') ? area.top + INSET : area.bottom - INSET - height;
      Object.assign(legend ?? {}, { left, top, height, right: left + width, bottom: top + height });
    },
    above({ legend, ctx: context, chartArea }): void {
      if (!legend) return;
      context.fillStyle = `${theme.paper}b3`;
      context.fillRect(legend.left, legend.top, legend.width, legend.height);
      legend.draw(chartArea);
    },
  };
}

export function linePlot(drawing: LineChart, look: Look): Plot {
  const { x, panels, isCropped } = drawing;
  const blank = { ...categoryAxis('', []), isBare: true };
  // The panels' axes from the top down, with a blank strip between them.
  const stacked = panels.flatMap(({ axis }, index) => [
    [`y${index}`, { ...axis, stack: 'panels', stackWeight: 10, weight: -2 * index }],
    [`yGap${index}`, { ...blank, stack: 'panels', stackWeight: 1.2, weight: -2 * index - 1 }],
  ]);
  // A line along the border keeps its full width.
  const clip = isCropped ? 2 : false;
  return {
    type: 'line',
    datasets: panels.flatMap(({ lines }, panel) =>
      lines.map((line) => ({ ...datasetOf(line, look.theme), yAxisID: `y${panel}`, clip })),
    ),
    axes: { x, ...Object.fromEntries(stacked.slice(0, -1)) },
    // Parsing would not take a number for a category's index.
    options: { parsing: false },
    legend: legendOf(drawing, look),
    beneath: (chart) => hasBands(drawing) && shadeBands(chart, drawing, look.theme),
    ...(look.legend.includes('-') && insetLegend(look)),
  };
}
