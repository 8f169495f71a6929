import { expect, test } from 'vitest';
import { readOutcomes } from '../../../src/analysis/summary/outcomes.js';
import { summarize } from '../../../src/analysis/summary/summarize.js';
import { countdownPresenter } from '../../../src/problems/countdown/presenter.js';
import { verdictOf } from '../../../src/report/page/verdict.js';
import { results, run, truth } from '../made-up.js';

/** Each algorithm makes the same improvements in each of ten runs. */
async function verdict(stepsByName, baseline?: string) {
  const puzzle = truth('p');
  const runs = Object.entries(stepsByName).flatMap(([name, steps]) =>
    Array.from({ length: 10 }, (_, repeat) => ({
      ...run(name, puzzle, repeat, steps),
      best: steps.length > 0 ? {} : null,
    })),
  );
  const source = results(Object.keys(stepsByName), [puzzle], runs);
  Object.assign(source.experiment, { baseline, repeats: 10 });
  return verdictOf(summarize(source, await readOutcomes(source)), countdownPresenter).join('\n');
}

test('names the leader, its margin and the last', async () => {
  const text = await verdict({ never: [[1, 4]], slow: [[60, 0]], fast: [[20, 0]] });
  expect(text).toMatch(/^fast leads.* 100% .* 20 evaluations/);
  expect(text).toMatch(/Next comes slow.* 3 times the cost\. Last comes never, which never succeeded/);
  expect(text).not.toContain('may be chance');
});

test('warns where the first two were not tested against each other', async () => {
  expect(await verdict({ a: [[20, 0]], b: [[21, 0]], base: [[90, 0]] }, 'base')).toContain(
    'No test sets a against b',
  );
});

test('claims no lead for a tie, for one algorithm, or for no answers', async () => {
  expect(await verdict({ a: [[20, 0]], b: [[20, 0]] })).toMatch(/^a shares the lead/);
  expect(await verdict({ a: [[20, 0]] })).toMatch(/^a reached/);
  expect(await verdict({ a: [], b: [] })).toMatch(/^Most runs .* no legal program/);
});

test('without a success, ranks by the final distance', async () => {
  expect(await verdict({ a: [[1, 9]], b: [[1, 2]] })).toMatch(/^No run reached.* b leads.* distance of 2\./);
});
