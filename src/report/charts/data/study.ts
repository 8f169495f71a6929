import { ascending, sum } from 'd3-array';
import type { Algorithm, InstanceRecord, Results, Run } from '../../../experiment/records.js';
import { plural } from '../../../format.js';
import { presenterOf } from '../../../problems/kinds.js';
import type { Presenter } from '../../../problems/problem.js';
import { type LineStyle, lineStyle } from '../style.js';
import { labelsFor } from './labels.js';
import { type Trace, traceOf } from './trace.js';

/** An algorithm's runs, and how every chart draws it. */
export interface Series extends LineStyle {
  algorithm: Algorithm;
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
}

function studyOf(presenter: Presenter, instances: InstanceRecord[], all: Series[]): Study {
  const series = all.filter(({ traces }) => traces.length > 0);
  const run = new Set(series.flatMap(({ traces }) => traces.map(({ truth }) => truth)));
  return {
    presenter,
    instances: instances.filter((truth) => run.has(truth)),
    series,
    algorithmCount: series.length,
  };
}

/** Reads the runs once, and shows each to `onRun`. The study is the same whatever order they come in. */
export async function readStudy(results: Results, onRun?: (run: Run) => void): Promise<Study> {
  const { algorithms, budget, problem } = results.experiment;
  const truths = new Map(results.instances.map((truth) => [truth.instance.id, truth]));
  const tracesByName = new Map(algorithms.map(({ name }) => [name, [] as Trace[]]));
  for await (const run of results.runs()) {
    const truth = truths.get(run.instance.id);
    if (truth) tracesByName.get(run.algorithm)?.push(traceOf(run, truth, budget));
    onRun?.(run);
  }
  const labels = labelsFor([...tracesByName.keys()]);
  const series = [...tracesByName.values()].map((traces, index) => ({
    algorithm: algorithms[index],
    label: labels[index],
    ...lineStyle(index),
    traces: traces.sort((a, b) => ascending(a.truth.instance.id, b.truth.instance.id) || a.repeat - b.repeat),
  }));
  return studyOf(presenterOf(problem), results.instances, series);
}

/** Algorithms keep their colours. */
export function withAlgorithms(study: Study, keep: (algorithm: Algorithm) => boolean): Study {
  return studyOf(
    study.presenter,
    study.instances,
    study.series.filter(({ algorithm }) => keep(algorithm)),
  );
}

export function onInstance(study: Study, truth: InstanceRecord): Study {
  const series = study.series.map((one) => ({
    ...one,
    traces: one.traces.filter((trace) => trace.truth === truth),
  }));
  return studyOf(study.presenter, [truth], series);
}

export function allTraces(study: Study): Trace[] {
  return study.series.flatMap(({ traces }) => traces);
}

/** Whether success is defined on every instance. */
export function hasGoal(study: Study): boolean {
  return study.instances.every(({ goal }) => goal.error !== null);
}

export function hasShortest(study: Study): boolean {
  return study.instances.every(({ goal }) => goal.length !== null);
}

/** `the proven distance` where a solver proved it on every instance, else `the lowest possible distance`. */
export function goalName({ instances, presenter }: Study): string {
  return `the ${instances.every(({ solver }) => solver) ? 'proven best' : 'lowest possible'} ${presenter.errorName}`;
}

/** `2,880 runs on 16 puzzles`, for a subtitle. */
export function scopeOf({ series, instances, presenter, algorithmCount }: Study): string {
  const runs = plural(
    sum(series, ({ traces }) => traces.length),
    'run',
  );
  const place =
    instances.length === 1
      ? presenter.label(instances[0].instance)
      : plural(instances.length, presenter.instanceName);
  const cut =
    series.length < algorithmCount ? `, by the best ${series.length} of ${algorithmCount} algorithms` : '';
  return `${runs} on ${place}${cut}`;
}
