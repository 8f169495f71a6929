// The study in docs/findings.md: repeated work, the density of solutions against GP's cost, and enumeration against GP.
import { median, range, sum } from 'd3-array';
import jStat from 'jstat';
import { DEFAULT_WORK } from '../src/exact/reach.js';
import { densityIn } from '../src/experiment/density.js';
import { startRun } from '../src/experiment/live-run.js';
import type { InstanceRecord, Run } from '../src/experiment/records.js';
import { loadExperiment } from '../src/node/config/load.js';
import { problemKindOf } from '../src/problems/kinds.js';
import type { SolverCost } from '../src/problems/problem.js';
import { figure, printRow } from './measure.js';

const PRESETS = ['textbook', 'standard', 'best'] as const;
const REPEATS = 5;
const EVALUATIONS = 20_000;
const SUITES: Record<string, Record<string, unknown>> = {
  'TV rounds': { puzzles: { deal: 60, seed: 'evaluation' } },
  'four-input functions': { type: 'boolean', functions: { deal: 40, inputs: 4, seed: 'evaluation' } },
  Nguyen: { type: 'regression', data: range(1, 13).map((number) => `nguyen-${number}`) },
};

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const successesIn = (runs: Run[]): number => sum(runs, (run) => Number(run.evaluationsToClosest !== null));
/** A run ends at its success, so this is an ERT. Infinity without a success. */
const perSuccess = (runs: Run[], cost: (run: Run) => number | null): number =>
  sum(runs, cost) / successesIn(runs);

function printPreset(name: string, truths: InstanceRecord[], byInstance: Run[][]): void {
  const runs = byInstance.flat();
  const repeated = (kind: 'programs' | 'behaviours'): string =>
    percent(
      1 - sum(runs, ({ distinct }) => distinct?.[kind]) / sum(runs, ({ distinct }) => distinct?.scored),
    );
  const counted = truths.flatMap(({ density }, index) =>
    density
      ? {
          draws: density.programs / density.solutions,
          ert: perSuccess(byInstance[index], (run) => run.evaluations),
        }
      : [],
  );
  const rho = jStat.spearmancoeff(
    counted.map(({ draws }) => draws),
    counted.map(({ ert }) => Math.min(ert, Number.MAX_VALUE)),
  );
  const gain = median(counted, ({ draws, ert }) => draws / ert) as number;
  const success = percent(successesIn(runs) / runs.length);
  printRow(name, success, repeated('programs'), repeated('behaviours'), rho.toFixed(2), figure(gain));
}

/** The instances whose optimum enumeration proves for less than GP spends on a success. */
function printRace(name: string, truths: InstanceRecord[], byInstance: Run[][]): void {
  const wins = (isCheaper: (solver: SolverCost, runs: Run[]) => boolean): string => {
    const won = truths.filter(
      ({ optimum, solvers }, index) => optimum && isCheaper(solvers[0], byInstance[index]),
    );
    return `${won.length}${truths.length <= 12 ? ` (${won.map(({ instance }) => instance.id).join(' ')})` : ''}`;
  };
  const inWork = wins(({ expressions }, runs) => expressions < perSuccess(runs, (run) => run.applications));
  const inTime = wins(({ timing }, runs) => timing.ms < perSuccess(runs, (run) => run.timing.ms));
  console.log(`Enumeration beats ${name} in applications on ${inWork}, and in time on ${inTime}.`);
}

for (const [suite, given] of Object.entries(SUITES)) {
  const { experiment, instances, tables } = await loadExperiment({
    budget: { evaluations: EVALUATIONS },
    stop: 'closest',
    countRevisits: true,
    problem: given,
    algorithms: PRESETS.map((preset) => ({ name: preset, preset })),
  });
  const { problem, algorithms } = experiment;
  const truths = instances.map((instance): InstanceRecord => {
    const truth = { instance, ...problemKindOf(problem).groundTruth(problem, instance, tables) };
    return { ...truth, density: densityIn(problem, truth, tables, DEFAULT_WORK) };
  });
  const runs = algorithms.map((algorithm) =>
    truths.map((truth) =>
      range(REPEATS).map((repeat) => startRun({ ...experiment, truth, algorithm, repeat }, tables).finish()),
    ),
  );
  const draws = truths.flatMap(({ density }) => (density ? density.programs / density.solutions : []));
  const proven = truths.filter(({ optimum }) => optimum).length;
  console.log(
    `\n${suite}: ${proven} of ${truths.length} proven, ${draws.length} counted, median density 1 in ${figure(median(draws) as number)}`,
  );
  printRow('', 'success', 'repeated programs', 'no new behaviour', "Spearman's rho", 'draws / ERT');
  for (const [index, preset] of PRESETS.entries()) printPreset(preset, truths, runs[index]);
  for (const [index, preset] of PRESETS.entries()) printRace(preset, truths, runs[index]);
}
