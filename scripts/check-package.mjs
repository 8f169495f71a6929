// Installs the packed package in an empty folder, and uses it there as a command and as a typed library.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const PUBLISHED = /^(dist\/|experiments\/config\.schema\.json$|package\.json$|README\.md$|LICENSE$)/;
const STRICT = '--strict --exactOptionalPropertyTypes --noUncheckedIndexedAccess --module nodenext';

const folder = mkdtempSync(join(tmpdir(), 'countdown-gp café '));

function run(program, args, cwd = folder) {
  return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function install() {
  const [{ filename, files }] = JSON.parse(run('npm', ['pack', '--json', '--pack-destination', folder], '.'));
  assert.deepEqual(
    files.filter(({ path }) => !PUBLISHED.test(path)),
    [],
  );
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  // With no install script allowed, nothing can call a compiler.
  run('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', `./${filename}`]);
}

function useCommand() {
  const command = join(folder, 'node_modules', '.bin', 'countdown-gp');
  const { file } = JSON.parse(run(command, ['init', '--json']));
  const summary = JSON.parse(run(command, ['run', file, '--out', 'out', '--workers', '2', '--json']));
  assert.ok(summary.algorithms.every(({ closestRate }) => closestRate > 0));
  for (const name of ['runs.jsonl', 'summary.csv', 'charts/convergence.png', 'report.html']) {
    assert.ok(statSync(join(folder, 'out', name)).size > 1000, `${name} is all but empty.`);
  }
}

function useLibrary() {
  copyFileSync('test/fixtures/library-user.ts', join(folder, 'user.ts'));
  const compiler = resolve('node_modules/.bin/tsc');
  execFileSync(compiler, [...STRICT.split(' '), 'user.ts'], { cwd: folder, stdio: 'inherit' });
  assert.deepEqual(JSON.parse(run(process.execPath, ['user.js'])), { operations: 3, error: 0, runs: 6 });
}

try {
  install();
  useCommand();
  useLibrary();
  console.log('The package installs, and works as a command and as a library.');
} finally {
  rmSync(folder, { recursive: true, force: true });
}
