import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { build } from 'esbuild';
import { browserBundle, nodeBundle } from './bundling.mjs';

function entriesEndingIn(suffix) {
  const paths = readdirSync('src', { recursive: true }).filter((path) => path.endsWith(suffix));
  return Object.fromEntries(paths.map((path) => [basename(path, extname(path)), join('src', path)]));
}

function licenceNotices(inputs) {
  const folders = inputs.map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]).filter(Boolean);
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    // seedrandom keeps its licence at the end of its README.
    const text = readFileSync(join(folder, file ?? 'README.md'), 'utf8');
    return `${name} ${version}\n\n${file ? text : text.slice(text.lastIndexOf('Copyright'))}`;
  });
}

const BUNDLES = [
  {
    ...nodeBundle,
    // As an entry, yargs stays out of main.js, which the tests load anew for each command.
    entryPoints: {
      index: 'src/index.ts',
      main: 'src/cli/main.ts',
      yargs: 'yargs',
      ...entriesEndingIn('.worker.ts'),
    },
    splitting: true,
  },
  // The scripts and styles that pages hold inline.
  {
    ...browserBundle,
    entryPoints: {
      ...entriesEndingIn('.browser.ts'),
      ...entriesEndingIn('.browser.tsx'),
      style: 'src/report/page/browser/style.css',
      lab: 'src/lab/page/lab.css',
    },
    format: 'iife',
  },
  { ...browserBundle, entryPoints: { browser: 'src/browser.ts' }, format: 'esm' },
];

// The tests build anew, and must not take the types away.
mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) if (name !== 'types') rmSync(join('dist', name), { recursive: true });
const builds = await Promise.all(
  BUNDLES.map((bundle) => build({ ...bundle, outdir: 'dist', metafile: true })),
);
// Users' scripts name the command by this path.
writeFileSync('dist/cli.cjs', "#!/usr/bin/env node\nimport('./main.js');\n", { mode: 0o755 });
const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('dist/BUNDLED-LICENCES.txt', licenceNotices(inputs).join(`\n${'-'.repeat(72)}\n`));
