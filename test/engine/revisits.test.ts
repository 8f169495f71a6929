import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { DistinctCount } from '../../src/engine/revisits.js';
import { evolve } from '../../src/library/evolve.js';
import { solve } from '../../src/library/puzzles.js';
import { runExperiment } from '../../src/node/runners/run-experiment.js';
import { openResults } from '../../src/node/store/results.js';
import { figuresOf } from '../../src/report/charts/catalogue.js';
import { readStudy } from '../../src/report/charts/study.js';
import { scratchFolder } from '../support/cli.js';
import { SMALL, storedRuns } from '../support/experiment.js';

test('a count is exact up to its bound, and close past it', () => {
  const counts = [new DistinctCount(), new DistinctCount(4096)];
  for (const count of counts) {
    for (let index = 0; index < 300_000; index++) count.addNumbers([index % 100_000]);
  }
  expect(counts[0].count).toBe(100_000);
  expect(counts[1].halvings).toBe(5);
  expect(Math.abs(counts[1].count / 100_000 - 1)).toBeLessThan(0.05);
});

test.each([{}, { representation: 'rpn' }, { islands: { count: 3 } }])(
  '%j counts what a module was asked',
  (options) => {
    let asked = [];
    const problem = {
      variables: ['x'],
      primitives: { '+': (a, b) => a + b, '*': (a, b) => a * b },
      constant: (fraction) => Math.floor(3 * fraction),
      maxSize: 9,
      score(program) {
        asked.push({ rpn: program.rpn, outputs: `${[program(2), program(3)]}` });
        return 1 + Math.abs(program(2) - 50) + Math.abs(program(3) - 20);
      },
    };
    const given = { preset: 'standard', population: 60, evaluations: 2000, countRevisits: true };
    const run = evolve(problem, { ...given, ...options });
    asked = [];
    for (const _ of run);
    const distinct = (key, list = asked) => new Set(list.map((each) => each[key])).size;
    const expected = { programs: distinct('rpn'), behaviours: distinct('outputs'), scored: 2000 };
    const early = [64, distinct('rpn', asked.slice(0, 64)), distinct('outputs', asked.slice(0, 64))];
    expect(run.result().distinct).toMatchObject(expected);
    // An RPN genome may compute nothing, and then the module is not asked.
    if (!options.representation) expect(run.result().distinct.history[6]).toEqual(early);
  },
);

test('lists are one behaviour if they hold the same, and what cannot be seen into is not counted', () => {
  const primitives = { reverse: (a) => a.toReversed(), join: (a, b) => [...a, ...b], wrap: (a) => [a] };
  const inputs = [[1, 2], [null]];
  const cases = inputs.map((list) => ({ inputs: [list], output: 'never' }));
  const problem = { variables: ['x'], primitives, cases, maxSize: 5 };
  const distinctOf = (changes) =>
    evolve(
      { ...problem, ...changes },
      { search: 'random', evaluations: 500, exact: false, countRevisits: true },
    ).result().distinct;
  const { space } = solve(problem, { space: true, exact: { maxOperations: 2 } });
  expect(distinctOf({})).toMatchObject({
    programs: sum(space, (row) => row.programs),
    behaviours: sum(space, (row) => row.behaviours),
  });
  expect(distinctOf({ primitives: { delay: (a) => [() => a] } }).behaviours).toBeNull();
  expect(distinctOf({ cases: undefined, score: (program) => program([1]).length }).behaviours).toBeNull();
});

test('the order in which an async score runs its cases changes no run', async () => {
  const folder = scratchFolder();
  const runsWith = async (name, order) => {
    const module = join(folder, `${name}.mjs`);
    const score = `async (program) => 1 + [2, 3, 5].${order}.reduce((sum, x) => sum + Math.abs(program(x) - x ** 3), 0)`;
    const primitives = "{ '+': (a, b) => a + b, '-': (a, b) => a - b }";
    writeFileSync(module, `export default { variables: ['x'], primitives: ${primitives}, score: ${score} };`);
    const config = { repeats: 1, budget: { evaluations: 300 }, countRevisits: true, algorithms: [{}] };
    await runExperiment(
      { ...config, problem: { module } },
      { out: join(folder, name), workers: 1, report: false },
    );
    return storedRuns(join(folder, name)).map(({ distinct, history }) => ({ distinct, history }));
  };
  expect(await runsWith('shuffled', 'sort(() => Math.random() - 0.5)')).toEqual(
    await runsWith('fixed', 'sort()'),
  );
});

test('equal numbers of a puzzle make equal programs', () => {
  const options = {
    preset: 'textbook',
    search: 'random',
    evaluations: 500,
    stop: 'budget',
    countRevisits: true,
  };
  // 2, and 2 with each operator. 2 - 2 is illegal, and both 2 + 2 and 2 * 2 give 4.
  expect(evolve({ numbers: [2, 2], target: 9 }, options).result().distinct).toMatchObject({
    programs: 5,
    behaviours: 3,
  });
});

test.each([
  [{ numbers: [1, 3, 7, 10, 25, 50], target: 831 }, {}],
  [{ type: 'boolean', functions: ['even-parity-4'], exact: false }, { downsample: 0.5 }],
  [{ type: 'regression', data: 'nguyen-7', constants: 'fit', exact: false }, {}],
])('counting changes no run of %j', (problem, options) => {
  const run = (countRevisits) => ({
    ...evolve(problem, { ...options, evaluations: 600, countRevisits }).result(),
    timing: 0,
  });
  const { distinct, ...counted } = run(true);
  expect(counted).toStrictEqual(run(false));
  if (options.downsample) expect(distinct.behaviours).toBeNull();
  else expect(distinct.behaviours).toBeGreaterThan(10);
});

test('shards and a resumed experiment count alike, and the summary and the chart show it', async () => {
  const folder = scratchFolder();
  const config = { ...SMALL, countRevisits: true };
  const run = (name, changes = {}, shard = undefined) =>
    runExperiment({ ...config, ...changes }, { out: join(folder, name), workers: 1, report: false, shard });
  await run('whole', {}, { index: 1, count: 2 });
  const half = storedRuns(join(folder, 'whole'));
  await run('resumed', { repeats: 1 });
  await expect(run('resumed', { countRevisits: false })).rejects.toThrow(/countRevisits: true → not set/);
  const { summary } = await run('resumed');
  const runs = storedRuns(join(folder, 'resumed'));
  expect(runs).toEqual(expect.arrayContaining(half));

  const [{ name, repeatedBehaviours }] = summary.algorithms;
  const own = runs.filter(({ algorithm }) => algorithm === name);
  expect(repeatedBehaviours).toBe(
    1 - sum(own, (one) => one.distinct.behaviours) / sum(own, (one) => one.evaluations),
  );
  const [{ points }] = figuresOf('revisits', await readStudy(await openResults(join(folder, 'resumed'))), []);
  const shares = own.map(({ distinct }) => 1 - distinct.history[3][2] / 8).sort();
  expect(points).toContainEqual(
    expect.objectContaining({
      algorithm: name,
      measure: 'behaviours',
      scored: 8,
      median: (shares[2] + shares[3]) / 2,
    }),
  );
});
