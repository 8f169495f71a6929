import { ascending, count, extent, groups } from 'd3-array';
import { type Merit, meritsOf, rankingOf } from '../../analysis/lead.js';
import type { Cell } from '../../analysis/outcomes.js';
import { goalName, isDeclared } from '../../analysis/proof.js';
import type { Algorithm, InstanceRecord, Results, Run } from '../../experiment/records.js';
import { formatCount, plural } from '../../format.js';
import { presenterOf } from '../../problems/kinds.js';
import type { Presenter } from '../../problems/problem.js';
import { type LineStyle, lineStyle } from './style.js';
import { labelsFor } from './text.js';
import { type Trace, traceOf } from './trace.js';

/** An algorithm's runs, and how every chart draws it. */
export interface Series extends LineStyle {
  algorithm: Algorithm;
  /** The algorithm's name, and how a legend shows it. */
  name: string;
  label: string;
  traces: Trace[];
}

/** The stored runs, as the charts read them. Every series and every instance in it has a run. */
export interface Study {
  presenter: Presenter;
  instances: InstanceRecord[];
  series: Series[];
  /** How many algorithms it would hold, had the weakest not been left out. */
  algorithmCount: number;
  /** Whether runs were left out, to keep within MAX_CHARTED_RUNS. */
  isSample: boolean;
  /** Whether charts draw what the exact solver proved and spent. */
  showsSolver: boolean;
}

/** Bounds the memory. A larger experiment is drawn from its first repeats, and if need be its first instances. */
const MAX_CHARTED_RUNS = 200_000;

/** The study with only these series, which keep their colours, less the series and the instances that have no run. */
export function narrowedTo(study: Omit<Study, 'series' | 'algorithmCount'>, all: Series[]): Study {
  const series = all.filter(({ traces }) => traces.length > 0);
  const run = new Set(series.flatMap(({ traces }) => traces.map(({ truth }) => truth)));
  const instances = study.instances.filter((truth) => run.has(truth));
  return { ...study, instances, series, algorithmCount: series.length };
}

/** Reads the runs once, and shows each to `onRun`. The study is the same whatever order they come in. */
export async function readStudy(results: Results, onRun?: (run: Run) => void): Promise<Study> {
  const { algorithms, budget, problem } = results.experiment;
  const runsEach = MAX_CHARTED_RUNS / algorithms.length;
  const truths = new Map(results.instances.slice(0, runsEach).map((truth) => [truth.instance.id, truth]));
  const repeats = Math.floor(runsEach / truths.size);
  const presenter = presenterOf(problem);
  let isSample = truths.size < results.instances.length;
  const tracesByName = new Map(algorithms.map(({ name }) => [name, [] as Trace[]]));
  for await (const run of results.runs()) {
    const truth = truths.get(run.instance.id);
    if (truth && (run.repeat < repeats || run.isRival))
      tracesByName.get(run.algorithm)?.push(traceOf(run, truth, budget, presenter));
    else if (truth) isSample = true;
    onRun?.(run);
  }
  const labels = labelsFor([...tracesByName.keys()]);
  const series = [...tracesByName.values()].map((traces, index) => ({
    algorithm: algorithms[index],
    name: algorithms[index].name,
    label: labels[index],
    ...lineStyle(index),
    traces: traces.sort((a, b) => ascending(a.truth.instance.id, b.truth.instance.id) || a.repeat - b.repeat),
  }));
  return narrowedTo({ presenter, isSample, showsSolver: true, instances: results.instances }, series);
}

export function onInstance(study: Study, truth: InstanceRecord): Study {
  const series = study.series.map((one) => ({
    ...one,
    traces: one.traces.filter((trace) => trace.truth === truth),
  }));
  return narrowedTo(study, series);
}

export function allTraces(study: Study): Trace[] {
  return study.series.flatMap(({ traces }) => traces);
}

/** Whether success is defined on every instance. */
export function hasGoal(study: Study): boolean {
  return study.instances.every(({ goal }) => goal.error !== null);
}

export function hasApplications(study: Study): boolean {
  return allTraces(study).every(({ applications, isRival }) => isRival || !Number.isNaN(applications));
}

export function hasShortest(study: Study): boolean {
  return study.instances.every(({ goal }) => goal.length !== null);
}

/** What a success reaches. */
export const goalOf = ({ instances, presenter }: Study): string => goalName(instances, presenter);

/** What reaches the goal's length. */
export function shortProgram({ instances }: Study): string {
  return instances.some(isDeclared) ? 'a program within the declared length' : 'a shortest program';
}

/** `160 runs per algorithm on 16 puzzles`, for a subtitle. It holds whichever lines are hidden. */
export function scopeOf(study: Study): string {
  const { series, instances, presenter, algorithmCount, isSample } = study;
  const [fewest = 0, most = 0] = extent(series, ({ traces }) => traces.length);
  const runs = `${fewest < most ? `${formatCount(fewest)} to ` : ''}${plural(most, 'run')}${series.length > 1 ? ' per algorithm' : ''}`;
  const place =
    instances.length === 1
      ? presenter.label(instances[0].instance)
      : plural(instances.length, presenter.instanceName);
  const cut =
    series.length < algorithmCount ? `, by the best ${series.length} of ${algorithmCount} algorithms` : '';
  return `${isSample ? 'the first ' : ''}${runs} on ${place}${cut}`;
}

/** More lines or bars than this cannot be told apart. */
const MAX_CHARTED_ALGORITHMS = 30;

export function successCount(traces: Trace[]): number {
  return count(traces, (trace) => trace.evaluationsToClosest);
}

/** A series' runs on each instance, as the summary takes them. */
export function cellsOf({ traces }: Series, tested?: Set<InstanceRecord>): Cell[] {
  return groups(traces, ({ truth }) => truth).map(([truth, runs]) => ({
    truth,
    runs,
    isTested: tested?.has(truth) === true && !runs[0].isRival,
  }));
}

/** The figures by which the summary ranks the series, in their order. */
export function meritsIn(study: Study): Merit[] {
  const tested = new Set(allTraces(study).flatMap(({ truth, test }) => (test ? truth : [])));
  return meritsOf(study.series.map((one) => ({ name: one.name, cells: cellsOf(one, tested) })));
}

/** Leaves out the weakest algorithms where there are too many to draw. */
export function withoutWeakest(study: Study): Study {
  if (study.series.length <= MAX_CHARTED_ALGORITHMS) return study;
  const { ranked } = rankingOf(meritsIn(study));
  const kept = new Set(ranked.slice(0, MAX_CHARTED_ALGORITHMS).map(({ name }) => name));
  const strongest = study.series.filter(({ name }) => kept.has(name));
  return { ...narrowedTo(study, strongest), algorithmCount: study.algorithmCount };
}
