import type { InstanceRecord } from '../../experiment/records.js';
import { formatCount, plural } from '../../format.js';
import { successCount, withoutWeakest } from '../charts/data/scores.js';
import { goalName, onInstance, type Series, type Study } from '../charts/data/study.js';
import { capitalised } from '../charts/figure.js';
import { convergenceChart } from '../charts/kinds/convergence.js';
import { INK } from '../charts/style.js';
import { errorText } from '../tables/summary-tables.js';
import type { BestRuns } from './best-runs.js';
import type { InstanceView, ProgramCard } from './page-data.js';

/** The picker stops at whichever it reaches first, which keeps the page small. */
export const MAX_PAGE_INSTANCES = 200;
const MAX_PICKER_BYTES = 2_500_000;

function quality({ presenter }: Study, error: number, length: number | null): string {
  const operations = length === null ? '' : `, ${plural(length, 'operation')}`;
  return `${capitalised(presenter.errorName)} ${errorText(error)}${operations}.`;
}

function solverCards(study: Study): ProgramCard[] {
  const [{ optimum, goal, solver }] = study.instances;
  if (optimum === null || goal.error === null) return [];
  const cost = solver ? [`Proven best, after ${plural(solver.expressions, 'expression')}.`] : [];
  const facts = [quality(study, goal.error, goal.length), ...cost];
  return [
    {
      name: solver ? 'Exact solver' : 'Known optimum',
      colour: INK,
      facts,
      view: study.presenter.view(optimum),
    },
  ];
}

function algorithmCard(
  study: Study,
  { algorithm: { name }, colour, traces }: Series,
  bestRuns: BestRuns,
): ProgramCard {
  const [{ instance, goal }] = study.instances;
  const run = bestRuns.of(instance.id, name);
  if (!run) return { name, colour, facts: ['No run found a legal program.'], view: null };
  const runs = plural(traces.length, 'run');
  const record =
    goal.error === null
      ? `The best of ${runs}.`
      : `${formatCount(successCount(traces))} of ${runs} reached ${goalName(study)}.`;
  return {
    name,
    colour,
    facts: [
      `${quality(study, run.error, run.length)} Found at evaluation ${formatCount(run.evaluation)}.`,
      record,
    ],
    view: study.presenter.view(run.best),
    runId: run.id,
  };
}

function instanceView(study: Study, bestRuns: BestRuns): InstanceView {
  const { points: _, ...convergence } = convergenceChart(study, 'evaluations');
  return {
    label: study.presenter.label(study.instances[0].instance),
    convergence,
    cards: [...solverCards(study), ...study.series.map((series) => algorithmCard(study, series, bestRuns))],
  };
}

/** The picker's entries: as many of these instances as fit. */
export function instanceViews(whole: Study, instances: InstanceRecord[], bestRuns: BestRuns): InstanceView[] {
  const views: InstanceView[] = [];
  let bytes = 0;
  for (const truth of instances.filter((truth) => whole.instances.includes(truth))) {
    const view = instanceView(withoutWeakest(onInstance(whole, truth)), bestRuns);
    bytes += Buffer.byteLength(JSON.stringify(view));
    if (bytes > MAX_PICKER_BYTES) break;
    views.push(view);
  }
  return views;
}
