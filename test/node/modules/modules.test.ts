import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { digestOf, sourcesOf } from '../../../src/node/modules/digest.js';
import { loadModule } from '../../../src/node/modules/modules.js';
import { CLI, cli, scratchFolder } from '../../support/cli.js';
import { storedRuns, writeIn } from '../../support/experiment.js';
import { warmCli } from '../../support/warm-cli.js';

const command = warmCli();

const FILES = {
  'main.mjs': `import a from './parts/a.mjs';\n// import './unused.mjs';\nexport * from "./bob's.mjs";\n`,
  'parts/a.mjs': `import '../main.mjs';\nexport default (await import("./b.cjs")).default;\n`,
  'parts/b.cjs': 'module.exports = require(`../data`);\n',
  'data.json': '[1]\n',
  "bob's.mjs": `import /* why not */ './my%20lib.mjs?v=2';\n`,
  'my lib.mjs': 'await import(`./ticked.mjs`);\n',
  'ticked.mjs': `import '#named'; import 'own/part'; import 'owner'; import '#fs'; await import('./optional.mjs').catch(() => {});\n`,
  'named.mjs': `await import(new URL('./by-url.mjs', import.meta.url));`,
  'by-url.mjs': `await import(new URL("by-href.mjs", import.meta.url).href);`,
  'by-href.mjs': '',
  'exported.mjs': '',
  'package.json':
    '{ "name": "own", "exports": { "./part": "./exported.mjs" }, "imports": { "#named": { "import": "./named.mjs" }, "#fs": "fs" } }',
  'unused.mjs': '',
};

function mainWith(change = (_name: string, text: string) => text) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'parts'));
  for (const [name, text] of Object.entries(FILES)) writeIn(folder, name, change(name, text));
  return join(folder, 'main.mjs');
}

const digestWith = (change?) => digestOf(sourcesOf(mainWith(change)));

describe("a module's digest", () => {
  it('changes with every file that it imports, and with no other', () => {
    const unwatched = Object.keys(FILES).filter(
      (edited) => digestWith((name, text) => (name === edited ? `${text} ` : text)) === digestWith(),
    );
    expect(unwatched).toEqual(['package.json', 'unused.mjs']);
  });

  it('leaves out the library, which our examples import from their own package', () => {
    const folder = scratchFolder();
    writeIn(folder, 'package.json', { name: 'countdown-gp', exports: './index.mjs' });
    writeIn(folder, 'index.mjs', '');
    expect(sourcesOf(writeIn(folder, 'main.mjs', `import 'countdown-gp';`)).size).toBe(1);
  });

  it('is the same as Windows saves the files', () => {
    expect(
      digestWith((name, text) => (name === 'package.json' ? text : `\ufeff${text.replaceAll('\n', '\r\n')}`)),
    ).toBe(digestWith());
  });

  it('is refused, by the name of the file, where imports cannot be read', async () => {
    const main = mainWith((name, text) => (name === 'ticked.mjs' ? 'f(' : text));
    await expect(loadModule(main)).rejects.toThrow(/imports of .*ticked.mjs cannot be read/);
  });
});

it.each([
  ['', 'it is a folder'],
  ['gone.mjs', 'no such file'],
  ['empty.mjs', 'has no default export'],
])('the module "%s" is refused: %s', async (name, cause) => {
  const folder = scratchFolder();
  writeIn(folder, 'empty.mjs', '');
  await expect(loadModule(join(folder, name))).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(cause),
  });
});

const RUN = ['run', 'config.json', '--out', 'out', '--no-report', '--workers', '1'];

function folderWith(prelude: string, name = 'tree') {
  const cwd = scratchFolder();
  const problem = `{ variables: ['x'], primitives: { add: (a, b) => a + b }, optimum: { error: 0, operations: 2 },
    score: (program) => Math.abs(program(1) - 3), instances: [{ name: globalThis.instanceName ?? 'a' }] }`;
  writeIn(cwd, 'problem.mjs', `${prelude}\nexport default ${problem};`);
  const config = { repeats: 1, budget: { evaluations: 50 }, algorithms: [{ name, population: 20 }] };
  writeIn(cwd, 'config.json', { ...config, problem: { module: './problem.mjs' } });
  return cwd;
}

describe('a module', () => {
  it('that declares its length is not said to have proven it', async () => {
    const cwd = folderWith('');
    const { stdout } = await command(RUN, { cwd });
    expect(stdout).toContain("Declared length: the module's own figure");
    expect(stdout).not.toMatch(/proven length|shortest/i);
    expect((await command([...RUN, '--json'], { cwd })).json().instances).toMatchObject([
      { declaredLength: 2 },
    ]);
  });

  it('that keeps a timer and prints holds up neither run nor replay, and leaves --json whole', () => {
    const cwd = folderWith(
      `setInterval(() => {}, 1000); process.stdout.write('raw'); console.log('log');`,
      '-x',
    );
    const run = cli([...RUN, '--json'], { cwd });
    expect([run.status, run.json().runs]).toEqual([0, 1]);
    expect(run.stderr).toContain('rawlog');
    const replay = cli('replay out -x/a/0', { cwd });
    expect(replay.status).toBe(0);
    expect(replay.stdout).toContain('The module gives error 0 with 2 operations as its optimum.');
    expect(replay.stdout).not.toContain('rawlog');
  });

  it.each([
    ['process.exit(0);', 'it called process.exit(0)'],
    ['await new Promise(() => {});', 'it awaits a promise that never settles'],
  ])('that starts with %s is named', (prelude, cause) => {
    const { status, stderr } = cli(RUN, { cwd: folderWith(prelude) });
    expect([status, stderr]).toEqual([2, expect.stringContaining(`problem.mjs: ${cause}`)]);
  });

  it.skipIf(process.platform === 'win32')('that prints to a closed pipe does not end the experiment', () => {
    const cwd = folderWith(`console.log('one'); console.log('two');`);
    spawnSync('sh', ['-c', '"$@" 2>&1 | head -n 1', 'sh', process.execPath, CLI, ...RUN], { cwd });
    expect(storedRuns(join(cwd, 'out'))).toHaveLength(1);
    expect(readdirSync(join(cwd, 'out'))).not.toContain('.lock');
  });

  it.runIf(process.platform === 'linux')('whose import has changed is not resumed under ulimit -v', () => {
    const cwd = folderWith(`import './part.mjs';`);
    const limited = ['-c', 'ulimit -v 8000000 && exec "$@"', 'sh', process.execPath, CLI, ...RUN];
    const outcomes = ['', ' '].map((text) => {
      writeIn(cwd, 'part.mjs', text);
      return spawnSync('sh', limited, { cwd, encoding: 'utf8' });
    });
    expect(outcomes).toMatchObject([
      { status: 0 },
      { status: 2, stderr: expect.stringContaining('has changed') },
    ]);
  });

  it('is imported anew, with its own imports, after an edit under a running program', () => {
    const cwd = folderWith(
      `import a from './a.mjs'; import b from './b.cjs'; import d from '#d'; import e from 'own';
      globalThis.instanceName = a + b + d + e;`,
    );
    writeIn(cwd, 'package.json', { name: 'own', exports: './e.mjs', imports: { '#d': './d.mjs' } });
    writeIn(cwd, 'b.cjs', `module.exports = require('./c.cjs');`);
    const program = `
      import { writeFileSync } from 'node:fs';
      import { runExperiment } from '${pathToFileURL(resolve('dist/index.js'))}';
      for (const digit of [1, 2]) {
        writeFileSync('a.mjs', 'export default "a' + digit + '";');
        writeFileSync('d.mjs', 'export default "d' + digit + '";');
        writeFileSync('e.mjs', 'export default "e' + digit + '";');
        writeFileSync('c.cjs', 'module.exports = "c' + digit + '";');
        await runExperiment('config.json', { out: 'out', overwrite: true, report: false, workers: 1 });
      }`;
    execFileSync(process.execPath, [writeIn(cwd, 'program.mjs', program)], { cwd });
    expect(storedRuns(join(cwd, 'out')).map(({ id }) => id)).toEqual(['tree/a2c2d2e2/0']);
  });
});
