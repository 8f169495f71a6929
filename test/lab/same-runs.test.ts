import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, constants, copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { savedBy } from '../support/browser.js';
import { CLI, scratchFolder } from '../support/cli.js';
import { systemProgram } from '../support/system-program.js';
import { warmCli } from '../support/warm-cli.js';
import { button, goTo, runToEnd, standings, statusIs, useLab } from './lab-page.js';

const cli = warmCli();
const openLab = useLab();
const FIREFOX = systemProgram(['firefox-esr', 'firefox'], 'the test in Firefox');

const RACES = {
  'a puzzle with changed rules and options': {
    numbers: '2 3 7 8 25',
    target: '431',
    rules: 'use-all',
    operators: '-*+',
    values: 'integer',
    maxParentheses: '2',
    seed: "Ada's seed",
    stop: 'budget',
    '0.search': 'anneal',
    '1.preset': 'standard',
    '1.population': '40',
    '1.tournament': '3',
    '1.more': 'elites=2\nislands.count=2',
  },
  'a truth table with chosen gates': {
    problem: 'boolean',
    function: 'table',
    table: '01101011',
    gates: 'and,or,not',
    stop: 'budget',
    '0.population': '50',
    '1.selection': 'lexicase',
  },
  // Logarithms and exponentials are where a browser's own mathematics would part from Node's.
  'a table of data': {
    problem: 'data',
    test: '0.3',
    functions: '+,*,cos,exp,log',
    evaluations: '500',
    fitEvaluations: '300',
    stop: 'budget',
    '0.population': '40',
    '1.population': '40',
  },
};

const standingOf = ({ best, generations, evaluations }) => ({
  expression: best.expression,
  generations,
  evaluations,
});

/** What one of the page's commands prints, as JSON. */
function outputOf(command: string, cwd: string) {
  const script = `${command.replace('countdown-gp', '"$0" "$1"')} --json`;
  const { stdout, stderr } = spawnSync('sh', ['-c', script, process.execPath, CLI], {
    cwd,
    encoding: 'utf8',
  });
  expect(stdout, stderr).not.toBe('');
  return stdout.trim();
}

const lastRunOf = (command: string, cwd: string) =>
  standingOf(JSON.parse(outputOf(command, cwd).split('\n').at(-1)));

const linkTo = (race: object) => ({ pace: 'full', racers: '2', evaluations: '700', ...race });

test('the config and the command make the runs of the page, in a folder that holds earlier ones', async () => {
  const page = await openLab({ numbers: '' });
  const cwd = scratchFolder();
  for (const [kind, race] of Object.entries(RACES)) {
    await goTo(page, linkTo(race));
    const shown = await runToEnd(page);
    for (const control of await page.getByRole('button', { name: /^Download/ }).all()) {
      const { name, path } = await savedBy(control);
      copyFileSync(path, join(cwd, name), constants.COPYFILE_EXCL);
    }
    const config = (await page.locator('.export pre').first().textContent()).split(' ').at(-1);
    expect(await cli(`run ${config} --no-report --workers 1`, { cwd })).toMatchObject({ status: 0 });
    const stored = readFileSync(join(cwd, 'results', config.replace('.json', ''), 'runs.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const names = await page.locator('.racer > legend').allTextContents();
    const runs = names.map((name) => standingOf(stored.find(({ algorithm }) => algorithm === name)));
    expect(runs, kind).toEqual(shown);
    expect(lastRunOf(await page.locator('.card pre').last().textContent(), cwd), kind).toEqual(shown[1]);
  }
});

test("a link repeats a race that was set up by hand, and a card's command a stopped run", async () => {
  const page = await openLab({ pace: 'full', evaluations: '600' });
  await button(page, 'Deal a puzzle').click();
  await page.waitForURL(/numbers=/);
  await button(page, 'Remove tree-gp').click();
  await button(page, 'Add a racer').click();
  await page.getByLabel('Seed').fill('a & b');
  const shown = await runToEnd(page);
  const link = page.url();
  await page.goto('about:blank');
  await page.goto(link);
  expect(await page.locator('.racer > legend').allTextContents()).toEqual([
    'rpn-gp',
    'tree-random',
    'tree-gp-standard',
  ]);
  expect(await runToEnd(page)).toEqual(shown);

  await goTo(page, { racers: '1', stop: 'budget' });
  for (const name of ['Step', 'Step']) await button(page, name).click();
  await statusIs(page, /Generation 1/);
  await button(page, 'Stop').click();
  const command = await page.locator('.card pre').textContent();
  expect([lastRunOf(command, scratchFolder())]).toEqual(await standings(page));
});

test('a table gets the front and the recommendation of fit, whichever row is picked', async () => {
  const settings = { problem: 'data', data: 'own', racers: '1', evaluations: '50', fitEvaluations: '3000' };
  const page = await openLab(linkTo({ ...settings, column: 'Periode' }), {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const cwd = scratchFolder();
  const file = join(cwd, 'pendulum.csv');
  copyFileSync('test/fixtures/regression/pendulum.csv', file);
  await statusIs(page, /cannot start/);
  await page.getByLabel('Choose a CSV file').setInputFiles(file);
  await statusIs(page, /^Ready/);
  appendFileSync(file, '\n');
  await button(page, 'Reset').click();
  await runToEnd(page);
  const picked = () => page.locator('.picked :is(h2, pre)').allTextContents();
  const fit = JSON.parse(
    outputOf(`${await page.locator('.formulas details pre').textContent()} --workers 1`, cwd),
  );
  const { text, latex, python, javascript } = fit.formula;
  expect(text).toMatch(/^"Periode \(s\)" = 2\.0[01]\d* \* sqrt\("Länge \(m\)"\)$/);
  expect(await picked()).toEqual(['The formula to use', text, latex, python, javascript]);
  const front = await page.locator('#front option').evaluateAll((all) => all.map(({ value }) => value));
  expect(front).toEqual(fit.front.map(({ rpn }) => rpn));

  const curve = async () => readFileSync((await savedBy(button(page, 'Save numbers').first())).path, 'utf8');
  const recommended = await curve();
  await page.locator('#front').selectOption(front.at(-1));
  expect(await curve()).not.toBe(recommended);
  expect((await picked())[0]).toBe('Not the recommended formula');
  await button(page, 'Copy as Text').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain(fit.front.at(-1).expression);
  await page.getByLabel('Seed').fill('2');
  await statusIs(page, /^Ready/);
  expect((await picked())[0]).toBe('Not the recommended formula');

  await page.getByLabel('Column to predict').fill('');
  await page
    .getByLabel('Or paste its rows')
    .fill(['x,y', ...[5, 2, 8, 3, 7, 4, 9, 1, 6, 5, 3, 7].map((y, x) => `${x},${y}`)].join('\n'));
  await runToEnd(page);
  expect(await page.locator('.picked').textContent()).toMatch(/^No formula to useNo relation was found/);
});

/** Playwright drives only its own build of Firefox, so this script presses Run and prints the cards. */
const DRIVER = `<script>
const cards = () => [...document.querySelectorAll('.card')].map((card) => card.textContent);
const status = document.querySelector('.status');
new MutationObserver(() => {
  if (/^Finished|cannot/.test(status.textContent)) dump('cards ' + JSON.stringify(cards()) + '\\n');
}).observe(status, { characterData: true, childList: true, subtree: true });
document.querySelector('.primary').click();
</script>`;

/** The first lets the script print. The rest spare a new profile its spare processes and its welcome. */
const PREFERENCES = {
  'browser.dom.window.dump.enabled': true,
  'browser.aboutwelcome.enabled': false,
  'browser.newtab.preload': false,
  'browser.newtabpage.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.startup.homepage_override.mstone': '"ignore"',
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.ipc.processPrelaunch.enabled': false,
  'extensions.webextensions.remote': false,
  'fission.autostart': false,
  'layout.frame_rate': 2,
  'network.process.enabled': false,
};

test.skipIf(!FIREFOX)('a link gives the same runs in Firefox', async () => {
  const settings = linkTo({ evaluations: '2000', '0.search': 'anneal' });
  const profile = scratchFolder();
  const file = join(profile, 'driven.html');
  writeFileSync(file, readFileSync(openLab.file, 'utf8') + DRIVER);
  const preferences = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});`);
  writeFileSync(join(profile, 'user.js'), preferences.join('\n'));
  const link = `${pathToFileURL(file)}#${new URLSearchParams(settings)}`;
  const firefox = spawn(FIREFOX, ['--headless', '--offline', '--no-remote', '--profile', profile, link], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(firefox, 'exit');
  onTestFinished(async () => {
    firefox.kill();
    await exited;
  });
  let cards: string[];
  for await (const line of createInterface(firefox.stdout)) {
    if (!line.startsWith('cards ')) continue;
    cards = JSON.parse(line.slice('cards '.length));
    break;
  }
  firefox.kill();
  const page = await openLab(settings);
  await runToEnd(page);
  expect(cards).toEqual(await page.locator('.card').allTextContents());
});
