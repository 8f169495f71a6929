import { MANY_ROWS, predictionsOf } from '../../problems/regression/answer.js';
import { sampleRows } from '../../problems/regression/data/data-set.js';
import type { FitResult } from '../../problems/regression/fit-result.js';
import { operatorsBeside, parseFormula } from '../../problems/regression/formula/formula.js';
import { frontChart } from '../../report/charts/front-chart.js';
import { laidOut } from '../../report/charts/layout.js';
import { predictionChart } from '../../report/charts/prediction-chart.js';
import { lineStyle } from '../../report/charts/style.js';
import { saveFigure } from '../report/render.js';
import type { FitData } from './fit.js';

const PANEL = { width: 600, height: 620 };

/** The front, and beside it the recommended formula's predictions against the actual values. */
export async function plotFit(file: string, result: FitResult, { train, test }: FitData): Promise<void> {
  const { variables, front, best, provenFront, provenUpTo, provenAmong } = result;
  const fronts = frontChart(
    { title: 'Error against length', subtitle: provenAmong ? `Proven among ${provenAmong}` : '' },
    {
      errorName: 'RMS error',
      fronts: [
        { label: 'recommended', ...lineStyle(1), points: [best] },
        { label: 'front', ...lineStyle(0), points: front },
      ],
      proven: provenUpTo === null ? undefined : { points: provenFront, upTo: provenUpTo, among: provenAmong },
    },
  );
  const formula = parseFormula(best.rpn, operatorsBeside(variables));
  const groups = Object.entries({ 'Training rows': train, 'Test rows': test }).flatMap(([label, all]) => {
    const rows = all && sampleRows({ ...all, variables }, MANY_ROWS, 'plot');
    return rows ? [{ label, actual: rows.target, predicted: predictionsOf(formula, rows) }] : [];
  });
  const heading = {
    title: 'Predicted against actual',
    subtitle: `The recommended formula, of ${best.size} nodes`,
  };
  const predictions = predictionChart(heading, result.target, groups);
  await saveFigure(file, laidOut(fronts, PANEL), laidOut(predictions, PANEL));
}
