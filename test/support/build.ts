import { execSync } from 'node:child_process';

// The command line and the worker threads run from dist, so it must match the source under test.
export default function setup() {
  execSync('node scripts/build.mjs', { stdio: 'inherit' });
}
