import { inflateSync } from 'node:zlib';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { Chart } from 'chart.js';
import { expect, test } from 'vitest';
import { renderCharts } from '../../../src/node/report/render.js';
import { fittedAxis, linearAxis } from '../../../src/report/charts/axes.js';
import { CHART_NAMES, figuresOf } from '../../../src/report/charts/catalogue.js';
import { findingChart } from '../../../src/report/charts/kinds/finding.js';
import { laidOut } from '../../../src/report/charts/layout.js';
import { lineChart } from '../../../src/report/charts/line-chart.js';
import { readStudy } from '../../../src/report/charts/study.js';
import { chooseFigure } from '../../../src/report/plot.js';
import { results, run, truth } from '../made-up.js';

const png = (drawing, asked?) => renderCharts([drawing].flat(), { format: 'png', dpi: 96, ...asked });

/** Where the picture has exactly this colour. */
async function placesOf(figure, colour, asked?) {
  const image = await loadImage(await png(figure, asked));
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  const pixels = Buffer.from(context.getImageData(0, 0, image.width, image.height).data);
  const wanted = Number.parseInt(colour.slice(1), 16);
  const places = [];
  for (let index = 0; index < pixels.length / 4; index++) {
    if (pixels.readUIntBE(index * 4, 3) === wanted)
      places.push({ x: index % image.width, y: Math.floor(index / image.width) });
  }
  return places;
}

const BLUE = '#0072b2';
const PALE_BLUE = '#a6cee4';
const puzzle = truth('p');
const sample = [[0, 10, 5, 60, 9, 3, 0.7, 0.2]];
const named = (name) =>
  results(
    [name],
    [puzzle],
    [
      run(name, puzzle, 0, [
        [1, 900],
        [30, 0],
      ]),
    ],
  );

test.each([
  [
    'one run',
    puzzle,
    [
      [1, 9],
      [5, 0],
    ],
    11,
  ],
  ['no success', puzzle, [[1, 9]], 11],
  ['no legal program', puzzle, [], 10],
  [
    'no known optimum',
    truth('p', null, { goal: { error: null, length: null }, solvers: [] }),
    [
      [1, 1e300],
      [5, -2],
    ],
    6,
  ],
])('with %s, every chart that applies is drawn, titled and labelled', async (_, instance, steps, count) => {
  const study = await readStudy(results(['a'], [instance], [run('a', instance, 0, steps, 100, sample)]));
  const figures = CHART_NAMES.flatMap((name) => figuresOf(name, study, []));
  expect(figures).toHaveLength(count);
  for (const figure of figures) {
    const y = figure.y ?? figure.panels[0].axis;
    for (const text of [figure.title, figure.subtitle, figure.x.title, y.title]) {
      expect(text).toMatch(/^(?!.*(NaN|undefined|null))./);
    }
    const svg = await renderCharts([figure], { format: 'svg' });
    expect(String(svg)).toMatch(/^(?!.*\b(nan|inf)\b).*<path/is);
  }
});

test('a falling error is drawn from the upper left to the lower right', async () => {
  const figure = await chooseFigure(named('a'), { chart: 'convergence' });
  const line = (await placesOf(figure, BLUE))
    .filter(({ x, y }) => x < 600 || y > 200)
    .sort((a, b) => a.x - b.x);
  expect(line[0].y).toBeLessThan(laidOut(figure).height / 3);
  expect(line.at(-1).y).toBeGreaterThan((laidOut(figure).height * 2) / 3);
});

test('a figure one column wide has its legend below, and gives the plot its width', async () => {
  const figure = await chooseFigure(named('a name that fills the legend'), { chart: 'ecdf', title: false });
  const small = laidOut(figure, { width: 336 });
  const plot = (await placesOf(figure, BLUE, { width: 336 }))
    .filter(({ y }) => y < small.height - 40)
    .map(({ x }) => x);
  expect(Math.max(...plot) - Math.min(...plot)).toBeGreaterThan(336 * 0.4);
  expect(small.zoom * 13 * 0.75, 'points of text').toBeGreaterThan(7);
  expect(String(await renderCharts([figure], { format: 'svg', width: 336 }))).toMatch(
    /viewBox="0 0 336 \d+" width="336"/,
  );
  expect(laidOut(figure, {})).toMatchObject({ height: 520, legend: 'right', zoom: 1 });
});

test('a PDF has the size asked for, no picture, no Type 3 font, and the same bytes each time', async () => {
  const figure = await chooseFigure(named('a'), { chart: 'convergence' });
  const [first, second] = await Promise.all(
    [1, 2].map(() => renderCharts([figure], { format: 'pdf', width: 336, height: 240 })),
  );
  const text = first.toString('latin1');
  expect(text).toMatch(/^%PDF.*\/MediaBox \[0 0 252 180\].*\/FontFile2/s);
  expect(text).not.toMatch(/\/Subtype \/(Image|Type3)/);
  expect(first.equals(second)).toBe(true);
});

test('a legend goes to the corner asked for, and a line stays within a range', async () => {
  const figure = await chooseFigure(named('a'), {
    chart: 'convergence',
    yMin: 1000,
    yMax: 5000,
  });
  const swatch = await placesOf(figure, BLUE, { legend: 'bottom-left' });
  expect(swatch.length).toBeGreaterThan(10);
  expect(swatch.every(({ x, y }) => x < 200 && y > 400)).toBe(true);
});

test('charts side by side each keep their own part of the picture', async () => {
  const figure = await chooseFigure(named('a'), { chart: 'ecdf' });
  const alone = await placesOf(figure, BLUE);
  const both = await placesOf([figure, figure], BLUE);
  expect(both.filter(({ x }) => x < laidOut(figure).width)).toEqual(alone);
  expect(both.length / alone.length).toBeCloseTo(2, 1);
});

test('a heat map puts a cell in its own column and row', async () => {
  const rows = [
    [0.5, 0.5, 0.5],
    [0.5, 0.5, 0.5],
    [1, 0.5, 0.5],
  ];
  const heatMap = { xLabel: 'x', yLabel: 'y', valueLabel: 'v', ideal: 0.5, rows };
  const figure = findingChart({ title: 't', sentences: [], heatMap });
  const red = (await placesOf(figure, '#b2182b')).filter(({ x }) => x < laidOut(figure).width - 110);
  expect(red.length).toBeGreaterThan(10_000);
  expect(red.every(({ x, y }) => x < laidOut(figure).width / 2.5 && y > laidOut(figure).height / 2)).toBe(
    true,
  );
});

test('names in other scripts are drawn as their own letters, not as empty boxes', async () => {
  const [first, second] = await Promise.all(
    ['遺伝', '進化'].map(async (name) => png(await chooseFigure(named(name), { chart: 'ecdf' }))),
  );
  expect(first.equals(second)).toBe(false);
});

test('a PDF embeds its fonts for other scripts as TrueType, since readers drop the text of any other kind', async () => {
  const pdf = await renderCharts([await chooseFigure(named('温度'), { chart: 'ecdf' })], { format: 'pdf' });
  const text = pdf.toString('latin1');
  const signatures = [...text.matchAll(/\/FontFile2 (\d+)/g)].map(([, object]) => {
    const start = text.indexOf('stream\n', text.indexOf(`\n${object} 0 obj`)) + 'stream\n'.length;
    return inflateSync(pdf.subarray(start)).toString('hex', 0, 4);
  });
  expect(text).toContain('Unifont');
  expect(signatures).toEqual(['00010000', '00010000', '00010000']);
});

test.each(['constructor', '__proto__'])('a row named %s has room for its name', async (name) => {
  const [bar] = await placesOf(await chooseFigure(named(name), { chart: 'success' }), PALE_BLUE);
  expect(bar.x).toBeGreaterThan(100);
});

test('a name is never markup in an SVG', async () => {
  const figure = await chooseFigure(named('</svg><script>x'), { chart: 'ecdf', title: '<b>' });
  const svg = String(await renderCharts([figure], { format: 'svg' }));
  expect(svg).toContain('<svg');
  expect(svg).not.toMatch(/<script|<b>/);
});

async function ticksOn(axis) {
  let drawn: string;
  const spy = {
    id: 'spy',
    afterDraw({ scales }) {
      drawn = scales.x.ticks.map(({ label }) => label).join(' ');
    },
  };
  Chart.register(spy);
  await png(lineChart({ title: '', subtitle: '' }, axis, []));
  Chart.unregister(spy);
  return drawn;
}

test.each([
  [[-1.2e-5, 9e-6], '-1.5e-5 -1e-5 -5e-6 0 5e-6 1e-5'],
  [[1e20, 2.5e20], '1e20 1.5e20 2e20 2.5e20'],
  [[0, 9.0521055e-17], '0 9.05e-17'],
  [[0, 3000], '0 500 1,000 1,500 2,000 2,500 3,000'],
])('a linear axis over %j has short, exact ticks', async (ends, ticks) => {
  expect(await ticksOn(linearAxis('x', ends))).toBe(ticks);
});

test('a logarithmic axis has ticks, however short its range', async () => {
  expect(await ticksOn(fittedAxis('x', [3, 4], 1, 0))).toBe('3 3.5 4');
});

test('on a logarithmic axis the shortest bar still shows', async () => {
  const tries = (name, errors) =>
    errors.map((error, repeat) => ({
      ...run(name, puzzle, repeat, [[1, error]]),
      evaluationsToOptimal: error === 0 ? 1 : null,
    }));
  const stored = results(['a', 'b'], [puzzle], [...tries('a', [0, 9]), ...tries('b', [0, 0])]);
  const figure = await chooseFigure(stored, { chart: 'success', xScale: 'log' });
  expect((await placesOf(figure, BLUE)).length).toBeGreaterThan(1000);
});
