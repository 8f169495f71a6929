import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PRESET_NAMES } from '../../src/engine/settings.js';
import { withPreset } from '../../src/experiment/algorithm.js';
import { countdownTuning } from '../../src/problems/countdown/kind.js';

const rows = new Map();
for (const [, name, cells] of readFileSync('docs/search.md', 'utf8').matchAll(/^\| `(\w+)` \| (.*) \|$/gm)) {
  rows.set(name, cells.split(' | '));
}

test.each(PRESET_NAMES)('the manual gives every default of %s', (preset) => {
  const {
    search,
    representation,
    preset: _,
    mutationWeights,
    ...defaults
  } = withPreset({ preset }, countdownTuning);
  const column = PRESET_NAMES.indexOf(preset);
  for (const [option, value] of Object.entries(defaults)) {
    expect(rows.get(option)?.[column], option).toBe(JSON.stringify(value).replaceAll('"', ''));
  }
});

test('the manual gives the weights of the mutations', () => {
  const columns = [{ preset: 'standard' }, { preset: 'best' }, { preset: 'best', representation: 'rpn' }];
  const weights = columns.map((options) => withPreset(options, countdownTuning).mutationWeights);
  for (const name of Object.keys(weights[0])) {
    expect(rows.get(name).slice(1), name).toEqual(weights.map((each) => String(each[name])));
  }
});
