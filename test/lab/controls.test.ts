import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { colouredPixels, PHONE, savedBy } from '../support/browser.js';
import { button, goTo, runToEnd, standings, statusIs, statusOf, useLab } from './lab-page.js';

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
  const zooms = () =>
    page.locator('.tree').evaluateAll((all) => all.map(({ style }) => style.getPropertyValue('--zoom')));
  const roomy = await zooms();
  const squeeze = await page.addStyleTag({ content: '.tree { max-width: 90px }' });
  await expect.poll(zooms).toEqual(['0.65', '0.65', '0.65', '0.65']);
  await squeeze.evaluate((style) => style.remove());
  await expect.poll(zooms).toEqual(roomy);

  await button(page, 'Copy the program').last().press('Enter');
  await page.getByText('Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    (await standings(page))[2].expression,
  );
  expect((await savedBy(button(page, 'Save picture').first())).name).toBe('fitness.png');
  const saved = await savedBy(button(page, 'Save numbers').first());
  expect(readFileSync(saved.path, 'utf8')).toContain('tree-gp median');
  await button(page, 'Copy the link').press('Enter');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());

  await page.getByText('Change the rules').press('Tab');
  await expect.poll(() => page.locator(':focus').textContent()).toBe('Run');
  const search = page.getByLabel('Search').first();
  await search.pressSequentially('Ran');
  expect(await search.inputValue()).toBe('random');
  expect(await page.locator('.racer > legend').first().textContent()).toBe('tree-random');
  const numbers = page.getByLabel('Numbers', { exact: true });
  await numbers.fill('2 4 6 8 9 75');
  const rounds = [];
  for (const game of ['24', '4=10', 'countdown']) {
    await page.getByLabel('Game').selectOption(game);
    rounds.push(`${await numbers.inputValue()} to ${await page.getByLabel('Target').inputValue()}`);
  }
  expect(rounds).toEqual(['3 3 8 8 to 24', '1 1 5 8 to 10', '2 4 6 8 9 75 to 831']);
});

test('steps, pauses, stops and resets in any order leave the run as it is', async () => {
  const page = await openLab({ pace: 'full', stop: 'budget', evaluations: '2000' });
  const straight = await runToEnd(page);
  for (const late of ['Step', 'Run', 'Stop']) await button(page, late).press('Enter');
  expect(await statusOf(page)).toMatch(/^Finished/);
  expect(await standings(page)).toEqual(straight);
  await page.getByLabel('Pace').selectOption('Slow');
  // In one turn of the event loop, so that each press meets a request that is still unanswered.
  await page.evaluate(async () => {
    const buttons = [...document.querySelectorAll<HTMLElement>('.player button')];
    for (const name of 'Reset Run Reset Step Stop Run Pause Reset Step Step Step'.split(' ')) {
      buttons.find(({ textContent }) => textContent === name).click();
      await null;
    }
  });
  await statusIs(page, /^Paused. Generation 2\.$/);
  await button(page, 'Run').click();
  await button(page, 'Pause').click();
  await statusIs(page, /^Paused/);
  await page.getByLabel('Pace').selectOption('Full speed');
  await button(page, 'Run').click();
  await statusIs(page, /^Finished/);
  expect(await standings(page)).toEqual(straight);

  for (const [settings, words] of [
    [{ evaluations: '5' }, /No racer reached the proven optimum\. \S+ has the least distance\./],
    [{ numbers: '5', target: '5' }, /tree-gp, rpn-gp and tree-random reached the proven optimum in a tie/],
  ] as const) {
    await goTo(page, { ...settings, pace: 'full' });
    await runToEnd(page);
    expect(await statusOf(page)).toMatch(words);
  }
});

test('an edit ends a running race, Enter starts the new one, and Stop ends even a long solve', async () => {
  const page = await openLab({ ...ENDLESS, pace: 'full' });
  await button(page, 'Run').click();
  await statusIs(page, /^Generation/);
  await page.getByLabel('Target').fill('500');
  await statusIs(page, /^Ready/);
  expect(await page.locator('.tile.target').textContent()).toBe('500');
  await page.getByLabel('Target').dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  expect(await page.locator('.primary').textContent()).toBe('Run');
  await page.keyboard.press('Enter');
  await statusIs(page, /^Generation/);
  await button(page, 'Reset').click();
  await statusIs(page, /^Ready/);

  await expect.poll(() => page.workers().length).toBe(1);
  const closed = page.workers()[0].waitForEvent('close');
  await goTo(page, { numbers: '2 3 5 7 11 13 17 19 23 29', target: '987654321' });
  await statusIs(page, /solver is at work/);
  await button(page, 'Stop').click();
  expect(await statusOf(page)).toMatch(/^Stopped/);
  await closed;
  await page.getByLabel('Numbers', { exact: true }).fill('2 3 5');
  await statusIs(page, /^Ready/);
});

test('the focus outlasts the last racer, and the column of a link outlasts an earlier file', async () => {
  const page = await openLab({ racers: '7' });
  for (const name of ['Add a racer', 'Add a racer', /^Remove/]) {
    await page.getByRole('button', { name }).last().press('Enter');
    expect(await page.evaluate(() => document.activeElement.id)).toBe('add');
  }
  expect(await page.locator('.racer').count()).toBe(7);

  const columnWith = async (name: string) => {
    await page.setInputFiles('#file', { name, mimeType: 'text/csv', buffer: Buffer.from('x,y\n') });
    await page.locator('#data', { hasText: name }).waitFor();
    return page.getByLabel('Column to predict').inputValue();
  };
  for (const name of ['first.csv', 'second.csv']) {
    await goTo(page, { problem: 'data', data: 'own', column: 'x', seed: name });
    expect(await columnWith(name)).toBe('x');
  }
  expect(await columnWith('third.csv')).toBe('');
});

test('a large tree that was unfolded stays so when a small one takes its place', async () => {
  const problem = { problem: 'boolean', function: 'even-parity-5', racers: '1', '0.preset': 'textbook' };
  const page = await openLab({ ...problem, ...ENDLESS });
  const card = page.locator('.card').last();
  let generation = 0;
  const stepUntil = async (isWanted: (operations: number) => boolean) => {
    do {
      await button(page, 'Step').dispatchEvent('click');
      await statusIs(page, new RegExp(`Generation ${generation++}\\.`));
    } while (!isWanted(Number(/(\d+) operation/.exec(await card.textContent())[1])));
  };
  await stepUntil((operations) => operations >= 20);
  await card.getByText('The tree, of').press('Enter');
  await card.locator('details[open] .tree').waitFor();
  await stepUntil((operations) => operations < 20);
  expect(await card.locator('details[open]:focus-within .tree').count()).toBe(1);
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
  await page.locator('.card').last().scrollIntoViewIfNeeded();
  expect((await button(page, 'Stop').boundingBox()).y).toBeGreaterThan(0);
});
