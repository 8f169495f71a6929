import { defineConfig } from 'vitest/config';
import { watToModule } from './scripts/wat.mjs';

export default defineConfig({
  plugins: [{ name: 'webassembly-text', load: (id) => (id.endsWith('.wat') ? watToModule(id) : null) }],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    // Loading the source anew for each file would take a third of the time.
    isolate: false,
    // The default leaves one core free, which on two cores halves the speed.
    maxWorkers: '100%',
    // Tests make no TLS connection, and reading extra certificates would double the start of each process.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Example modules import the built package, which needs no transform.
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
