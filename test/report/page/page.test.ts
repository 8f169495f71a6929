import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CLI, cli } from '../../support/cli.js';
import { systemProgram } from '../../support/system-program.js';

const executablePath = systemProgram(['chromium', 'chromium-browser', 'google-chrome'], 'the browser tests');
const ODD = "</script><b>x's $HOME";

describe.skipIf(!executablePath)('report.html in a browser', () => {
  let browser: Browser;
  let folder: string;

  function runInto(out, config, ...flags) {
    writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
    expect(
      cli(['run', 'config.json', '--out', out, '--workers', '1', ...flags], { cwd: folder }).status,
    ).toBe(0);
  }

  /** Fails the test if the page logs anything or asks for anything. */
  async function open(name, width = 1200) {
    const url = pathToFileURL(join(folder, name, 'report.html')).href;
    const page = await browser.newPage({ viewport: { width, height: 800 }, offline: true });
    const faults = [];
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => request.url() === url || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  /** For each canvas, its count of pixels that are neither grey nor clear. */
  const colouredPixels = (page) =>
    page.$$eval('canvas', (canvases) =>
      canvases.map((canvas) => {
        // Chromium warns when one canvas is read twice.
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
        let count = 0;
        for (let at = 0; at < data.length; at += 4) if (Math.abs(data[at] - data[at + 2]) > 60) count++;
        return count;
      }),
    );

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'countdown-gp-'));
    const puzzles = [
      { numbers: [3, 75, 2, 4, 1, 1], target: 888 },
      { numbers: [1, 3, 7, 10, 25, 50], target: 831 },
    ];
    runInto('rounds', {
      name: ODD,
      repeats: 3,
      budget: { evaluations: 3000 },
      problem: { type: 'countdown', puzzles },
      algorithms: [{ name: ODD }, { name: '../x', preset: 'textbook', sweep: { population: [20, 50] } }],
    });
    browser = await chromium.launch({ executablePath });
  });

  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true, force: true });
  });

  test('gives the verdict, the tables and every chart, with odd names as text', async () => {
    const page = await open('rounds');
    expect(await page.textContent('h1')).toBe(ODD);
    expect(await page.textContent('.verdict')).toContain(`${ODD} leads`);
    expect(await page.locator('b').count()).toBe(0);
    expect(await page.locator('#summary tbody tr').count()).toBe(4);
    expect(await page.locator('#comparisons tbody tr').count()).toBe(3);
    const config = readFileSync(join(folder, 'rounds/experiment.json'), 'utf8');
    expect(await page.textContent('#reproduce details pre')).toBe(config);
    const pixels = await colouredPixels(page);
    expect(pixels).toHaveLength(12);
    expect(Math.min(...pixels)).toBeGreaterThan(50);
  });

  test('the picker and the legends work from the keyboard', async () => {
    const page = await open('rounds');
    const solver = page.locator('.card').first();
    expect(await solver.textContent()).toMatch(/Exact solver.*Distance 0, 3 operations.*= 888/s);
    expect((await solver.locator('.leaf').allTextContents()).length).toBe(4);
    await page.focus('select');
    await page.keyboard.press('ArrowDown');
    expect(await solver.textContent()).toMatch(/Distance 1,.*= 83[02].*RPN/s);
    expect(await page.textContent('#instance-chart')).toContain('→ 831');

    const [before] = await colouredPixels(page);
    await page.locator('.legend button').first().focus();
    await page.keyboard.press('Enter');
    expect((await colouredPixels(page))[0]).toBeLessThan(before);
  });

  test.skipIf(process.platform === 'win32')(
    "a card's command repeats its run when pasted into a shell",
    async () => {
      const page = await open('rounds');
      const command = await page.locator('.card pre').first().textContent();
      const pasted = `${command.replace('countdown-gp', `"${process.execPath}" "${CLI}"`)} --json`;
      const replay = JSON.parse(execSync(pasted, { cwd: join(folder, 'rounds'), encoding: 'utf8' }));
      expect(replay).toMatchObject({ identical: true, run: { algorithm: ODD } });
      expect(await page.locator('.expression').nth(1).textContent()).toBe(replay.run.best.expression);
    },
  );

  test('fits a phone, and pointing at any chart is safe', async () => {
    const page = await open('rounds', 360);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const first = page.locator('canvas').first();
    const picture = () => first.evaluate((canvas) => canvas.toDataURL());
    const before = await picture();
    await first.hover();
    await expect.poll(async () => (await picture()) === before, { timeout: 30_000 }).toBe(false);
    for (const canvas of await page.locator('canvas').all()) await canvas.hover({ force: true });
  });

  test('a comparison of many puzzles says that it lists only some, and offers no replay', async () => {
    const problem = { type: 'countdown', puzzles: { deal: 205, size: 3 } };
    const config = { repeats: 1, budget: { evaluations: 50 }, problem };
    for (const name of ['a', 'b']) runInto(name, { ...config, algorithms: [{ name }] }, '--no-report');
    expect(cli('compare a b --out both', { cwd: folder }).status).toBe(0);
    const page = await open('both');
    expect(await page.locator('option').count()).toBe(200);
    expect(await page.textContent('#programs')).toContain('only the first 200 of 205 puzzles');
    expect(await page.textContent('main')).not.toContain('replay');
  });

  test('a hash experiment shows its winner and the heat map', async () => {
    runInto('hash', { repeats: 1, budget: { evaluations: 40 }, problem: { type: 'hash', bits: 16 } });
    const page = await open('hash');
    expect(await page.textContent('.verdict')).toContain('median bias');
    expect(await page.textContent('#best')).toContain('Avalanche');
    expect(await page.locator('.chart h3').last().textContent()).toContain('Avalanche');
    expect(Math.min(...(await colouredPixels(page)))).toBeGreaterThan(20);
  });
});
