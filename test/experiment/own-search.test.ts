import { expect, test } from 'vitest';
import { geneticProgramming } from '../../src/engine/searches/gp.js';
import { onIslands } from '../../src/engine/searches/islands.js';
import { nsga2 } from '../../src/engine/searches/nsga2.js';
import { evolve, InputError, loadResults, runExperiment } from '../../src/index.js';
import { scratchFolder } from '../support/cli.js';
import { HARD, recordingProblem } from '../support/search.js';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

const run = (options, problem = HARD) =>
  evolve(problem, { evaluations: 1500, stop: 'budget', ...options }).result();
const course = ({ best, evaluations, history }) => ({ best, evaluations, history });
const asOwn = (search, options) =>
  function* (context) {
    yield* search(Object.create(context, { options: { value: options } }));
  };

test('the built-in searches need nothing that users lack', () => {
  const islands = { count: 3, every: 2, migrants: 2 };
  expect(course(run({ search: asOwn(geneticProgramming.run, { elites: 18 }) }))).toEqual(course(run({})));
  expect(course(run({ search: asOwn(nsga2.run, { offspring: 'auto' }) }))).toEqual(
    course(run({ search: 'nsga2' })),
  );
  const ring = asOwn(onIslands(geneticProgramming.run, islands), { elites: 18 });
  expect(course(run({ search: ring }))).toEqual(course(run({ islands })));
});

test('a search that never looks at the budget is stopped at it', () => {
  const { definition, scored } = recordingProblem();
  function* search({ createPopulation, addRandom }) {
    for (const tried = createPopulation(100); ; tried.clear()) {
      while (tried.size < 100) addRandom(tried);
      yield tried;
    }
  }
  const scalar = { ...definition, score: (program) => definition.score(program)[0] };
  expect(run({ search, evaluations: 321 }, scalar).evaluations).toBe(321);
  // Three programs are scored twice before the run, and two again after it.
  expect(scored).toHaveLength(6 + 321 + 2);
});

test('a search may write genomes itself, and end early', () => {
  function* search({ createPopulation, addGenome }) {
    const tried = createPopulation();
    addGenome(tried, { genes: [5, 1, 8], length: 3 });
    yield tried;
  }
  expect(run({ search })).toMatchObject({ best: { expression: '100 * 6' }, evaluations: 1, generations: 0 });
});

test('a search reaches nothing of the run but its context, and cannot change that', () => {
  let context = {};
  function* search(given) {
    context = given;
    const tried = given.createPopulation();
    given.fillWithRandom(tried);
    tried.errors.fill(0);
    expect(Object.keys(tried)).not.toContain('genomes');
    yield tried;
  }
  expect(run({ search, preset: 'standard' }).best.distance).toBeGreaterThan(0);
  expect(Object.isFrozen(context)).toBe(true);
  expect(Object.keys(context).filter((key) => /evalu|budget|goal|optim|truth|task/i.test(key))).toEqual([]);
});

test('a selection or search of your own reads the errors by case', () => {
  const sums = [];
  const selection = () => (standings) => {
    const { cases, errors } = standings;
    sums.push([
      errors[0],
      Array.from({ length: cases.count }, (_, at) => cases.errorOf(0, at)).reduce((a, b) => a + b),
    ]);
    return () => 0;
  };
  run({ selection, preset: 'standard' }, recordingProblem().definition);
  expect(sums.length).toBeGreaterThan(1);
  for (const [error, sum] of sums) expect(sum).toBe(error);
});

test("a search reads Infinity on each case of an illegal program, and no other member's row", () => {
  function* search({ createPopulation, fillWithRandom }) {
    const tried = createPopulation();
    fillWithRandom(tried);
    const illegal = [...tried.errors.keys()].filter((member) => tried.errors[member] === Infinity);
    expect(new Set(illegal.map((member) => tried.cases.errorOf(member, 0)))).toEqual(new Set([Infinity]));
    expect(() => tried.cases.errorOf(0, tried.cases.count)).toThrow('errorOf takes a case');
    yield tried;
  }
  run({ search, preset: 'textbook' }, { type: 'regression', data: 'nguyen-7', exact: false });
});

test.each([
  [() => [], /yield takes a population from createPopulation/],
  [(c) => c.createPopulation(), /empty population/],
  [(c) => c.createPopulation(1e9), /createPopulation takes a capacity/],
  [(c) => c.addMutant(c.createPopulation(), c.createPopulation(), 0), /population is empty/],
  [(c, full) => c.addRandom(full), /addRandom needs room/],
  [(c, full) => c.addChild(c.createPopulation(), full, () => 60), /0 to 59, not 60/],
  [(c) => c.addGenome(c.createPopulation(), { genes: [8], length: 1 }), /lacks an operand/],
  [(c) => c.addGenome(c.createPopulation(), { genes: [99], length: 1 }), /99 at position 0 is no gene/],
  [(_, full) => full, /scored nothing for 1000 generations/],
])('a faulty search is named: %#', (act, message) => {
  function* search(context) {
    const full = context.createPopulation();
    context.fillWithRandom(full);
    for (;;) yield act(context, full);
  }
  expect(() => run({ search })).toThrow(message);
});

test('what is no generator is refused before the run', () => {
  expect(() => evolve(HARD, { search: () => 5 })).toThrow(InputError);
  expect(() => evolve(HARD, { async *search() {} })).toThrow(/must be a generator/);
});

test('every search gives the same runs on any workers, and replays', async () => {
  const config = {
    repeats: 2,
    budget: { evaluations: 800 },
    problem: { puzzles: { deal: 3 } },
    algorithms: [
      {
        name: 'map',
        preset: 'standard',
        search: { module: 'experiments/examples/map-elites.js' },
        islands: { every: 1 },
        population: 50,
      },
      { search: 'nsga2' },
      { search: 'mu-plus-lambda', selection: 'double-tournament' },
      { name: 'koza', preset: 'textbook', creation: 'half-and-half', maxDepth: 4, preferShorter: false },
    ],
  };
  const runsOn = async (workers) => {
    const { folder } = await runExperiment(config, { out: scratchFolder(), workers, report: false });
    const runs = {};
    for await (const { timing: _, ...stored } of (await loadResults(folder)).runs()) runs[stored.id] = stored;
    return { folder, runs };
  };
  const [one, two] = [await runsOn(1), await runsOn(2)];
  expect(Object.keys(one.runs)).toHaveLength(24);
  expect(two.runs).toEqual(one.runs);
  const id = Object.keys(one.runs).find((each) => each.startsWith('map/'));
  expect((await command(['replay', one.folder, id, '--json'])).json().identical).toBe(true);
});

test('a search on islands may have cleared its population when the budget ends', () => {
  function* search({ createPopulation, fillWithRandom }) {
    const tried = createPopulation();
    for (let batch = 0; batch < 1000; batch++) {
      tried.clear();
      fillWithRandom(tried);
    }
    yield tried;
  }
  expect(run({ search, islands: { count: 2 }, population: 10 }).evaluations).toBe(1500);
});
