import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { systemProgram } from './system-program.js';

export const CHROMIUM = systemProgram(['chromium', 'chromium-browser', 'google-chrome'], 'the browser tests');

// An emulated GPU costs more than the pages do.
const NO_GPU = ['--disable-gpu', '--disable-software-rasterizer'];

// For each page Chromium would load its address bar's popups, which are pages too, and start a spare process.
const UNUSED = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'SpareRendererForSitePerProcess',
];
// Our list replaces Playwright's, of which these keep the browser steady and off the network.
const UNWANTED = [
  'AimEnabled',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
];

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/** Starts Chromium for a suite. A page that it opens fails its test if it logs anything or asks for anything. */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({
      executablePath: CHROMIUM,
      args: [...NO_GPU, `--disable-features=${[...UNUSED, ...UNWANTED]}`],
    });
  });
  afterAll(() => browser?.close());
  const kept = new Map<string, { page: Page; faults: string[] }>();

  async function visit(file: string, options: BrowserContextOptions, fragment = '') {
    const url = pathToFileURL(file).href;
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, offline: true, ...options });
    page.setDefaultTimeout(100_000);
    const faults = [];
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => {
      const asked = request.url();
      if (!asked.startsWith(url) && !asked.startsWith('blob:')) faults.push(asked);
    });
    await page.goto(url + fragment);
    return { page, faults };
  }

  async function open(file: string, options: BrowserContextOptions = {}, fragment = '') {
    const { page, faults } = await visit(file, options, fragment);
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    return page;
  }

  /** One page of a file for the whole suite, as the last test left it. */
  async function shared(file: string, options: BrowserContextOptions = {}) {
    if (!kept.has(file)) kept.set(file, await visit(file, options));
    const { page, faults } = kept.get(file);
    onTestFinished(() => expect(faults.splice(0)).toEqual([]));
    return page;
  }

  return Object.assign(open, { shared });
}

/** For each canvas, its count of pixels that are neither grey nor clear. */
export function colouredPixels(canvases: Locator): Promise<number[]> {
  return canvases.evaluateAll((all) =>
    all.map((canvas) => {
      // Chromium warns when one canvas is read twice.
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) if (Math.abs(data[at] - data[at + 2]) > 60) count++;
      return count;
    }),
  );
}

/** Presses a button from the keyboard, and gives the file that it saves. */
export async function savedBy(button: Locator) {
  const [download] = await Promise.all([button.page().waitForEvent('download'), button.press('Enter')]);
  return { name: download.suggestedFilename(), path: await download.path() };
}
