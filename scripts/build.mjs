import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { nodeBundle } from './bundling.mjs';
import { buildCli, sharedErrors } from './cli-bundle.mjs';

function entriesEndingIn(suffix) {
  const paths = readdirSync('src', { recursive: true }).filter((path) => path.endsWith(suffix));
  return Object.fromEntries(paths.map((path) => [basename(path, '.ts'), join('src', path)]));
}

function licenceNotices(inputs) {
  const folders = inputs.map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]).filter(Boolean);
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    // seedrandom keeps its licence at the end of its README.
    const text = readFileSync(join(folder, file ?? 'README.md'), 'utf8');
    return `${name} ${version} (${license})\n\n${file ? text : text.slice(text.lastIndexOf('Copyright'))}`;
  });
}

// The tests build anew, and must not take the types away.
mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) if (name !== 'types') rmSync(join('dist', name), { recursive: true });
const onDemand = {};
const cli = await buildCli(onDemand);
const builds = await Promise.all([
  build({
    ...nodeBundle,
    entryPoints: { index: 'src/index.ts', ...entriesEndingIn('.worker.ts'), ...onDemand },
    plugins: [...nodeBundle.plugins, sharedErrors],
    outdir: 'dist',
    splitting: true,
    metafile: true,
  }),
  build({
    entryPoints: { ...entriesEndingIn('.browser.ts'), style: 'src/report/page/browser/style.css' },
    outdir: 'dist',
    bundle: true,
    minify: true,
    format: 'iife',
    metafile: true,
  }),
]);
const inputs = [cli, ...builds].flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('dist/BUNDLED-LICENCES.txt', licenceNotices(inputs).join(`\n${'-'.repeat(72)}\n`));
