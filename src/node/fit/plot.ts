import type { FitResult } from '../../problems/regression/fit-result.js';
import { operatorsBeside, parseFormula } from '../../problems/regression/formula/formula.js';
import { drawnRows, formulaCharts } from '../../report/charts/formula-charts.js';
import { frontChart } from '../../report/charts/front-chart.js';
import { lineStyle } from '../../report/charts/style.js';
import { saveFigure } from '../report/render.js';
import type { FitData } from './fit.js';

const PANEL = { width: 600, height: 620 };

/** Any search's front, the recommended formula's predictions against the actual values, and its residuals. */
export async function plotFit(file: string, result: FitResult, data: FitData): Promise<void> {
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
  const { predictions, residuals } = formulaCharts(formula, drawnRows(data), result.loss);
  const charts = result.form ? [predictions, residuals] : [fronts, predictions, residuals];
  await saveFigure(file, charts, PANEL);
}
