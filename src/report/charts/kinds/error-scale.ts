import { isSettled } from '../../../analysis/summary/proof.js';
import type { Presenter } from '../../../problems/problem.js';
import { errorText } from '../../tables/summary-tables.js';
import { fittedAxis } from '../axes.js';
import { hasGoal, type Study } from '../data/study.js';
import { gapOf, type Trace } from '../data/trace.js';
import { capitalised } from '../figure.js';
import type { GuidedAxis } from '../line-chart.js';

/** How a chart shows errors. */
interface ErrorScale {
  /** `distance`, or `distance above the optimum`. */
  name: string;
  of(trace: Trace, error: number): number;
  /** An axis for these values, with the optimum and any references drawn across it. */
  axis(title: string, values: (number | null)[]): GuidedAxis;
}

/** Errors as they are where all instances share one optimum or some have none known, else as gaps, so that instances can be pooled. */
export function errorScale(study: Study, references: Presenter['references'] = []): ErrorScale {
  const { instances, presenter } = study;
  const [{ goal }] = instances;
  const raw = !hasGoal(study) || instances.every((truth) => truth.goal.error === goal.error);
  const optimum = raw ? (goal.error as number) : 0;
  const optimumName = instances.every(isSettled) ? 'Proven optimum' : 'Lowest possible';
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
    name: raw ? presenter.errorName : `${presenter.errorName} above the optimum`,
    of: raw ? (_, error) => error : gapOf,
    axis: (title, values) => ({
      axis: fittedAxis(capitalised(title), [...values, ...guides.map(({ value }) => value)]),
      guides,
    }),
  };
}
