import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadExperiment } from '../../src/node/config/load.js';
import { presenterOf } from '../../src/problems/kinds.js';
import { cli, scratchFolder } from '../support/cli.js';

const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)];

function blocks(page, language) {
  const fenced = [...readFileSync(page, 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms)];
  return fenced.filter((block) => block[1] === language).map((block) => block[2]);
}

/** A folder in which the package is installed. */
function project() {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(process.cwd(), join(cwd, 'node_modules/countdown-gp'), 'junction');
  return cwd;
}

function wordsOf(command) {
  return command
    .replace(/\s+#.*/, '')
    .match(/'[^']*'|\S+/g)
    .map((word) => word.replaceAll("'", ''));
}

test.each(['README.md', 'docs/search.md'])('the commands of %s work, in their order', (page) => {
  const { start } = JSON.parse(readFileSync('package.json', 'utf8')).scripts;
  const commands = blocks(page, 'sh')
    .flatMap((block) => block.split('\n'))
    .map((line) => line.replace('npm start', start.replace('node dist/cli.cjs', 'countdown-gp')))
    .flatMap((line) => line.match(/^(?:npx )?countdown-gp (.*)/)?.[1] ?? []);
  const cwd = project();
  cpSync('experiments', join(cwd, 'experiments'), { recursive: true });
  expect(commands.length).toBeGreaterThan(1);
  for (const command of commands)
    expect(cli(wordsOf(command), { cwd }), command).toMatchObject({ status: 0 });
});

const sessions = PAGES.flatMap((page) => blocks(page, 'console')).map((block) =>
  block.match(/^\$ (?:npx )?countdown-gp (.*?)\n(.*)/s).slice(1),
);

test.each(sessions)('%s prints what the manual shows', (command, output) => {
  expect(cli(wordsOf(command)).stdout).toBe(output);
});

test.each(['docs/library.md', 'docs/fit.md'].flatMap((page) => blocks(page, 'js')))(
  "the library's example %# prints what its comments say",
  (input) => {
    const options = { input, cwd: project(), encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module'], options);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    const promised = [...input.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]);
    expect(stdout.split('\n')).toEqual(expect.arrayContaining(promised));
  },
);

test('the guide to operators shows the shipped crossover, and its config runs', () => {
  const [[module], [config]] = ['js', 'yaml'].map((language) => blocks('docs/own-operator.md', language));
  expect(module).toBe(readFileSync('experiments/examples/same-size-crossover.js', 'utf8'));
  expect(module.split('\n').length).toBeLessThan(30);
  const cwd = project();
  writeFileSync(join(cwd, 'same-size-crossover.js'), module);
  writeFileSync(join(cwd, 'mine.yaml'), config);
  const summary = cli('run mine.yaml --set budget.evaluations=1000 --no-report --json', { cwd }).json();
  expect(summary.algorithms.map(({ runs }) => runs)).toEqual([100, 100, 100]);
});

test('the guide to searches shows the shipped MAP-Elites, and its config runs', () => {
  const [[module], [config]] = ['js', 'yaml'].map((language) => blocks('docs/own-search.md', language));
  expect(module).toBe(readFileSync('experiments/examples/map-elites.js', 'utf8'));
  const cwd = project();
  writeFileSync(join(cwd, 'map-elites.js'), module);
  writeFileSync(join(cwd, 'mine.yaml'), config);
  const summary = cli('run mine.yaml --set budget.evaluations=1000 --no-report --json', { cwd }).json();
  expect(summary.algorithms.map(({ runs }) => runs)).toEqual([100, 100]);
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const anchorsOf = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the manual's scaling config deals every size", async () => {
  const config = blocks('docs/puzzles.md', 'json').find((block) => block.startsWith('{ "problem"'));
  const { experiment, instances } = await loadExperiment(JSON.parse(config));
  const sizes = instances.map(presenterOf(experiment.problem).size.of);
  expect(sizes).toEqual([6, 12, 30].flatMap((size) => Array(20).fill(size)));
});
