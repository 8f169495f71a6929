// Node takes about 2 ms for each module that it loads, which is more than a solve takes. So the command line
// and the solver are one file, and whatever else a command imports on demand comes from the split build.
import { join, relative, sep } from 'node:path';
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
      sourceOf(request) === SHARED ? { path: './errors.js', external: true } : undefined,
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

// Importing a built-in module as an ES module runs every one of its lazy getters; `require` runs none.
const requiredBuiltIns = {
  name: 'required-built-ins',
  setup(build) {
    build.onResolve({ filter: /^(node:)?(assert|fs|module|path|url|util)$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path: path.replace('node:', ''), namespace: 'built-in' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'built-in' }, ({ path }) => ({
      contents: `module.exports = require('node:${path}');`,
    }));
  },
};

/** The esbuild options for dist/cli.js. Building it fills `onDemand` with the entry points that it imports. */
export function cliBundle(onDemand) {
  return {
    ...nodeBundle,
    entryPoints: { cli: 'src/cli/main.ts', errors: SHARED },
    minify: true,
    plugins: [
      ...nodeBundle.plugins,
      sharedErrors,
      leaveOutOnDemand(onDemand),
      lazyHelpLayout,
      uncheckedYargsCalls,
      requiredBuiltIns,
    ],
  };
}
