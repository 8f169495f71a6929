import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { watToModule } from './scripts/wat.mjs';

export default defineConfig({
  plugins: [{ name: 'webassembly-text', load: (id) => (id.endsWith('.wat') ? watToModule(id) : null) }],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    // Loading the source anew for each file would take a third of the time.
    isolate: false,
    // The default leaves one core free. One worker more than there are cores fills the time in which a test waits.
    maxWorkers: availableParallelism() + 1,
    // A test of the queue starts several processes, which poll while they wait for a core.
    maxConcurrency: 3,
    // Tests make no TLS connection, and reading extra certificates would double the start of each process.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Example modules import the built package, which needs no transform.
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
