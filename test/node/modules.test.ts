import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { digestOf, sourcesOf } from '../../src/node/modules/digest.js';
import { loadModule } from '../../src/node/modules/modules.js';
import { scratchFolder } from '../support/cli.js';
import { writeIn } from '../support/experiment.js';

const FILES = {
  'main.mjs': `import a from './parts/a.mjs';\n// import './gone.mjs';\nexport default a;\n`,
  'parts/a.mjs': `import '../main.mjs';\nexport default (await import("./b.cjs")).default;\n`,
  'parts/b.cjs': `module.exports = require('../data');\n`,
  'data.json': '[1]\n',
  'unused.mjs': '',
};

function digestWith(change = (_name: string, text: string) => text) {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'parts'));
  for (const [name, text] of Object.entries(FILES)) writeIn(folder, name, change(name, text));
  return digestOf(sourcesOf(join(folder, 'main.mjs')));
}

describe("a module's digest", () => {
  it('changes with every file that it imports, and with no other', () => {
    const watched = Object.keys(FILES).filter(
      (edited) => digestWith((name, text) => (name === edited ? `${text} ` : text)) !== digestWith(),
    );
    expect(watched).toEqual(['main.mjs', 'parts/a.mjs', 'parts/b.cjs', 'data.json']);
  });

  it('is the same as Windows saves the files', () => {
    expect(digestWith((_, text) => `\ufeff${text.replaceAll('\n', '\r\n')}`)).toBe(digestWith());
  });
});

it.each([
  ['', 'it is a folder'],
  ['gone.mjs', 'no such file'],
  ['empty.mjs', 'has no default export'],
])('the module "%s" is refused: %s', async (name, cause) => {
  const folder = scratchFolder();
  writeIn(folder, 'empty.mjs', '');
  await expect(loadModule(join(folder, name))).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(cause),
  });
});
