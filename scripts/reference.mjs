// Reruns the shipped experiments, or those named, and keeps their summaries and main charts in results/reference.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

const CHARTS = {
  quickstart: ['convergence', 'ecdf'],
  best: ['ecdf'],
  'no-backpropagation': ['ecdf'],
  shortest: ['ecdf-optimal'],
  representations: ['ecdf'],
  ablation: ['success'],
  'selection-pressure': ['sweep'],
  'mutation-crossover': ['sweep'],
  crossovers: ['ecdf'],
  scaling: ['scaling'],
  regression: ['convergence'],
  nguyen: ['ecdf'],
  'regression-front': ['front'],
  'boolean-best': ['ecdf'],
  'boolean-parity-6': ['convergence'],
  'boolean-multiplexer-20': ['convergence'],
  'boolean-shortest': ['ecdf-optimal', 'front'],
  'boolean-benchmarks': ['success'],
  'boolean-dealt': ['ecdf'],
  'boolean-bloat': ['success'],
  'hash-16': ['convergence', 'finding'],
  'hash-16-seven': ['convergence'],
};

// The search at seven steps has eight runs of over three minutes each, so it runs only when named.
const usual = Object.keys(CHARTS).filter((name) => name !== 'hash-16-seven');

for (const name of process.argv.length > 2 ? process.argv.slice(2) : usual) {
  if (!Object.hasOwn(CHARTS, name)) {
    console.error(`There is no experiment "${name}". Choose from: ${Object.keys(CHARTS).join(', ')}.`);
    process.exit(2);
  }
  const [full, kept] = [`.cache/reference/${name}`, `results/reference/${name}`];
  const started = Date.now();
  const config = [`experiments/${name}.json`, `experiments/examples/${name}.json`].find(existsSync);
  const run = ['dist/cli.cjs', 'run', config, '--out', full, '--overwrite'];
  execFileSync(process.execPath, run, { stdio: 'inherit' });
  console.log(`${name} took ${Math.round((Date.now() - started) / 1000)} s.\n`);

  rmSync(kept, { recursive: true, force: true });
  mkdirSync(kept, { recursive: true });
  // The rows for single puzzles would take megabytes.
  const { instances: _, ...summary } = JSON.parse(readFileSync(`${full}/summary.json`, 'utf8'));
  writeFileSync(`${kept}/summary.json`, `${JSON.stringify(summary, null, 2)}\n`);
  for (const chart of CHARTS[name]) copyFileSync(`${full}/charts/${chart}.png`, `${kept}/${chart}.png`);
}
