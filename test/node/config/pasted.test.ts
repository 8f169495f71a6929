import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readConfigFile } from '../../../src/node/config/read.js';
import { scratchFolder } from '../../support/cli.js';

test.each([
  ['a.yaml', '```yaml\nname: a\u00a0b\nproblem:\n  rules: 24\n```\n'],
  ['a.yaml', '\nname:\u00a0a\u00a0b\nproblem:\u00a0\n\u00a0\u00a0rules: 24\u00a0\n'],
  ['a.json', '```json\n{\u00a0"name": "a\u00a0b",\n"problem":\n\u00a0{ "rules":\u00a024 } }\n```'],
])('a pasted config reads as a typed one, on the same lines (%#)', async (name, content) => {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  const { value, placeOf } = await readConfigFile(path);
  expect(value).toEqual({ name: 'a\u00a0b', problem: { rules: 24 } });
  expect(placeOf(['problem', 'rules'])).toBe(`${path}:4`);
});
