import { expect, test } from 'vitest';
import { warmCli } from '../support/warm-cli.js';
import { button, goTo, runToEnd, statusIs, useLab } from './lab-page.js';

const cli = warmCli();
const openLab = useLab();

const MARKUP = '<img src=x onerror=console.log(1)>';

const FAULTS: [settings: Record<string, string>, field: string, words: RegExp][] = [
  [{ numbers: '' }, 'numbers', /Give the numbers/],
  [{ target: '9.5' }, 'target', /9\.5/],
  [{ operators: '+^' }, 'operators', /operators/],
  [{ evaluations: '-1' }, 'evaluations', /1/],
  [{ '1.population': 'many' }, '1.population', /whole number, such as 500, not "many"/],
  [{ '1.mutationRate': '20' }, '1.mutationRate', /^mutationRate must be a number from 0 to 1/],
  [{ '0.more': 'elites' }, '0.more', /^Each line takes KEY=VALUE/],
  [{ '0.more': 'elitse=2' }, '0.more', /elites/],
  [{ '2.more': 'mutation.module=./mine.js' }, '2.racer', /module/],
  [{ '0.search': MARKUP }, '0.search', /gp/],
  [{ problem: 'boolean', function: 'table', table: '011' }, 'table', /3/],
  [{ problem: 'data', data: 'own' }, 'data', /never holds/],
  [{ problem: 'data', column: 'speed' }, 'column', /speed/],
  [{ problem: 'data', ignore: 'time, mass' }, 'ignore', /mass/],
  [{ problem: 'data', test: '20' }, 'test', /below 1, such as 0.2 or 20%/],
  [{ problem: 'data', data: 'planets', fitEvaluations: '0' }, 'fitEvaluations', /at least 1/],
  [{ problem: 'data', test: 'some' }, 'test', /not "some"/],
  [{ problem: 'data', data: 'planets', test: '90%' }, 'test', /with 0 under “Share of test rows”\./],
  [{ problem: 'constructor', racers: '1e9', numbers: MARKUP }, 'numbers', /<img/],
  [{ numbers: '1 '.repeat(200_000) }, 'numbers', /up to 5,000 characters/],
];

test('each fault in an address is explained beside its field', async () => {
  const page = await openLab({ numbers: '1 2 x' });
  await statusIs(page, /cannot start/);
  expect((await cli('evolve 1 2 x --target 831')).stderr).toContain(
    (await page.locator('#numbers-fault').textContent()).trim(),
  );
  for (const [settings, field, words] of FAULTS) {
    await goTo(page, settings);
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

  const typed = { evaluations: '20.000', '0.population': '1 000', '0.mutationRate': '1e-2' };
  await goTo(page, { ...typed, '0.crossoverRate': '0,25', '1.crossoverRate': '20%' });
  await statusIs(page, /^Ready/);
  expect((await page.locator('.card pre').allTextContents()).join()).toMatch(
    /evaluations 20000 .*population=1000 .*crossoverRate=0.25 .*mutationRate=0.01 .*crossoverRate=0.2 /,
  );
  await goTo(page, { numbers: '' });
  expect(await page.locator('.card, canvas, .tile').count()).toBe(0);
});

test('names in pasted and dropped data stay text, and out of the address', async () => {
  const page = await openLab({
    problem: 'data',
    data: 'own',
    functions: '+,*',
    evaluations: '300',
    fitEvaluations: '300',
    pace: 'full',
  });
  const pasted = page.getByLabel('Or paste its rows');
  for (const [rows, field, words] of [
    ['x,y\n', 'data', /pasted-\w+\.csv/],
    ['x;y\n1;1,234\n2;2.345\n', 'decimal', /mark under “Decimal mark”\./],
    ['x,y,year\n1,2,2001\n2,3,2002\n3,5,2003\n4,9,2004\n', 'column', /under “Column to predict”\./],
    ['x,w,y\n1,2 kg,3\n2,3 kg,4\n', 'ignore', /out under “Columns to ignore”\./],
  ] as const) {
    await pasted.fill(rows);
    await page.locator(`#${field}-fault:visible`, { hasText: words }).waitFor({ timeout: 30_000 });
  }
  await page.getByLabel('Table', { exact: true }).selectOption('planets');
  await button(page, 'Data').click();
  expect(await pasted.inputValue()).toContain('2 kg');
  const rows = Array.from({ length: 12 }, (_, row) => `${row},${row % 5},${row * (row % 5)}`);
  const text = [`${MARKUP},__proto__,</script>${'long'.repeat(2000)}`, ...rows].join('\n');
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], '<b>secret.csv'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, text);
  await page.locator('.headline', { hasText: 'longlong' }).waitFor();
  await runToEnd(page);
  expect(await page.locator('.headline').textContent()).toMatch(/^A formula for <\/script>long.{0,120}$/);
  expect(await page.locator('[data-name=fit] h3').textContent()).toBe('Predicted against actual');
  expect(await page.locator('img, b').count()).toBe(0);
  expect(page.url()).not.toMatch(/secret|long/);
});
