import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { colouredPixels, PHONE, savedBy } from '../support/browser.js';
import { button, runToEnd, standings, statusIs, useLab } from './lab-page.js';

const openLab = useLab();

const ENDLESS = { stop: 'budget', evaluations: '1000000000' };

test('it opens ready, runs from the keyboard, and gives up its formula and charts', async () => {
  const page = await openLab({ pace: 'full' }, { permissions: ['clipboard-read', 'clipboard-write'] });
  await statusIs(page, /^Ready/);
  await page.keyboard.press('Enter');
  await statusIs(page, /^Finished.*reached the proven optimum/);
  for (const count of await colouredPixels(page.locator('canvas'))) expect(count).toBeGreaterThan(200);
  const overflows = await page
    .locator('.tree')
    .evaluateAll((all) => all.map((tree) => tree.scrollWidth > tree.clientWidth));
  expect(overflows).toEqual([false, false, false, false]);

  await button(page, 'Copy the program').last().press('Enter');
  await page.getByText('Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    (await standings(page))[2].expression,
  );
  expect((await savedBy(button(page, 'Save picture').first())).name).toBe('fitness.png');
  const numbers = await savedBy(button(page, 'Save numbers').first());
  expect(readFileSync(numbers.path, 'utf8')).toContain('tree-gp median');
});

test('steps, pauses, stops and resets in any order leave the run as it is', async () => {
  const page = await openLab({ pace: 'full', stop: 'budget', evaluations: '2000' });
  const straight = await runToEnd(page);
  await button(page, 'Stop').click();
  await statusIs(page, /^Finished/);
  await page.getByLabel('Pace').selectOption('Slow');
  // In one turn of the event loop, so that each press meets a request that is still unanswered.
  await page.evaluate(() => {
    const buttons = [...document.querySelectorAll<HTMLElement>('.player button')];
    for (const name of 'Run Reset Step Stop Run Pause Reset Step Step Step'.split(' '))
      buttons.find(({ textContent }) => textContent === name).click();
  });
  await statusIs(page, /^Paused. Generation 2\.$/);
  await button(page, 'Run').click();
  await button(page, 'Pause').click();
  await statusIs(page, /^Paused/);
  await page.getByLabel('Pace').selectOption('Full speed');
  await button(page, 'Run').click();
  await statusIs(page, /^Finished/);
  expect(await standings(page)).toEqual(straight);
});

test('an edit ends a running race, and Enter starts the new one', async () => {
  const page = await openLab({ ...ENDLESS, pace: 'full' });
  await button(page, 'Run').click();
  await statusIs(page, /^Generation/);
  await page.getByLabel('Target').fill('500');
  await statusIs(page, /^Ready/);
  expect(await page.locator('.tile.target').textContent()).toBe('500');
  await page.keyboard.press('Enter');
  await statusIs(page, /^Generation/);
  await button(page, 'Stop').click();
  await statusIs(page, /^Stopped/);
});

test('Stop ends the worker in the middle of a long solve', async () => {
  const page = await openLab({ numbers: '2 3 5 7 11 13 17 19 23 29', target: '987654321' });
  await expect.poll(() => page.workers().length, { timeout: 60_000 }).toBe(1);
  const closed = page.workers()[0].waitForEvent('close');
  await statusIs(page, /solver is at work/);
  await button(page, 'Stop').click();
  expect(await page.locator('.status').textContent()).toMatch(/^Stopped/);
  await closed;
  await page.getByLabel('Numbers', { exact: true }).fill('2 3 5');
  await statusIs(page, /^Ready/);
});

test('on a dark phone the problem and Run are on the first screen, and a truth table is tapped', async () => {
  const page = await openLab({ pace: 'full', evaluations: '500' }, { ...PHONE, colorScheme: 'dark' });
  await statusIs(page, /^Ready/);
  for (const control of [page.getByLabel('Target'), button(page, 'Run')]) {
    const { y, height } = await control.boundingBox();
    expect(y + height).toBeLessThan(PHONE.viewport.height);
  }
  await button(page, 'Boolean').tap();
  await page.getByLabel('Function').selectOption('table');
  await button(page, 'One input fewer').tap();
  await button(page, 'Row 000').tap();
  expect(await page.getByLabel('Outputs, row by row').inputValue()).toBe('10010111');
  await runToEnd(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});
