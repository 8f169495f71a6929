import { readFileSync } from 'node:fs';
import { watToModule } from './wat.mjs';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));

/** Commands and threads load these as they start, which takes far less time from a bundle. */
const BUNDLED = [
  '@noble/hashes',
  'cli-progress',
  'cli-table3',
  'd3-array',
  'dequal',
  'es-module-lexer',
  'fastest-levenshtein',
  'fraction.js',
  'import-meta-resolve',
  'jstat',
  'papaparse',
  'proper-lockfile',
  'seedrandom',
  'shell-quote',
  'yaml',
  'yargs',
  'zod',
];

const webAssemblyText = {
  name: 'webassembly-text',
  setup(build) {
    build.onLoad({ filter: /\.wat$/ }, async ({ path }) => ({ contents: await watToModule(path) }));
  },
};

// chartjs-node-canvas asks for `canvas`, which needs a compiler; @napi-rs/canvas ships its binary.
const prebuiltCanvas = {
  name: 'prebuilt-canvas',
  setup(build) {
    build.onLoad({ filter: /chartjs-node-canvas[\\/]dist[\\/]freshRequire\.js$/ }, () => ({
      contents: `exports.freshRequire = (name) => name === 'canvas' ? require('@napi-rs/canvas') : require(name);`,
    }));
  },
};

/** The esbuild options for everything that runs in Node: the package and the benchmarks. */
export const nodeBundle = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
  // Only from ES modules can unused code be left out.
  mainFields: ['module', 'main'],
  plugins: [webAssemblyText, prebuiltCanvas],
  banner: {
    js: `import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);`,
  },
  logLevel: 'warning',
};

/** The esbuild options for everything that runs in a browser. */
export const browserBundle = {
  bundle: true,
  minify: true,
  loader: { '.csv': 'text' },
  plugins: [webAssemblyText],
  logLevel: 'warning',
};
