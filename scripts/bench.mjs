// Runs bench/NAME.bench.ts for each NAME given, or all of them, each in a process of its own.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { build } from 'esbuild';
import { nodeBundle } from './bundling.mjs';

const SUFFIX = '.bench.ts';
const known = readdirSync('bench')
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = wanted.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const name of wanted) {
  const outfile = `.cache/bench/${name}.mjs`;
  await build({ ...nodeBundle, entryPoints: [`bench/${name}${SUFFIX}`], outfile });
  console.log(`\n## ${name}`);
  if (spawnSync(process.execPath, [outfile], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
