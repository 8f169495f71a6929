import { randomInt } from 'node:crypto';
import { resolve } from 'node:path';
import { OPERATOR_KEYS, PRESET_NAMES } from '../engine/settings.js';
import { namesModule } from '../experiment/algorithm.js';
import { applyOverrides } from '../experiment/config/overrides.js';
import { parseWith } from '../experiment/config/validate.js';
import { type LiveRun, recordGenerations, startRun } from '../experiment/live-run.js';
import { choose, prepareInstance, singleRunSchema, startSingleRun } from '../experiment/single-run.js';
import { loadModule } from '../node/modules/modules.js';
import { checkWritable } from '../node/user-files.js';
import { expandPuzzle } from '../problems/countdown/config.js';
import { presenterOf } from '../problems/kinds.js';
import { runChart } from '../report/charts/run-chart.js';
import { defineCommand, type ValuesOf } from './command.js';
import { choiceFlag, repeatedFlag, textFlag, wholeFlag } from './flags/flags.js';
import { configFlags, PUZZLE_FLAGS, puzzleFromFlags, rulesFromFlags } from './flags/puzzle-flags.js';
import { openInstance } from './open-instance.js';
import { guardAgainstModules, print, printJson, warn } from './output/output.js';
import { showLiveRun } from './output/show-run.js';

const MAX_PLOTTED_GENERATIONS = 2000;

const FLAGS = {
  ...PUZZLE_FLAGS,
  ...configFlags("Watch a run of this config's problem, in place of a puzzle"),
  algorithm: { ...textFlag("With --config: the algorithm's name (default the first)"), needs: ['config'] },
  representation: choiceFlag('The genome (default tree)', ['tree', 'rpn']),
  preset: choiceFlag('The search (default best)', PRESET_NAMES),
  population: wholeFlag('Programs in a generation', 1),
  generations: wholeFlag('Stop after this many generations', 1),
  evaluations: wholeFlag('Stop after this many evaluations (default 50,000)', 1),
  seed: textFlag("Repeats a run; without it, the config's or a new one is printed"),
  set: repeatedFlag('KEY=VALUE for any algorithm option or stop; with --config, as for run'),
  plot: textFlag('Draw the run to this .pdf, .png or .svg file'),
};

type EvolveFlags = ValuesOf<typeof FLAGS>;

/** Without a seed or other flags, this is the run that `run` stores as repeat 0. */
async function startFromConfig(config: string, flags: EvolveFlags): Promise<LiveRun> {
  const { representation, preset, population, evaluations, generations, set = [] } = flags;
  const options = Object.entries({ representation, preset, population })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${value}`);
  const overrides = [...options, ...set];
  const { experiment, instance, attachments } = await openInstance(config, flags.instance, overrides);
  const refusal = '--algorithm: the config has no algorithm';
  const algorithm = choose(experiment.algorithms, flags.algorithm, ({ name }) => [name], refusal);
  const budget = (evaluations ?? generations) ? { evaluations, generations } : experiment.budget;
  const truth = prepareInstance({ settings: experiment.problem, instance }, attachments).truth();
  return startRun({ ...experiment, budget, truth, algorithm, repeat: 0 }, attachments, { seed: flags.seed });
}

async function startOnPuzzle(flags: EvolveFlags): Promise<LiveRun> {
  const rules = rulesFromFlags(flags);
  const puzzle = puzzleFromFlags(flags, rules);
  const seed = flags.seed ?? String(randomInt(1_000_000));
  const { representation, preset, population, generations, evaluations, set = [] } = flags;
  const given = applyOverrides({ representation, preset, population, generations, evaluations, seed }, set);
  const options = parseWith(singleRunSchema, given, 'evolve');
  const modules = new Map<string, unknown>();
  for (const key of OPERATOR_KEYS) {
    const operator: unknown = options[key];
    if (!namesModule(operator)) continue;
    const { digest, exported } = await loadModule(resolve(operator.module));
    operator.digest = digest;
    modules.set(digest, exported);
  }
  return startSingleRun(prepareInstance(expandPuzzle(puzzle, rules)), options, modules);
}

async function watch(live: LiveRun, flags: EvolveFlags): Promise<void> {
  // A wrong path should not cost the run, so it is tried first.
  if (flags.plot) {
    (await import('../node/report/render.js')).imageFormatOf(flags.plot);
    await checkWritable(flags.plot, [flags.config]);
  }
  const { algorithm, problem, truth } = live.job;
  const { seed } = live;
  const presenter = presenterOf(problem);
  const title = `${presenter.label(truth.instance)}: ${algorithm.name}, ${algorithm.preset} preset, seed ${seed}`;
  const generations = flags.plot ? recordGenerations(live, MAX_PLOTTED_GENERATIONS) : [];

  if (flags.json) {
    if (flags.seed === undefined) warn(`Seed: ${seed}`);
    printJson(live.finish());
  } else {
    print(`${title}\n`);
    showLiveRun(live);
  }

  if (!flags.plot) return;
  const { saveFigure } = await import('../node/report/render.js');
  await saveFigure(flags.plot, [runChart(title, [...generations], truth, presenter)]);
  warn(`Plot: ${flags.plot}`);
}

export default defineCommand({
  flags: FLAGS,
  examples: [
    'evolve 25 50 75 100 3 6 --target 952 --seed 1',
    'evolve 3 3 7 7 --rules 24 --set tournament=7 --plot run.png',
    'evolve --config experiments/examples/ant.json --algorithm lexicase',
  ],
  async handler(flags) {
    guardAgainstModules();
    await watch(await (flags.config ? startFromConfig(flags.config, flags) : startOnPuzzle(flags)), flags);
  },
});
