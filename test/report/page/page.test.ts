import { execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { readOutcomes } from '../../../src/analysis/outcomes.js';
import { percent } from '../../../src/analysis/sentences.js';
import { summarize } from '../../../src/analysis/summarize.js';
import { makeFigures } from '../../../src/node/report/figures.js';
import { openSources, resultsOf, sideBySide } from '../../../src/node/report/side-by-side.js';
import { runExperiment } from '../../../src/node/runners/run-experiment.js';
import { booleanKind } from '../../../src/problems/boolean/kind.js';
import { countdownKind } from '../../../src/problems/countdown/kind.js';
import { solverCard } from '../../../src/report/page/cards.js';
import { chooseFigure } from '../../../src/report/plot.js';
import { CHROMIUM, colouredPixels, PHONE, savedBy, useBrowser } from '../../support/browser.js';
import { CLI } from '../../support/cli.js';

const ODD = "</script><b>x's $HOME";

describe.skipIf(!CHROMIUM)('report.html in a browser', () => {
  const openFile = useBrowser();
  let folder: string;
  const open = (name, options?) => openFile(join(folder, name, 'report.html'), options);
  // The tests that hide its lines or print it come last.
  const rounds = () =>
    openFile.shared(join(folder, 'rounds/report.html'), {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
  const chartNamed = (page, title) => page.locator('#charts .chart', { hasText: title }).first();

  const runInto = (out, config) =>
    runExperiment(config, { out: join(folder, out), workers: 1, report: false });
  const resultsIn = async (...names) =>
    resultsOf(
      await openSources(
        names.map((name) => join(folder, name)),
        () => {},
      ),
    );

  /** The page alone, since the PNG files take longer than all else. */
  async function writePage(name, results) {
    const out = join(folder, name);
    const { page } = await makeFigures(results, summarize(results, await readOutcomes(results)), out);
    mkdirSync(out, { recursive: true });
    writeFileSync(join(out, 'report.html'), page);
  }

  async function report(name, config) {
    await runInto(name, config);
    await writePage(name, await resultsIn(name));
  }

  const press = (button) => button.dispatchEvent('click');

  function pasted(command) {
    const line = `${command.replace('countdown-gp', `"${process.execPath}" "${CLI}"`)} --json`;
    return JSON.parse(execSync(line, { cwd: join(folder, 'rounds'), encoding: 'utf8' }));
  }

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'countdown-gp-'));
    const puzzles = [
      { numbers: [3, 75, 2, 4, 1, 1], target: 888 },
      { numbers: [1, 3, 7, 10, 25, 50], target: 831 },
    ];
    const sweep = { population: [20, 50], tournament: [2, 3] };
    await report('rounds', {
      name: ODD,
      repeats: 3,
      budget: { evaluations: 3000 },
      problem: { type: 'countdown', puzzles },
      algorithms: [{ name: ODD }, { name: '../x', preset: 'textbook', sweep }],
    });
  });

  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test('gives the verdict, the tables and every chart, with odd names as text', async () => {
    const page = await rounds();
    expect(await page.textContent('h1')).toBe(ODD);
    expect(await page.textContent('.verdict')).toContain(ODD);
    expect(await page.locator('b').count()).toBe(0);
    expect(await page.locator('#summary tbody tr').count()).toBe(7);
    expect(await page.textContent('#files')).toMatch(/summary\.csv.*runs\.csv/);
    const config = readFileSync(join(folder, 'rounds/experiment.json'), 'utf8');
    expect(await page.textContent('#reproduce details pre')).toBe(config);
    expect(await page.locator('#reproduce .command pre').count()).toBe(4);
    expect(await page.locator('.chart h3').first().textContent()).toBe('Sweep of ../x');
    const pixels = await colouredPixels(page.locator('canvas'));
    expect(pixels.length).toBeGreaterThanOrEqual(13);
    expect(Math.min(...pixels)).toBeGreaterThan(50);
    const cutOff = (box) => box.scrollWidth > box.clientWidth;
    for (const id of ['summary', 'comparisons'])
      expect(await page.locator(`#${id} .table`).evaluate(cutOff)).toBe(false);
  });

  test('the picker, its programs and its commands agree after Back, which loads the page anew', async () => {
    const page = await rounds();
    const shown = async () => [
      await page.inputValue('select'),
      await page.locator('.leaders .card').first().textContent(),
      await page.locator('.leaders pre').textContent(),
    ];
    const first = await shown();
    expect(first[1]).toMatch(/Exact solver.*Distance 0, 3 operations.*= 888/s);
    expect(await page.locator('.leaders h3').last().textContent()).toContain("GP's best");
    await page.press('select', 'ArrowDown');
    const second = await shown();
    expect(second).toEqual(
      [/_831$/, /Distance 1,.*= 83[02]/s, /_831\//].map((text) => expect.stringMatching(text)),
    );
    await page.goto('about:blank');
    await page.goBack();
    expect(await shown()).toEqual(second);

    await page.locator('#instances a', { hasText: '888' }).press('Enter');
    expect(await shown()).toEqual(first);
    await page.goBack();
    expect(await shown()).toEqual(second);
    await page.selectOption('select', { index: 0 });
  });

  test('the table by puzzle starts with the hardest, and any column sorts by its figures', async () => {
    const page = await rounds();
    expect(await page.locator('#instances tbody th').first().textContent()).toContain('→ 831');
    const heading = page.locator('#summary thead th', { hasText: 'ERT' }).last();
    const column = await heading.evaluate((cell) => cell.cellIndex + 1);
    const figures = async () =>
      (await page.locator(`#summary td:nth-child(${column})`).allTextContents())
        .map((text) => Number.parseFloat(text.replaceAll(',', '').replace('∞', 'Infinity')))
        .filter((figure) => !Number.isNaN(figure));
    const sorted = (await figures()).sort((a, b) => a - b);
    expect(new Set(sorted).size).toBeGreaterThan(2);
    await heading.locator('button').press('Enter');
    expect(await figures()).toEqual(sorted);
    await page.keyboard.press('Enter');
    expect([await figures(), await heading.getAttribute('aria-sort')]).toEqual([
      sorted.reverse(),
      'descending',
    ]);
  });

  test("pointer and keyboard read every shown line's value, as plot gives it", async () => {
    const page = await rounds();
    const chart = chartNamed(page, 'Convergence');
    const points = (await chooseFigure(await resultsIn('rounds'), {})).points;
    async function expectTrueReading() {
      const at = Number((await chart.locator('.readout caption').textContent()).replace(/\D/g, ''));
      const read = await chart.locator('.readout td').allTextContents();
      const medians = points.filter(({ evaluations }) => evaluations === at).map(({ median }) => median);
      expect(read.map(Number.parseFloat)).toEqual(medians);
      expect(read).toHaveLength(5);
      return at;
    }
    const { width } = await chart.locator('.frame').boundingBox();
    await chart.locator('.frame').hover({ position: { x: width * 0.9, y: 30 } });
    expect(await expectTrueReading()).toBeGreaterThan(1000);
    await page.mouse.move(0, 0);
    await chart.locator('.frame').press('End');
    expect(await expectTrueReading()).toBe(3000);
    await page.keyboard.press('ArrowLeft');
    expect(await expectTrueReading()).toBe(2738);

    const map = chartNamed(page, 'Sweep');
    for (const key of ['ArrowRight', 'ArrowDown']) await map.locator('.frame').press(key);
    expect(await map.locator('.readout').textContent()).toContain('population: 50; tournament: 3');
    expect(await chart.locator('.readout').textContent()).toBe('');
  });

  test.skipIf(process.platform === 'win32')(
    "a card's command is copied by keyboard, and repeats its run",
    async () => {
      const page = await rounds();
      const card = page.locator('.leaders .card').last();
      await card.locator('summary').press('Enter');
      expect(await card.locator('details').innerText()).toContain('in the results folder');
      for (const key of ['Tab', 'Enter']) await page.keyboard.press(key);
      await card.getByText('Copied').waitFor();
      const replay = pasted(await page.evaluate(() => navigator.clipboard.readText()));
      expect(replay).toMatchObject({ identical: true, run: { algorithm: ODD } });
      expect(await card.locator('.expression').textContent()).toBe(replay.run.best.expression);
    },
  );

  test('three presses leave two lines, on every puzzle, and the saved files hold those', async () => {
    const page = await rounds();
    const chart = page.locator('#instance .chart').first();
    await chart.getByRole('button', { name: 'Hide all' }).press('Enter');
    expect(await colouredPixels(chart.locator('canvas'))).toEqual([0]);
    for (const index of [0, 2]) await chart.locator('.entry').nth(index).press('Space');
    await page.press('select', 'ArrowDown');
    const names = await chart.locator('[aria-pressed=true]').allTextContents();
    expect(names).toEqual([ODD, '../x[population=20,tournament=3]']);

    const numbers = await savedBy(chart.getByRole('button', { name: 'Save numbers' }));
    const { data } = Papa.parse(readFileSync(numbers.path, 'utf8').trim(), {
      header: true,
      dynamicTyping: true,
    });
    const points = pasted(await chart.locator('pre').textContent());
    expect(data.map((row) => [row.line, row.Evaluations, row.value, row.q1, row.q3])).toEqual(
      points.map(Object.values),
    );

    const picture = await savedBy(chart.getByRole('button', { name: 'Save picture' }));
    const image = await loadImage(picture.path);
    const context = createCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    expect([picture.name, ...context.getImageData(0, 0, 1, 1).data]).toEqual([
      'convergence-puzzle-2.png',
      255,
      255,
      255,
      255,
    ]);
    const legend = context.getImageData(image.width - 300, 0, 300, 400).data;
    expect(legend.filter((level) => level < 100).length).toBeGreaterThan(1000);
  });

  test('a hidden algorithm leaves every kind of chart, and the command for a paper', async () => {
    const page = await rounds();
    const [success, applications] = ['Success: runs', 'beside the exact solver'].map((title) =>
      chartNamed(page, title),
    );
    const names = [ODD, '../x[population=20,tournament=3]'];
    expect(await success.locator('[aria-pressed=true]').allTextContents()).toEqual(names);
    const numbers = await savedBy(success.getByRole('button', { name: 'Save numbers' }));
    const { data } = Papa.parse(readFileSync(numbers.path, 'utf8').trim(), {
      header: true,
      dynamicTyping: true,
    });
    const { points } = await chooseFigure(await resultsIn('rounds'), { chart: 'success', algorithm: names });
    expect(data.filter((row) => row.measure === 'Reached').map((row) => [row.algorithm, row.value])).toEqual(
      points.map((row) => [row.algorithm, row.closestRate]),
    );

    await press(applications.locator('.entry', { hasText: 'bfs' }));
    const drawn = pasted(await applications.locator('pre').textContent()).map(({ algorithm }) => algorithm);
    expect([...new Set(drawn)]).toEqual([...names, 'exact solver (fast)']);
    expect(await applications.locator('figcaption').textContent()).toMatch(
      /6 runs per algorithm on 2 puzzles.*95% intervals/,
    );
    const files = (await page.locator('.chart pre').allTextContents()).map((command) =>
      command.split(' ').at(-1),
    );
    expect(new Set(files).size).toBe(files.length);
  });

  test('a legend and a table are few Tabs long, and a link skips each section', async () => {
    const page = await rounds();
    const focused = () => page.locator(':focus').textContent();
    await chartNamed(page, 'Convergence').locator('.frame').press('Tab');
    await page.keyboard.press('ArrowLeft');
    expect(await focused()).toBe('Hide all');
    await page.keyboard.press('Tab');
    expect(await focused()).toBe('Save picture');
    await page.locator('nav a', { hasText: 'Charts' }).press('Enter');
    for (const key of ['Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
    expect(await focused()).toBe('Skip to Best programs');
    for (const key of ['Tab', 'Tab', 'Tab', 'ArrowDown', 'Tab']) await page.keyboard.press(key);
    expect(await focused()).toBe('Skip to Comparisons');
  });

  test('a regression on a dark phone says what its figures are, and what is cut off, and is read by touch', async () => {
    await report('fit', {
      repeats: 2,
      budget: { evaluations: 200 },
      problem: { type: 'regression', data: 'nguyen-8', exact: { maxOperations: 2 } },
    });
    const page = await open('fit', { ...PHONE, colorScheme: 'dark' });
    expect(await page.textContent('#summary')).toMatch(
      /more columns.*success rate.*root mean squared error/s,
    );
    expect(await page.textContent('#programs')).toMatch(
      /badge, goes by training error.*with the operators \+/s,
    );
    expect(await page.textContent('header')).toContain('proven holds with the operators +');
    expect(await page.textContent('#data')).toMatch(/^(?!.*Lowest possible).*Counts as exact: \d/s);

    const name = page.locator('#summary tbody th').first();
    await page.locator('#summary .cut').evaluate((table) => table.scrollTo(5000, 0));
    await page.locator('#summary .table:not(.cut)').waitFor();
    expect((await name.boundingBox()).x).toBeGreaterThan(0);
    expect(await name.evaluate((cell) => getComputedStyle(cell).color)).toBe('rgb(227, 232, 238)');

    for (const title of ['Success: runs', 'at the end of a run', 'at each length', 'Convergence']) {
      const chart = chartNamed(page, title);
      await chart.locator('.frame').tap({ position: { x: 200, y: 20 }, force: true });
      expect(await chart.locator('.readout').textContent()).toMatch(/^(?!.*(NaN|undefined))./);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    }
    const chart = chartNamed(page, 'Convergence');
    const [box, entry] = await Promise.all(
      ['.readout', '.entry >> nth=1'].map((part) => chart.locator(part).boundingBox()),
    );
    const [x, y] = [entry.x + entry.width / 2, entry.y + entry.height / 2];
    expect([box.x < x, x < box.x + box.width, box.y < y, y < box.y + box.height]).not.toContain(false);
    await page.touchscreen.tap(x, y);
    await chart.locator('.readout:empty').waitFor({ state: 'attached' });
    expect(await page.locator('[aria-pressed=false]').count()).toBe(0);
  });

  test('prints each chart as one picture with its title and legend, within the page', async () => {
    const page = await rounds();
    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    await page.emulateMedia({ media: 'print' });
    await page.setViewportSize({ width: 680, height: 1000 });
    expect(await page.locator('.printed canvas:visible').count()).toBe(await page.locator('.chart').count());
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(680);
    const lines = await page.locator('#summary th button', { hasText: /^runs$/ }).evaluate((heading) => {
      const range = new Range();
      range.selectNodeContents(heading);
      return range.getClientRects().length;
    });
    expect(lines).toBe(1);
  });

  test('a comparison of many functions says that it lists only some, and offers no replay', async () => {
    const problem = { type: 'boolean', functions: { deal: 205, inputs: 3 }, exact: false };
    await runInto('many', {
      repeats: 1,
      budget: { evaluations: 5 },
      problem,
      algorithms: [{ name: 'a', preset: 'textbook', population: 5 }],
    });
    await writePage('compared', await resultsIn('many'));
    const page = await open('compared');
    expect(await page.locator('option').count()).toBe(200);
    expect(await page.textContent('#programs')).toContain('only the hardest 200 of 205 functions');
    expect(await page.textContent('main')).not.toMatch(/replay|plot \./);
  });

  test('a lone hash has its winner and heat map, no picker, and no chart twice', async () => {
    await report('hash', { repeats: 1, budget: { seconds: 0.05 }, problem: { type: 'hash', bits: 16 } });
    const page = await open('hash');
    expect(await page.textContent('header')).toContain('each of at most 0.05 s.');
    expect(await page.textContent('#best')).toContain('Avalanche');
    const titles = await page.locator('.chart h3').allTextContents();
    expect(titles.at(-1)).toContain('Avalanche');
    expect(new Set(titles).size).toBe(titles.length);
    expect(await page.locator('select, #instances').count()).toBe(0);
    expect(Math.min(...(await colouredPixels(page.locator('canvas'))))).toBeGreaterThan(20);
  });
});

test.each([
  [{ puzzles: { numbers: [2, 3], target: 6 } }, 'Proven best. '],
  [
    { puzzles: { numbers: [2, 3], target: 6 }, rules: { preset: '24', operators: '+*' } },
    'Proven best under changed rules (every number used, rational values, only + *). ',
  ],
  [
    { type: 'boolean', functions: { table: '0001' }, gates: ['and', 'not'] },
    'Proven best with the gates AND, NOT. ',
  ],
])('the proof of %j names what it depends on', async (problem, claim) => {
  const kind = problem.type ? booleanKind : countdownKind;
  const {
    settings,
    instances: [instance],
  } = await kind.expand(problem, {});
  const truth = { instance, ...kind.groundTruth(settings, instance) };
  expect(solverCard(truth, kind.presenter(settings)).facts[1]).toContain(claim);
});

test('a rate reads the same whether it is a quotient or a mean of rates', () => {
  expect([3 / 8, 0.375 - 1e-16].map(percent)).toEqual(['38', '38']);
});

test('the page of folders with different operators reads each program by its own', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'countdown-gp-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const paths = [];
  for (const operators of [['-'], ['+', '*']]) {
    const out = join(folder, String(paths.length));
    const problem = { type: 'regression', data: 'nguyen-1', operators, constants: 'none', exact: false };
    const config = { problem, repeats: 1, budget: { evaluations: 300 }, algorithms: [{ name: 'gp' }] };
    await runExperiment(config, { out, workers: 1, report: false });
    paths.push(out);
  }
  const { results, outcomes } = await sideBySide(await openSources(paths, () => {}));
  const { page } = await makeFigures(results, summarize(results, outcomes), folder);
  expect(page).toMatch(/"tree":\{"label":"[+*]","children":\[\{/);
});
