import { join } from 'node:path';
import { formatCount, plural } from '../../format.js';
import type { Census, SetResult } from '../../problems/countdown/census/census.js';
import { linearAxis, shareAxis } from '../../report/charts/axes.js';
import type { Line } from '../../report/charts/drawing.js';
import { lineChart } from '../../report/charts/line-chart.js';
import { lineStyle } from '../../report/charts/style.js';
import { csvOfRecords } from '../../report/tables/csv.js';
import { renderCharts } from '../report/render.js';
import { saveFile } from '../user-files.js';

function solvabilityChart({ byTarget, sets, size, solvable, puzzles, rules }: Census): Promise<Buffer> {
  const points = byTarget.map((row) => ({ x: row.target, y: row.solvable / sets }));
  const heading = {
    title: `Solvability by target: ${rules.preset}`,
    subtitle:
      `All ${plural(sets, 'set')} of ${plural(size, 'number')}. ` +
      `${formatCount(solvable)} of ${plural(puzzles, 'puzzle')} are solvable.`,
  };
  const shape = points.length > 100 ? 'dots' : 'spots';
  const line: Line = { label: 'Solvable', ...lineStyle(0), shape, points };
  const targets = points.map(({ x }) => x);
  const drawing = lineChart(heading, linearAxis('Target', targets), [
    { axis: shareAxis('Sets that reach the target'), lines: [line] },
  ]);
  return renderCharts([drawing], { format: 'png', legend: 'none' });
}

/** Writes the tables and the chart, and returns their names. */
export async function writeCensus(folder: string, census: Census, sets: SetResult[]): Promise<string[]> {
  const bySet = sets.map((set) => ({ ...set, numbers: set.numbers.join(' ') }));
  const counted = census.equations === undefined ? [] : (['equations', 'levels'] as const);
  const files = {
    'by-target.csv': csvOfRecords(census.byTarget, ['target', 'solvable']),
    'by-set.csv': csvOfRecords(bySet, ['numbers', 'solvable', ...counted]),
    ...(census.byLargeTiles && {
      'by-large-tiles.csv': csvOfRecords(census.byLargeTiles, ['large', 'sets', 'puzzles', 'solvable']),
    }),
    'by-target.png': await solvabilityChart(census),
  };
  for (const [name, content] of Object.entries(files)) await saveFile(join(folder, name), content);
  return Object.keys(files);
}
