// Writes dist/types: the declarations that the library's exports lead to, which are a fifth of them all.
import { execSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';

const ALL = join('.cache', 'types');
const PUBLISHED = join('dist', 'types');

for (const folder of [ALL, PUBLISHED]) rmSync(folder, { recursive: true, force: true });
execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });
const listing = execSync(`tsc --ignoreConfig --listFilesOnly --module nodenext ${join(ALL, 'index.d.ts')}`, {
  encoding: 'utf8',
});
for (const file of listing.trim().split(/\r?\n/)) {
  const name = relative(ALL, file);
  if (!name.startsWith('..')) cpSync(file, join(PUBLISHED, name));
}
