import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { runToEnd, statusIs, useLab } from './lab-page.js';

const openLab = useLab();

const MARKUP = '<img src=x onerror=console.log(1)>';

const FAULTS: [settings: Record<string, string>, field: string, words: RegExp][] = [
  [{ numbers: '' }, 'numbers', /Give the numbers/],
  [{ target: '9.5' }, 'target', /9\.5/],
  [{ operators: '+^' }, 'operators', /operators/],
  [{ evaluations: '-1' }, 'evaluations', /1/],
  [{ '1.population': 'many' }, '1.population', /number/],
  [{ '0.more': 'elitse=2' }, '0.more', /elites/],
  [{ '2.more': 'mutation.module=./mine.js' }, '2.racer', /module/],
  [{ '0.search': MARKUP }, '0.search', /gp/],
  [{ problem: 'boolean', function: 'table', table: '011' }, 'table', /3/],
  [{ problem: 'data', data: 'own' }, 'data', /never holds/],
  [{ problem: 'data', column: 'speed' }, 'column', /speed/],
  [{ problem: 'data', ignore: 'time, mass' }, 'ignore', /mass/],
  [{ problem: 'data', test: '2' }, 'test', /1/],
  [{ problem: 'constructor', racers: '1e9', numbers: MARKUP }, 'numbers', /<img/],
  [{ numbers: '1 '.repeat(200_000) }, 'numbers', /up to 5,000 characters/],
];

test('each fault in an address is explained beside its field', async () => {
  const page = await openLab({ numbers: '1 2 x' });
  await statusIs(page, /cannot start/);
  expect(cli('evolve 1 2 x --target 831').stderr).toContain(
    (await page.locator('#numbers-fault').textContent()).trim(),
  );
  for (const [settings, field, words] of FAULTS) {
    await page.evaluate(
      (hash) =>
        new Promise((resolve) => {
          addEventListener('hashchange', resolve, { once: true });
          location.hash = hash;
        }).then(() => {}),
      String(new URLSearchParams(settings)),
    );
    await statusIs(page, /cannot start/);
    const shown = await page
      .locator('.fault:visible')
      .evaluateAll((all) => all.map(({ id, textContent }) => [id, textContent]));
    expect
      .soft(shown, await page.locator('.status').textContent())
      .toEqual([[`${field}-fault`, expect.stringMatching(words)]]);
  }
  expect(await page.locator('img').count()).toBe(0);
  await page.getByLabel('Numbers', { exact: true }).fill('1 2 3');
  await statusIs(page, /^Ready/);
  expect(await page.locator('.fault:visible').count()).toBe(0);
});

test('names in pasted and dropped data stay text, and out of the address', async () => {
  const page = await openLab({
    problem: 'data',
    data: 'own',
    functions: '+,*',
    evaluations: '300',
    pace: 'full',
  });
  await page.getByLabel('Or paste its rows').fill('x,y\n');
  await page.locator('#data-fault', { hasText: /pasted\.csv/ }).waitFor();
  const rows = Array.from({ length: 12 }, (_, row) => `${row},${row % 5},${row * (row % 5)}`);
  const text = [`${MARKUP},__proto__,</script>${'long'.repeat(2000)}`, ...rows].join('\n');
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], '<b>secret.csv'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, text);
  await runToEnd(page);
  expect(await page.locator('.headline').textContent()).toMatch(/^A formula for <\/script>long.{0,120}$/);
  expect(await page.locator('.fit h3').textContent()).toBe('Predicted against actual');
  expect(await page.locator('img, b').count()).toBe(0);
  expect(page.url()).not.toMatch(/secret|long/);
});
