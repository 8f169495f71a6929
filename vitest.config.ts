import { defineConfig } from 'vitest/config';
import { watToModule } from './scripts/wat.mjs';

export default defineConfig({
  plugins: [{ name: 'webassembly-text', load: (id) => (id.endsWith('.wat') ? watToModule(id) : null) }],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
