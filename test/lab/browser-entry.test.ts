import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { scratchFolder } from '../support/cli.js';

const open = useBrowser();

test("the manual's example of countdown-gp/browser bundles with no Node module, and runs in a page", async () => {
  const [example] = readFileSync('docs/library.md', 'utf8').match(
    /^import .* from 'countdown-gp\/browser';\n[^`]*/m,
  );
  const folder = scratchFolder();
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(process.cwd(), join(folder, 'node_modules/countdown-gp'), 'junction');
  const contents = example.replaceAll('console.log', 'document.writeln');
  const outfile = join(folder, 'user.html.js');
  await build({ stdin: { contents, resolveDir: folder }, bundle: true, platform: 'browser', outfile });
  writeFileSync(
    join(folder, 'user.html'),
    '<meta charset="utf-8"><pre><script src="user.html.js"></script></pre>',
  );
  const page = await open(join(folder, 'user.html'));
  const promised = [...example.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]);
  expect(promised.length).toBeGreaterThan(2);
  expect((await page.locator('pre').innerText()).trim().split('\n')).toEqual(promised);
});
