import { betterFind, type Find } from '../../analysis/outcomes.js';
import type { Algorithm, InstanceRecord } from '../../experiment/records.js';
import { formatCount, plural } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import { figuresOf } from '../charts/catalogue.js';
import {
  goalOf,
  onInstance,
  type Series,
  type Study,
  successCount,
  withoutWeakest,
} from '../charts/study.js';
import { qualityText, solverCard } from './cards.js';
import { type InstanceView, type PageChart, type ProgramCard, pageChart } from './page-data.js';

/** By instance id, then by algorithm, the best run. */
export type BestRuns = Map<string, Map<string, Find | undefined>>;

/** The picker stops at whichever it reaches first, which keeps the page small. */
export const MAX_PAGE_INSTANCES = 200;
const MAX_PICKER_CHARACTERS = 2_500_000;

const BASELINES: readonly unknown[] = ['random', 'hill-climb', 'anneal'];
const isBaseline = ({ search }: Algorithm): boolean => BASELINES.includes(search);

function algorithmCard(study: Study, { name, colour, traces }: Series, run: Find | undefined): ProgramCard {
  const { instances, presenter } = study;
  if (!run) return { name, colour, facts: ['No run found a legal program.'], view: null };
  const runs = plural(traces.length, 'run');
  const record =
    instances[0].goal.error === null
      ? `The best of ${runs}.`
      : `${formatCount(successCount(traces))} of ${runs} reached ${goalOf(study)}.`;
  const found = `${qualityText(run.best, presenter)} Found at evaluation ${formatCount(run.evaluation)}.`;
  const { view } = run.problem ? presenterOf(run.problem) : presenter;
  return { name, colour, facts: [found, record], view: view(run.best), runId: run.id };
}

function cardsOf(study: Study, bestRuns: BestRuns): Pick<InstanceView, 'leaders' | 'others'> {
  const [truth] = study.instances;
  const findBy = ({ name }: Series): Find | undefined => bestRuns.get(truth.instance.id)?.get(name);
  const evolving = study.series.filter(({ algorithm }) => !isBaseline(algorithm));
  const best = (evolving.length > 0 ? evolving : study.series).map(findBy).reduce(betterFind, undefined);
  const cards = study.series
    .filter(({ traces }) => !traces[0].isRival)
    .map((series) => algorithmCard(study, series, findBy(series)));
  const leader = cards.find(({ name }) => name === best?.algorithm);
  if (leader && cards.length > 1) leader.badge = evolving.length > 0 ? "GP's best" : 'The best';
  return {
    leaders: [solverCard(truth, study.presenter), leader].filter((card) => card !== undefined),
    others: cards.filter((card) => card !== leader),
  };
}

function chartsOf(study: Study, position: number): PageChart[] {
  const flags = { instance: study.instances[0].instance.id };
  const place = `${study.presenter.instanceName.replace(' ', '-')}-${position}`;
  return (['convergence', 'front', 'test'] as const).flatMap((name) =>
    figuresOf(name, study, []).map((figure) => pageChart(name, `${name}-${place}`, { ...figure, flags })),
  );
}

/** The picker's entries: as many of these instances as fit, in the experiment's order. */
export function instanceViews(whole: Study, wanted: InstanceRecord[], bestRuns: BestRuns): InstanceView[] {
  const views = new Map<InstanceRecord, InstanceView>();
  let characters = 0;
  for (const truth of wanted.filter((truth) => whole.instances.includes(truth))) {
    const study = withoutWeakest(onInstance(whole, truth));
    const view = {
      id: truth.instance.id,
      label: study.presenter.label(truth.instance),
      // The charts of a lone instance are those of the whole experiment.
      charts: whole.instances.length > 1 ? chartsOf(study, whole.instances.indexOf(truth) + 1) : [],
      ...cardsOf(study, bestRuns),
    };
    characters += JSON.stringify(view).length;
    if (characters > MAX_PICKER_CHARACTERS) break;
    views.set(truth, view);
  }
  return whole.instances.flatMap((truth) => views.get(truth) ?? []);
}
