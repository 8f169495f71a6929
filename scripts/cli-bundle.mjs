// Node takes about 2 ms for each module that it loads, which is more than a solve takes. So the command line
// and the solver are one file, and whatever else a command imports on demand comes from the split build.
import { execFileSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { build } from 'esbuild';
import { nodeBundle } from './bundling.mjs';

const INLINED = join('src', 'cli', 'solve', 'one.ts');
// `instanceof InputError` needs both builds to use one copy.
const SHARED = join('src', 'errors.ts');

function sourceOf({ path, resolveDir }) {
  return relative('.', join(resolveDir, path)).replace(/\.js$/, '.ts');
}

export const sharedErrors = {
  name: 'shared-errors',
  setup(build) {
    build.onResolve({ filter: /^\..*\/errors\.js$/ }, (request) =>
      sourceOf(request) === SHARED ? { path: './errors.cjs', external: true } : undefined,
    );
  },
};

function leaveOutOnDemand(entryPoints) {
  return {
    name: 'leave-out-on-demand',
    setup(build) {
      build.onResolve({ filter: /^\./ }, (request) => {
        const source = sourceOf(request);
        if (request.kind !== 'dynamic-import' || source === INLINED) return;
        const name = source.slice('src/'.length, -'.ts'.length).replaceAll(sep, '-');
        entryPoints[name] = source;
        return { path: `./${name}.js`, external: true };
      });
    },
  };
}

// yargs needs these only to lay out help, yet they set up Intl and Unicode patterns as they load. esbuild
// runs a module that is reached through `require` when that is first called.
const lazyHelpLayout = {
  name: 'lazy-help-layout',
  setup(build) {
    build.onResolve({ filter: /^(cliui|string-width)$/ }, ({ path, importer, resolveDir }) =>
      importer.includes(join('yargs', 'lib'))
        ? { path, namespace: 'lazy', pluginData: resolveDir }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path, pluginData: resolveDir }) => ({
      contents: `export default (...args) => require('${path}').default(...args);`,
      resolveDir,
    }));
  },
};

// At every call to its API, yargs parses a description of the argument types, which TypeScript has checked.
const uncheckedYargsCalls = {
  name: 'unchecked-yargs-calls',
  setup(build) {
    build.onLoad({ filter: /yargs[\\/]build[\\/]lib[\\/]argsert\.js$/ }, () => ({
      contents: 'export function argsert() {}',
    }));
  },
};

// yargs makes two kinds of assertion, and loading node:assert for them takes a tenth of a solve.
const lazyAssert = {
  name: 'lazy-assert',
  setup(build) {
    build.onResolve({ filter: /^assert$/ }, ({ path }) => ({ path, namespace: 'lazy-assert' }));
    build.onLoad({ filter: /./, namespace: 'lazy-assert' }, () => ({
      contents: `
        export const strictEqual = (a, b, why) => Object.is(a, b) || require('node:assert').fail(why);
        export const notStrictEqual = (a, b, why) => !Object.is(a, b) || require('node:assert').fail(why);`,
    }));
  },
};

const SCRIPT = 'dist/commands.script';
// Only the functions that have run have bytecode. This solve runs the hints too.
const WARM_UP = ['solve', '1', '3', '7', '10', '25', '50', '--target', '831'];

function storeBytecode() {
  writeFileSync(`${SCRIPT}.cache`, '');
  const program = `
    const { script } = require('./dist/cli.cjs');
    process.on('exit', () => require('node:fs').writeFileSync('${SCRIPT}.cache', script.createCachedData()));`;
  execFileSync(process.execPath, ['--eval', program, 'cli', ...WARM_UP]);
}

/** Writes dist/cli.cjs and what it runs, and fills `onDemand` with the entry points that those import. */
export async function buildCli(onDemand) {
  const commonJs = { ...nodeBundle, format: 'cjs', banner: {} };
  await build({
    ...commonJs,
    entryPoints: { cli: 'src/cli/launch.ts', errors: SHARED },
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
  });
  chmodSync('dist/cli.cjs', 0o755);
  const { outputFiles, metafile } = await build({
    ...commonJs,
    entryPoints: ['src/cli/main.ts'],
    define: { 'import.meta.url': 'scriptUrl', 'import.meta.resolve': 'undefined' },
    minify: true,
    write: false,
    metafile: true,
    plugins: [
      ...nodeBundle.plugins,
      sharedErrors,
      leaveOutOnDemand(onDemand),
      lazyHelpLayout,
      uncheckedYargsCalls,
      lazyAssert,
    ],
  });
  // A script has no import() of its own, so the launcher lends it one.
  const body = outputFiles[0].text.replaceAll('import("./', 'importOnDemand("./');
  const header = `'use strict'; const scriptUrl = require('node:url').pathToFileURL(filename).href;`;
  writeFileSync(SCRIPT, `(function (require, filename, importOnDemand) { ${header}\n${body}})`);
  storeBytecode();
  return { metafile };
}
