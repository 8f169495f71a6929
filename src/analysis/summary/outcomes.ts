import { ascending } from 'd3-array';
import type { InstanceRecord, Results, Run } from '../../experiment/records.js';
import { formatCount, plural } from '../../format.js';
import type { Effort } from '../stats/ert.js';
import { betterFind, type Find, findOf } from './merit.js';
import type { Winner } from './summary.js';

/** What the tables need of a run, small enough to hold a million of them. */
export interface Outcome
  extends Effort,
    Pick<
      Run,
      | 'id'
      | 'repeat'
      | 'seed'
      | 'evaluations'
      | 'generations'
      | 'evaluationsToClosest'
      | 'generationsToClosest'
      | 'evaluationsToOptimal'
    > {
  /** Null with no legal program. */
  error: number | null;
  length: number | null;
  ms: number;
}

/** One algorithm's runs on one instance, by repeat. Never empty. */
export interface Cell {
  truth: InstanceRecord;
  runs: Outcome[];
}

export interface Outcomes {
  /** By algorithm in the config's order, then by instance id in sorted order. */
  cells: Map<string, Map<string, Cell>>;
  winner: Winner | null;
  /** What is missing from them. */
  notes: string[];
}

function outcomeOf(run: Run, find: Find | undefined): Outcome {
  return {
    id: run.id,
    repeat: run.repeat,
    seed: run.seed,
    evaluations: run.evaluations,
    generations: run.generations,
    evaluationsToClosest: run.evaluationsToClosest,
    generationsToClosest: run.generationsToClosest,
    evaluationsToOptimal: run.evaluationsToOptimal,
    spent: run.evaluationsToClosest ?? run.evaluations,
    successes: run.evaluationsToClosest === null ? 0 : 1,
    error: find?.error ?? null,
    length: find?.length ?? null,
    ms: run.timing.ms,
  };
}

function winnerOf({ length: _, evaluation: __, ...winner }: Find): Winner {
  return winner;
}

function missingRuns({ experiment, instances }: Results, stored: number): string[] {
  const planned = experiment.algorithms.length * instances.length * experiment.repeats;
  if (stored === 0) return ['Unfinished: no runs are stored.'];
  return stored < planned ? [`Unfinished: ${formatCount(stored)} of ${plural(planned, 'run')} stored.`] : [];
}

/** Reads the runs once. The outcomes are the same whatever order the runs come in. */
export async function readOutcomes(results: Results): Promise<Outcomes> {
  const truths = new Map(results.instances.map((truth) => [truth.instance.id, truth]));
  const cells = new Map(results.experiment.algorithms.map(({ name }) => [name, new Map<string, Cell>()]));
  // Beside the exact solver's answers, one best program means nothing.
  const hasWinner = results.instances.every(({ solver }) => solver === null);
  let leader: Find | undefined;
  let stored = 0;
  for await (const run of results.runs()) {
    const truth = truths.get(run.instance.id);
    const own = cells.get(run.algorithm);
    if (!truth || !own) continue;
    stored++;
    const find = findOf(run);
    const cell = own.get(run.instance.id);
    if (cell) cell.runs.push(outcomeOf(run, find));
    else own.set(truth.instance.id, { truth, runs: [outcomeOf(run, find)] });
    if (hasWinner) leader = betterFind(find, leader);
  }
  for (const [name, own] of cells) {
    for (const { runs } of own.values()) runs.sort((a, b) => a.repeat - b.repeat);
    cells.set(name, new Map([...own].sort(([a], [b]) => ascending(a, b))));
  }
  return { cells, winner: leader ? winnerOf(leader) : null, notes: missingRuns(results, stored) };
}
