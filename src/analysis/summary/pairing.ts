import { group } from 'd3-array';
import type { Results } from '../../experiment/records.js';
import { formatCount } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import { conclude, type Trial, trialAcross, trialWithin } from './comparisons.js';
import { type Costs, costsOf } from './costs.js';
import type { Outcomes } from './outcomes.js';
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

function sharedBy(
  ofA: Map<string, Costs>,
  ofB: Map<string, Costs>,
): { ids: string[]; costs: [Costs, Costs][] } {
  const ids = [...ofA.keys()].filter((id) => ofB.has(id));
  return { ids, costs: ids.map((id) => [ofA.get(id), ofB.get(id)] as [Costs, Costs]) };
}

/** Two families of tests, each corrected as a whole: those over all instances, and those within each. */
export function compareAlgorithms(
  { experiment: { baseline }, instances }: Results,
  { cells }: Outcomes,
  presenter: Presenter,
): Comparisons {
  if (baseline === undefined && cells.size > MAX_PAIRED_ALGORITHMS) {
    const note = `More than ${MAX_PAIRED_ALGORITHMS} algorithms are not compared pair by pair. Name a baseline.`;
    return { overall: [], byInstance: new Map(), notes: [note] };
  }
  const pairs = pairsOf([...cells.keys()], baseline);
  const testsWithin = instances.length === 1 || pairs.length * instances.length <= MAX_INSTANCE_COMPARISONS;
  const costs = new Map(
    [...new Set(pairs.flat())].map((name) => [
      name,
      new Map(Array.from(cells.get(name) ?? [], ([id, cell]) => [id, costsOf(cell)])),
    ]),
  );

  const across: Trial[] = [];
  const within: { id: string; pair: number; trial: Trial }[] = [];
  for (const [a, b] of pairs) {
    const shared = sharedBy(costs.get(a) ?? new Map(), costs.get(b) ?? new Map());
    if (shared.ids.length === 0) continue;
    const singles =
      testsWithin || shared.ids.length === 1 ? shared.costs.map((both) => trialWithin(a, b, ...both)) : [];
    if (testsWithin)
      within.push(...singles.map((trial, index) => ({ id: shared.ids[index], pair: across.length, trial })));
    across.push(shared.ids.length === 1 ? singles[0] : trialAcross(a, b, shared.costs));
  }

  const concluded = conclude(
    within.map(({ trial }) => trial),
    presenter,
  );
  const byPair = group(concluded, (_, index) => within[index].pair);
  const overall = conclude(across, presenter);
  for (const [pair, comparison] of overall.entries()) {
    if (comparison.verdict === 'too-few' && comparison.instances > 1)
      comparison.sentence += singlySentence(byPair.get(pair) ?? []);
  }
  const note = `Tests within each ${presenter.instanceName} are left out: there would be over ${formatCount(MAX_INSTANCE_COMPARISONS)}.`;
  return {
    overall,
    byInstance: group(concluded, (_, index) => within[index].id),
    notes: testsWithin ? [] : [note],
  };
}
