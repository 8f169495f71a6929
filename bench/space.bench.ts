// What counting costs: a TV round's space, a run's revisits, and the density that an experiment counts unasked.
import { min, range } from 'd3-array';
import { type EvolveOptions, evolve } from '../src/library/evolve.js';
import { runExperiment } from '../src/library/experiments.js';
import { solve } from '../src/library/puzzles.js';
import type { Puzzle } from '../src/problems/countdown/rules.js';
import { inScratchFolder } from './experiment.js';
import { cpuMs, figure, medianCpuMs, printRow } from './measure.js';

const ROUND = { numbers: [25, 50, 75, 100, 3, 6], target: 952 };

const first = cpuMs(() => solve(ROUND, { space: true }));
printRow('CPU ms for a TV round', 'space, first', 'space, later', 'BFS proof');
printRow(
  '',
  ...[{ space: true }, { method: 'bfs' } as const]
    .map((options) => medianCpuMs(() => solve(ROUND, options)))
    .toSpliced(0, 0, first)
    .map(figure),
);

const PROBLEMS: Record<string, object> = {
  'TV round': ROUND,
  'even-parity-4': { type: 'boolean', functions: ['even-parity-4'], exact: false },
  'nguyen-12': { type: 'regression', data: 'nguyen-12', exact: false },
};
const SEARCHES: Record<string, EvolveOptions> = {
  textbook: { preset: 'textbook' },
  best: {},
  'textbook, random': { preset: 'textbook', search: 'random' },
};

printRow('\nCPU ms for 50,000 evaluations', 'plain', 'countRevisits', 'ratio');
for (const [problemName, problem] of Object.entries(PROBLEMS)) {
  for (const [searchName, options] of Object.entries(SEARCHES)) {
    const timeOf = (countRevisits: boolean): number => {
      const run = evolve(problem as Puzzle, { ...options, stop: 'budget', countRevisits });
      return cpuMs(() => run.result());
    };
    // In turns, and the least of each, so that other work on the machine counts for little.
    const rounds = range(9).map(() => [timeOf(false), timeOf(true)]);
    const [plain, counted] = [0, 1].map((side) => min(rounds, (round) => round[side]) as number);
    printRow(`${problemName}, ${searchName}`, figure(plain), figure(counted), (counted / plain).toFixed(2));
  }
}

async function quickstartMs(set: string[]): Promise<number> {
  const before = process.cpuUsage();
  await inScratchFolder((out) => runExperiment('experiments/quickstart.json', { out, set, workers: 1 }));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

// The first experiment pays for loading the charts, so a short one goes ahead.
await quickstartMs(['repeats=1', 'density=false']);
const [without, usual] = [await quickstartMs(['density=false']), await quickstartMs([])];
printRow('\nCPU ms', 'density: false', 'by default', 'ratio');
printRow('the quickstart', figure(without), figure(usual), (usual / without).toFixed(2));
