import { group } from 'd3-array';
import type { Results } from '../../experiment/records.js';
import { formatCount } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import { conclude, type Pair } from './comparisons.js';
import { type Costs, costsOf } from './costs.js';
import type { Match } from './measures.js';
import type { Cell, Outcomes } from './outcomes.js';
import { singlySentence } from './sentences.js';
import type { Comparison } from './summary.js';

/** Pairs grow with the square of the algorithms. A baseline lifts this limit. */
export const MAX_PAIRED_ALGORITHMS = 200;
/** Pairs times instances. Past it, no test within one instance would survive the correction. */
export const MAX_INSTANCE_COMPARISONS = 10_000;

export interface Comparisons {
  overall: Comparison[];
  byInstance: Map<string, Comparison[]>;
  notes: string[];
}

function pairsOf(names: string[], baseline: string | undefined): [a: string, b: string][] {
  if (baseline !== undefined)
    return names.filter((name) => name !== baseline).map((name) => [name, baseline]);
  return names.flatMap((a, index) => names.slice(index + 1).map((b): [string, string] => [a, b]));
}

function costsByInstance(own: Map<string, Cell> | undefined, tested: Set<string>): Map<string, Costs> {
  return new Map(Array.from(own ?? [], ([id, cell]) => [id, costsOf(cell, tested.has(id))]));
}

/** Two families of tests, each corrected as a whole: those over all instances, and those within each. */
export function compareAlgorithms(
  { experiment: { baseline }, instances }: Results,
  { cells, tested }: Outcomes,
  presenter: Presenter,
): Comparisons {
  if (baseline === undefined && cells.size > MAX_PAIRED_ALGORITHMS) {
    const note = `More than ${MAX_PAIRED_ALGORITHMS} algorithms are not compared pair by pair. Name a baseline.`;
    return { overall: [], byInstance: new Map(), notes: [note] };
  }
  const pairs = pairsOf([...cells.keys()], baseline);
  const testsWithin = instances.length === 1 || pairs.length * instances.length <= MAX_INSTANCE_COMPARISONS;
  const costs = new Map(
    [...new Set(pairs.flat())].map((name) => [name, costsByInstance(cells.get(name), tested)]),
  );

  const across: Pair[] = [];
  const within: (Pair & { id: string; pair: number })[] = [];
  for (const [a, b] of pairs) {
    const matches: Match[] = [];
    for (const [id, ofA] of costs.get(a) ?? []) {
      const ofB = costs.get(b)?.get(id);
      if (!ofB) continue;
      const match = { a: ofA, b: ofB };
      matches.push(match);
      if (testsWithin) within.push({ a, b, matches: [match], id, pair: across.length });
    }
    if (matches.length > 0) across.push({ a, b, matches });
  }

  const concluded = conclude(within, presenter);
  const byPair = group(concluded, (_, index) => within[index].pair);
  const overall = conclude(across, presenter);
  for (const [pair, comparison] of overall.entries()) {
    if (comparison.test === 'stratified') comparison.sentence += singlySentence(byPair.get(pair) ?? []);
  }
  const note = `Tests within each ${presenter.instanceName} are left out: there would be over ${formatCount(MAX_INSTANCE_COMPARISONS)}.`;
  return {
    overall,
    byInstance: group(concluded, (_, index) => within[index].id),
    notes: testsWithin ? [] : [note],
  };
}
