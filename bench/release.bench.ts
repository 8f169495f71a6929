import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { median } from 'd3-array';
import { figure, printRow } from './measure.js';

type Library = typeof import('../src/index.js');

const ROUNDS = 5;
const JOBS = [
  { preset: 'textbook', evaluations: 25_000 },
  { preset: 'best', evaluations: 5000 },
] as const;

/** Evaluations a second of the search alone, over 100 dealt TV rounds. */
async function rateOf(library: Library, { preset, evaluations }: (typeof JOBS)[number]): Promise<number> {
  const { folder } = await library.runExperiment(
    {
      repeats: 1,
      budget: { evaluations },
      stop: 'budget',
      problem: { puzzles: { deal: 100, seed: 'evaluation' } },
      algorithms: [{ preset }],
    },
    { out: '.cache/bench/release', overwrite: true, workers: 1, report: false },
  );
  const rates: number[] = [];
  for await (const run of (await library.loadResults(folder)).runs()) {
    rates.push((1000 * run.evaluations) / run.timing.ms);
  }
  return median(rates) as number;
}

const earlier = process.env.EARLIER_BUILD;
if (earlier) {
  const libraries: Library[] = await Promise.all(
    [earlier, '.'].map((checkout) => import(pathToFileURL(resolve(checkout, 'dist/index.js')).href)),
  );
  printRow('evaluations a second on TV rounds', 'earlier', 'now', 'ratio');
  for (const job of JOBS) {
    const rounds: { before: number; now: number }[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      rounds.push({ before: await rateOf(libraries[0], job), now: await rateOf(libraries[1], job) });
    }
    const medians = [
      median(rounds, ({ before }) => before),
      median(rounds, ({ now }) => now),
      median(rounds, ({ before, now }) => now / before),
    ];
    printRow(job.preset, ...medians.map((value) => figure(value as number)));
  }
} else {
  console.log('Set EARLIER_BUILD to a built checkout of another commit, to compare the engine with it.');
}
