import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findOf, readOutcomes } from '../../src/analysis/outcomes.js';
import { summarize } from '../../src/analysis/summarize.js';
import { modulePathsOf } from '../../src/experiment/algorithm.js';
import { startRun } from '../../src/experiment/live-run.js';
import { compile } from '../../src/library/compile.js';
import { check } from '../../src/library/puzzles.js';
import { loadExperiment } from '../../src/node/config/load.js';
import { readConfigFile } from '../../src/node/config/read.js';
import { loadModules } from '../../src/node/modules/modules.js';
import { presenterOf, problemKindOf } from '../../src/problems/kinds.js';
import { evaluate } from '../../src/problems/regression/formula/formula.js';
import { setupOf } from '../../src/problems/regression/instance.js';
import { headlines } from '../../src/report/tables/headlines.js';
import { parseRpn } from '../problems/regression/formulas.js';

const EVALUATIONS = 300;

/** Here one evaluation covers up to a million rows or inputs. */
const FEWER_EVALUATIONS = { 'boolean-multiplexer-20.json': 10, 'hash-32.json': 30 };

/** The cart needs Python, and is run with the other costly scores. */
const configs = readdirSync('experiments', { recursive: true, encoding: 'utf8' }).filter(
  (name) => /^[^.]+\.(json|ya?ml)$/.test(name) && !name.endsWith('cart.json'),
);

/** Deals and proofs would take longer than the runs. */
function smaller(problem) {
  const lists = ['puzzles', 'functions'].filter((key) => problem[key]);
  const few = (sources) =>
    [sources]
      .flat()
      .filter((source) => !(source.size > 7 && source.size <= 10))
      .map((source) => (source.deal ? { ...source, deal: 1 } : source));
  return lists.map((key) => `problem.${key}=${JSON.stringify(few(problem[key]))}`);
}

/** Every algorithm once, on the config's first and last instance unless `isWhole`. */
async function runSmall(path, evaluations, { isWhole = false } = {}) {
  const { problem } = (await readConfigFile(path)).value;
  const set = ['repeats=1', ...(isWhole ? [] : smaller(problem))];
  const { experiment, instances, tables } = await loadExperiment(path, { set });
  const modules = new Map([
    ...(await loadModules(modulePathsOf(experiment.problem, experiment.algorithms))),
    ...tables,
  ]);
  const truths = instances
    .filter((_, index) => isWhole || index === 0 || index === instances.length - 1)
    .map((instance) => ({
      instance,
      ...problemKindOf(experiment.problem).groundTruth(
        { ...experiment.problem, exact: problem.exact !== false && { maxOperations: 2 } },
        instance,
        modules,
      ),
    }));
  const runs = truths.flatMap((truth) =>
    experiment.algorithms.map((algorithm) =>
      startRun({ ...experiment, budget: { evaluations }, truth, algorithm, repeat: 0 }, modules).finish(),
    ),
  );
  const results = {
    experiment,
    instances: truths,
    async *runs() {
      yield* runs;
    },
  };
  return { experiment, modules, truths, runs, summary: summarize(results, await readOutcomes(results)) };
}

const GATES = {
  and: (a, b) => a && b,
  or: (a, b) => a || b,
  nand: (a, b) => !(a && b),
  nor: (a, b) => !(a || b),
  xor: (a, b) => a !== b,
  not: (a) => !a,
  if: (c, a, b) => (c ? a : b),
};

function wrongRows(rpn, table) {
  const tokens = rpn.split(' ');
  return [...table].filter((wanted, row) => {
    const stack = [];
    for (const token of tokens) {
      const gate = GATES[token];
      stack.push(gate ? gate(...stack.splice(-gate.length)) : ((row >> Number(token.slice(1))) & 1) === 1);
    }
    return stack[0] !== (wanted === '1');
  }).length;
}

function rootMeanSquare(rpn, { variables, inputs, target }) {
  const values = evaluate(parseRpn(rpn), (name) => inputs[variables.indexOf(name)], target.length);
  return Math.sqrt(values.reduce((sum, value, row) => sum + (value - target[row]) ** 2, 0) / target.length);
}

/** The error of a stored program, worked out again apart from the search. Undefined where there is no such way. */
function errorAgain({ best, instance }, problem, modules) {
  if (problem.type === 'countdown')
    return check(best.expression, instance, { rules: problem.rules }).distance;
  if (problem.type === 'boolean') return instance.table && wrongRows(best.rpn, instance.table);
  if (problem.type === 'regression')
    return rootMeanSquare(best.rpn, setupOf(problem, instance, modules).train);
  const definition = modules.get(problem.digest);
  if (!definition?.score) return undefined;
  const own = definition.instances?.find(({ name }) => name === instance.id);
  return [definition.score(compile(best.rpn, definition), own)]
    .flatMap((errors) => (errors.length ? [...errors] : errors))
    .reduce((sum, error) => sum + error);
}

test.each(configs)('%s gives programs that have the errors claimed, and beat no proof', async (name) => {
  const evaluations = FEWER_EVALUATIONS[name] ?? EVALUATIONS;
  const { experiment, modules, truths, runs, summary } = await runSmall(
    join('experiments', name),
    evaluations,
  );
  const presenter = presenterOf(experiment.problem);
  const fitnessOf = presenter.fitnessOf ?? ((best) => best);
  // Under the textbook's rules a short run may find nothing legal, but not most runs.
  const answered = runs.filter(({ best }) => best !== null);
  expect(answered.length).toBeGreaterThan(runs.length / 2);

  for (const run of answered) {
    const {
      goal,
      provenFront = [],
      provenUpTo = -1,
      provenAmong,
    } = truths.find(({ instance }) => instance.id === run.instance.id);
    const { evaluation: found, error, length } = findOf(run);
    expect(found, run.id).toBeLessThanOrEqual(run.evaluations);
    expect(run.evaluations, run.id).toBeLessThanOrEqual(evaluations);
    const again = errorAgain(run, experiment.problem, modules);
    if (again !== undefined) expect(again, run.id).toBeCloseTo(error, 6);
    if (run.evaluationsToClosest !== null) expect(error, run.id).toBeLessThanOrEqual(goal.error);
    if (run.evaluationsToClosest !== null && goal.length !== null)
      expect(length, run.id).toBeGreaterThanOrEqual(goal.length);
    const bound = provenFront.map(fitnessOf).findLast(({ operations }) => operations <= length);
    if (bound && length <= provenUpTo && !provenAmong)
      expect(error, run.id).toBeGreaterThanOrEqual(bound.error - 1e-6);
  }
  expect(answered.filter(({ history }) => history.improvements.length > 1).length).toBeGreaterThan(0);

  expect(summary.algorithms.map(({ runs }) => runs)).toEqual(experiment.algorithms.map(() => truths.length));
  expect(headlines(summary, presenter).join(' ')).not.toMatch(/undefined|null|NaN/);
});

test('the quickstart shows that the tuned presets solve far more than the textbook', async () => {
  const { summary } = await runSmall('experiments/quickstart.json', 2000, { isWhole: true });
  const rates = Object.fromEntries(summary.algorithms.map(({ name, closestRate }) => [name, closestRate]));
  for (const genome of ['tree', 'rpn'])
    expect(rates[`${genome}-best`]).toBeGreaterThan(rates[`${genome}-textbook`] + 0.3);
});
