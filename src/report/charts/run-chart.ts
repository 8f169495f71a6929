import { goalLabel, isSettled } from '../../analysis/proof.js';
import type { GenerationSample } from '../../engine/history.js';
import { capitalised } from '../../format.js';
import type { GroundTruth, Presenter } from '../../problems/problem.js';
import { type Axis, fittedAxis } from './axes.js';
import type { Drawing } from './drawing.js';
import { heightsOf, lineChart, xValuesOf } from './line-chart.js';
import { lineStyle } from './style.js';
import { formatValue } from './text.js';

/** An axis for the errors of runs on one instance, with a line at its proven optimum or its threshold. */
export function errorAxis(truth: GroundTruth, errorName: string, errors: (number | null)[]): Axis {
  const goal = isSettled(truth) || truth.threshold !== undefined ? truth.goal.error : null;
  const guides = goal === null ? [] : [{ value: goal, label: `${goalLabel([truth])}: ${formatValue(goal)}` }];
  return { ...fittedAxis(capitalised(errorName), [goal, ...errors]), guides };
}

/** One run's best and median error per generation. */
export function runChart(
  title: string,
  generations: GenerationSample[],
  truth: GroundTruth,
  { errorName }: Presenter,
): Drawing {
  const lines = (['best', 'median'] as const).map((measure, index) => ({
    label: capitalised(measure),
    ...lineStyle(index),
    points: generations.map((sample) => ({ x: sample.generation, y: sample[`${measure}Error`] })),
  }));
  const axis = errorAxis(truth, errorName, heightsOf(lines));
  const subtitle = `The best and the median ${errorName} in each generation. Lower is better.`;
  return lineChart({ title, subtitle }, fittedAxis('Generation', xValuesOf(lines), 1), [{ axis, lines }]);
}
