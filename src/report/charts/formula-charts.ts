import { plural } from '../../format.js';
import { predictionsOf } from '../../problems/regression/answer.js';
import { inputNamed, MAX_LEVELS } from '../../problems/regression/data/categories.js';
import { type DataSet, firstEqualRows, sampleRows } from '../../problems/regression/data/data-set.js';
import { type Formula, sizeOf, variablesOf } from '../../problems/regression/formula/formula.js';
import type { Loss } from '../../problems/regression/loss.js';
import type { Split } from '../../problems/regression/setup.js';
import { linearAxis } from './axes.js';
import type { Drawing, Line } from './drawing.js';
import { heightsOf, lineChart, xValuesOf } from './line-chart.js';
import { axisFor, curveOver, MOST_DOTS, predictionChart, scatter } from './prediction-chart.js';
import { INK, lineStyle, pale } from './style.js';
import { labelsFor } from './text.js';

interface Group {
  label: string;
  rows: DataSet;
  predicted: Float64Array;
}

/** The formula along the input at `along`, once for each combination of the text columns that it uses. */
function curvesOf(
  formula: Formula,
  rows: DataSet,
  along: number,
  dots: Line[],
  isLogarithmic: boolean,
): Line[] {
  const { variables, names, inputs } = rows;
  const others = variablesOf(formula)
    .map((variable) => variables.indexOf(variable))
    .filter((input) => input !== along);
  const firsts = others.length > 0 ? new Set(firstEqualRows(others.map((input) => inputs[input]))) : [0];
  return [...firsts].slice(0, MAX_LEVELS).map((row, index) => {
    const valuesAt = (xs: Float64Array): Float64Array =>
      predictionsOf(formula, {
        variables,
        inputs: inputs.map((column, input) => (input === along ? xs : xs.map(() => column[row]))),
      });
    const named = others.filter((input) => inputs[input][row] === 1).map((input) => names[input]);
    const [label] = labelsFor([named.join(', ') || (others.length > 0 ? 'Otherwise' : 'Formula')]);
    return {
      label,
      ...lineStyle(index + 2),
      ...(others.length === 0 && { colour: INK, dash: [] }),
      points: curveOver(dots, valuesAt, isLogarithmic),
    };
  });
}

/** The residuals against the predictions; or, where one input of numbers matters, against that and beneath the curve. */
function residualChart(formula: Formula, groups: Group[], loss: Loss): Drawing {
  const train = groups[0].rows;
  const numeric = [...train.names.keys()].filter(
    (input) => inputNamed(train.names[input], train.categories).level === undefined,
  );
  const used = numeric.filter((input) => variablesOf(formula).includes(train.variables[input]));
  const [along] = [used, numeric].find(({ length }) => length === 1) ?? [];
  const isRelative = loss === 'relative';
  const [target, input] = labelsFor([train.targetName, train.names[along ?? 0]]);

  /** Dots for the rows, and error bars where the table gave them. */
  const linesOf = (heightOf: (actual: number, predicted: number) => number): Line[] =>
    groups.flatMap(({ label, rows, predicted }, index) => {
      const xs = along === undefined ? predicted : rows.inputs[along];
      const at = (row: number, shift: number) => ({
        x: xs[row],
        y: heightOf(rows.target[row] + shift, predicted[row]),
      });
      const ys = predicted.map((_, row) => at(row, 0).y);
      const dots = scatter(label, lineStyle(index).colour, xs, ys);
      if (rows.weighting !== 'sigma' || !rows.weights) return dots;
      const points = Array.from(rows.weights).flatMap((weight, row) => [
        at(row, -(weight ** -0.5)),
        at(row, weight ** -0.5),
        { x: xs[row], y: null },
      ]);
      return [dots, { label: 'Error bars', colour: pale(dots.colour), dash: [], points }];
    });

  const data = linesOf((actual) => actual);
  const x = axisFor(along === undefined ? `Predicted ${target}` : input, xValuesOf(data), isRelative);
  const residuals = linesOf((actual, predicted) =>
    isRelative ? Math.log(actual / predicted) : actual - predicted,
  );
  const axis = { ...linearAxis('Residual', [0, ...heightsOf(residuals)]), guides: [{ value: 0, label: '' }] };
  const subtitle = `A residual is ${isRelative ? 'log(actual / predicted)' : 'actual − predicted'}`;
  if (along === undefined)
    return lineChart({ title: 'Residuals', subtitle }, x, [{ axis, lines: residuals }]);
  const lines = [...data, ...curvesOf(formula, train, along, data, x.type === 'magnitude')];
  return lineChart({ title: 'The fitted curve, and its residuals', subtitle }, x, [
    { axis: axisFor(target, heightsOf(lines), isRelative), lines },
    { axis, lines: residuals },
  ]);
}

/** As many rows as a chart can show. */
export function drawnRows({ train, test }: Split): Split {
  return { train: sampleRows(train, MOST_DOTS, 'plot'), test: test && sampleRows(test, MOST_DOTS, 'plot') };
}

/** A formula over the rows: its residuals, beneath its curve where it has one, and its predictions. */
export function formulaCharts(
  formula: Formula,
  { train, test }: Split,
  loss: Loss,
): Record<'residuals' | 'predictions', Drawing> {
  const groups = Object.entries({ 'Training rows': train, 'Test rows': test }).flatMap(([label, own]) => {
    const rows = own && { ...own, variables: train.variables };
    return rows ? [{ label, rows, actual: rows.target, predicted: predictionsOf(formula, rows) }] : [];
  });
  const heading = {
    title: 'Predicted against actual',
    subtitle: `A formula of ${plural(sizeOf(formula), 'node')}`,
  };
  return {
    residuals: residualChart(formula, groups, loss),
    predictions: predictionChart(heading, train.targetName, groups, loss === 'relative'),
  };
}
