import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { watToModule } from './scripts/wat.mjs';

const SOURCE = `${import.meta.dirname.replaceAll('\\', '/')}/src/`;

/**
 * Vitest reads an imported name through a getter at each use, which slows a search's inner loops. The source has no
 * cycles and exports no variables, so each name can be read once. Lines keep their numbers.
 */
function withImportsReadOnce(code: string, id: string) {
  if (!id.startsWith(SOURCE)) return null;
  const bound = code.replace(
    /^import (\{[^}]*\}) from ("[^"]+");/gm,
    (_, names, from, at) =>
      `import * as $${at} from ${from}; const ${names.replaceAll(' as ', ': ')} = $${at};`,
  );
  return { code: bound, map: null };
}

export default defineConfig({
  plugins: [
    { name: 'webassembly-text', load: (id) => (id.endsWith('.wat') ? watToModule(id) : null) },
    { name: 'imports-read-once', transform: withImportsReadOnce },
  ],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    // Loading the source anew for each file would take a third of the time.
    isolate: false,
    // The default leaves one core free. One worker more than there are cores fills the time in which a test waits.
    maxWorkers: availableParallelism() + 1,
    // Tests make no TLS connection, and reading extra certificates would double the start of each process.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Example modules import the built package, which needs no transform.
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
