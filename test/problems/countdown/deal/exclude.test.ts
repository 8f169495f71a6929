import { expect, test } from 'vitest';
import { countdownKind } from '../../../../src/problems/countdown/kind.js';

async function idsOf(source, text = '') {
  const context = { seed: '1', warn() {}, openFile: (name) => ({ name, bytes: [Buffer.from(text)] }) };
  const config = countdownKind.schema.parse({ rules: 24, puzzles: source });
  return (await countdownKind.expand(config, context)).instances.map(({ id }) => id);
}

test("a config's deal avoids the puzzles of the file that it excludes", async () => {
  const first = await idsOf({ deal: 200, seed: 1 });
  const text = first.map((id) => id.split('_')[0].split('-').reverse().join(' ')).join('\n');
  const shared = (ids) => ids.filter((id) => first.includes(id));
  expect(shared(await idsOf({ deal: 200, seed: 2 })).length).toBeGreaterThan(20);
  const fresh = await idsOf({ deal: 200, seed: 2, exclude: 'tuning.txt' }, text);
  expect(fresh).toHaveLength(200);
  expect(shared(fresh)).toEqual([]);
});
