import { readdirSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { nodeBundle } from '../../scripts/bundling.mjs';

const names = readdirSync('bench').flatMap((file) => file.match(/^.+(?=\.bench\.ts$)/) ?? []);

// Nothing else would notice that a name which a benchmark imports has gone.
test('every benchmark builds', async () => {
  const entryPoints = names.map((name) => `bench/${name}.bench.ts`);
  const built = await build({ ...nodeBundle, entryPoints, outdir: 'unused', splitting: true, write: false });
  expect(built.warnings).toEqual([]);
});

test('the manual names every benchmark', () => {
  const manual = readFileSync('docs/benchmarks.md', 'utf8');
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
