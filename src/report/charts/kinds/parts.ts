import { groups } from 'd3-array';
import { goalLabel, goalWord } from '../../../analysis/proof.js';
import type { InstanceRecord } from '../../../experiment/records.js';
import { capitalised, errorText } from '../../../format.js';
import type { Presenter, SolverCost } from '../../../problems/problem.js';
import { type Axis, fittedAxis } from '../axes.js';
import type { Line, Point, RangedPoint } from '../drawing.js';
import { hasGoal, type Study } from '../study.js';
import { INK, lineStyle } from '../style.js';
import { gapOf, type Trace } from '../trace.js';

/** Of a kind that can have several, such as `sweep`, only this many are drawn. */
export const MAX_CHARTS_OF_A_KIND = 9;

/** A line of an algorithm, or of a method of the exact solver. */
export type NamedLine = Line & { name: string };

export function linesOf({ series }: Study, curve: (traces: Trace[]) => RangedPoint[]): NamedLine[] {
  return series.map((one) => ({ ...one, points: curve(one.traces) }));
}

/** The rows of `plot --json` for these lines. */
export function pointsOf(lines: NamedLine[], row: (point: RangedPoint) => Point): Point[] {
  return lines.flatMap(({ name, points }) => points.map((point) => ({ algorithm: name, ...row(point) })));
}

export function marked(lines: Line[]): Line[] {
  return lines.map((line) => ({ ...line, shape: 'marked' }));
}

/** How a chart shows errors. */
interface ErrorScale {
  /** `distance`, or `distance above the optimum`. */
  name: string;
  of(trace: Trace, error: number): number;
  /** An axis for these values, with the optimum and any references drawn across it. */
  axis(title: string, values: (number | null)[]): Axis;
}

/** Errors as they are where all instances share one optimum or some have none known, else as gaps, so that instances can be pooled. */
export function errorScale(study: Study, references: Presenter['references'] = []): ErrorScale {
  const { instances, presenter } = study;
  const [{ goal }] = instances;
  const raw = !hasGoal(study) || instances.every((truth) => truth.goal.error === goal.error);
  const optimum = raw ? (goal.error as number) : 0;
  const optimumName = goalLabel(instances);
  const guides = [
    ...(hasGoal(study) && study.showsSolver
      ? [{ value: optimum, label: raw ? `${optimumName}: ${errorText(optimum)}` : optimumName }]
      : []),
    ...(raw ? references : []).map(({ label, error }) => ({
      value: error,
      label: `${label}: ${errorText(error)}`,
    })),
  ];
  return {
    name: raw ? presenter.errorName : `${presenter.errorName} above the ${goalWord(instances)}`,
    of: raw ? (_, error) => error : gapOf,
    axis: (title, values) => ({
      ...fittedAxis(capitalised(title), [...values, ...guides.map(({ value }) => value)]),
      guides,
    }),
  };
}

/** One method of the exact solver, and what it spent on each instance that it ran on. */
export interface SolverMethod extends Omit<NamedLine, 'points'> {
  runs: (SolverCost & { truth: InstanceRecord })[];
}

export function solverMethods({ instances, showsSolver }: Study): SolverMethod[] {
  const runs = showsSolver
    ? instances.flatMap((truth) => truth.solvers.map((cost) => ({ ...cost, truth })))
    : [];
  return groups(runs, ({ method }) => method).map(([method, runs], index) => ({
    name: `exact solver (${method})`,
    label: `exact solver (${method})`,
    colour: INK,
    dash: lineStyle(index).dash,
    runs,
  }));
}
