import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const { npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;
// Without that flag, npm links the command to its own temporary clone, and then deletes the clone.
if (isGlobal === 'true' && copies !== 'true' && /_cacache.tmp.git-clone/.test(process.cwd())) {
  console.error('To install globally from git, add --install-links to the npm command.');
  process.exit(1);
}

// A global install from git runs this script before any development dependency is there.
if (!existsSync('node_modules/esbuild')) {
  execSync('npm ci --global=false --location=project --prefix . --include=dev --ignore-scripts', {
    stdio: 'inherit',
  });
}
execSync('npm run --silent build', { stdio: 'inherit' });
