import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// A global install from git runs this script before any development dependency is there.
if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --location=project --prefix . --include=dev --ignore-scripts', {
    stdio: 'inherit',
  });
}
execSync('npm run --silent build', { stdio: 'inherit' });
