import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

/** Writes the lab for a suite, and gives the function that opens it with these settings in its address. */
export function useLab() {
  const open = useBrowser();
  const folder = mkdtempSync(join(tmpdir(), 'countdown-gp-'));
  const file = join(folder, 'lab.html');
  beforeAll(async () => expect((await command(['lab', '--out', file, '--json'])).json()).toEqual({ file }));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const openLab = (settings: Record<string, string> = {}, options: BrowserContextOptions = {}) =>
    open(file, options, `#${new URLSearchParams(settings)}`);
  return Object.assign(openLab, { file });
}

/** Follows a link to the page that is open, which costs less than a load. */
export async function goTo(page: Page, settings: Record<string, string>) {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener('hashchange', resolve, { once: true });
        location.hash = hash;
      }).then(() => {}),
    String(new URLSearchParams(settings)),
  );
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

export const statusOf = (page: Page) => page.locator('.status').textContent();

export const statusIs = (page: Page, hasText: RegExp) => page.locator('.status', { hasText }).waitFor();

/** Each racer's program, generation and count of evaluations. */
export async function standings(page: Page) {
  const cards = await page.locator('.card:not(:first-child)').evaluateAll((all) =>
    all.map((card) => ({
      expression: card.querySelector('.expression')?.textContent,
      spent: card.querySelectorAll('.fact')[1].textContent,
    })),
  );
  return cards.map(({ expression, spent }) => {
    const [generations, evaluations] = spent.replaceAll(',', '').match(/\d+/g).map(Number);
    return { expression, generations, evaluations };
  });
}

export async function runToEnd(page: Page) {
  await statusIs(page, /^Ready/);
  await button(page, 'Run').click();
  await statusIs(page, /^Finished/);
  return standings(page);
}
