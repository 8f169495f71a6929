import { least, sort, sum } from 'd3-array';
import { postorder } from '../../../engine/program-tree.js';
import { Random } from '../../../engine/random.js';
import { predictionsOf } from '../answer.js';
import { type DataSet, sampleRows } from '../data/data-set.js';
import { type Form, withValues } from '../formula/form.js';
import { variablesOf } from '../formula/formula.js';
import { weightsOf } from '../loss.js';
import { spreadOf, toleranceOf } from '../setup.js';
import { ParameterFitter } from './parameter-fitter.js';

const SAMPLED_ROWS = 400;
/** Descents for each parameter that needs a start. Each begins at the best of a few guesses. */
const DESCENTS = 60;
/** A wave has a narrow minimum at its frequency, and a false one at every other. */
const GUESSES = { usual: 6, wave: 60 };
const STEPS = { rough: 40, fine: 2000 };
/** Minima whose errors differ by less than this share are equally good. */
const SAME_MINIMUM = 1e-6;

interface Minimum {
  values: number[];
  error: number;
}

/** A parameter tends to be of the size of 1, of a column, of a column's spread, or of a power of those. */
function guesserOf(columns: Float64Array[], random: Random): () => number {
  // No feature is narrower than the gap between rows.
  const decades = 1 + Math.log10(Math.max(100, columns[0].length));
  return () => {
    const column = random.pick(columns);
    const kind = random.below(4);
    if (kind === 0) return random.pick(column);
    const scale = [1, random.pick(column) || 1, spreadOf(column) || 1][kind - 1];
    const sign = random.chance(0.7) ? 1 : -1;
    return (
      sign * (scale * 10 ** (1 - decades * random.fraction())) ** random.pick([1, 1, -1, -1, -1, -2, -3])
    );
  };
}

/**
 * Among equal minima, the lower this is the better: the one that wiggles least between the rows, as a wave's
 * aliases wiggle more, and then the one nearest to the given starts, or else to 1.
 */
function oddityOf(form: Form, rows: DataSet, values: number[]): number {
  const fitted = withValues(form, values);
  const inputs = rows.inputs.map((column) => {
    const nudge = 1e-6 * spreadOf(column);
    return column.map((value) => value + nudge);
  });
  const nudged = predictionsOf(fitted, { ...rows, inputs });
  const slopes = predictionsOf(fitted, rows).map((value, row) => value - nudged[row] || 0);
  const distance = sum(form.parameters, ({ start }, index) => {
    const ratio = values[index] / (start || 1);
    return Number(ratio < 0) + Math.log(Math.abs(ratio) || 1) ** 2 / 1000;
  });
  return 100 * Math.log(spreadOf(slopes, undefined, 0) || 1) + distance;
}

/** The values with which a form has the least error on the rows, from its given starts and from many guessed ones. */
export function leastMinimum(
  form: Form,
  rows: DataSet,
  seed: string,
): { values: number[]; evaluations: number } {
  const { formula, parameters } = form;
  const sample = sampleRows(rows, SAMPLED_ROWS, seed);
  // Under the squared loss more parameters are linear, and a start of the wrong sign has an error.
  const weights = sample.loss === 'relative' ? weightsOf(sample) : sample.weights;
  const fitter = new ParameterFitter(form, { ...sample, weights, loss: 'squared' });
  const random = new Random(`${seed}/starts`);
  const used = variablesOf(formula).map((variable) => sample.inputs[sample.variables.indexOf(variable)]);
  const guess = guesserOf([...used, ...used, ...used, sample.target], random);
  const reached = (error: number): Minimum => ({ error, values: fitter.values });

  const given = parameters.map(({ start }) => start ?? 1);
  const minima = [reached(fitter.descend(given, STEPS.fine, 1e-9))];
  const exact = toleranceOf(sample);
  const nextStart = (): number[] => {
    const { values, error } = minima[0];
    const kept = error < Infinity && random.chance(0.5) ? values : undefined;
    const changed = random.pick(fitter.nonlinear);
    return parameters.map(({ start }, index) => {
      if (kept && index !== changed && random.chance(0.7))
        return random.chance(0.8) ? kept[index] : -kept[index];
      return start && random.chance(0.5) ? start * 10 ** (2 * random.fraction() - 1) : guess();
    });
  };
  const guesses = postorder(formula).some(({ label }) => label === 'sin' || label === 'cos')
    ? GUESSES.wave
    : GUESSES.usual;
  for (let descent = 0; descent < DESCENTS * fitter.nonlinear.length; descent++) {
    const starts = Array.from({ length: guesses }, nextStart);
    const errors = starts.map((start) => fitter.descend(start, 0, 0));
    minima.push(reached(fitter.descend(starts[errors.indexOf(Math.min(...errors))], STEPS.rough, 1e-8)));
    minima.sort((a, b) => a.error - b.error || 0);
  }

  const bottom = reached(fitter.descend(minima[0].values, STEPS.fine, 1e-13));
  // Terms of one shape can change places, and widths their signs.
  const [byStart, byValue] = [given, bottom.values].map((each) =>
    sort(fitter.nonlinear, (index) => each[index]),
  );
  const twins = [
    bottom.values.map((value, index) => bottom.values[byValue[byStart.indexOf(index)]] ?? value),
    bottom.values.map(Math.abs),
  ].map((twin) => reached(fitter.descend(twin, STEPS.rough, 1e-8)));
  const ties = [bottom, ...twins, ...minima].filter(
    ({ error }) => error <= bottom.error * (1 + SAME_MINIMUM) + exact,
  );
  const { values } = least(ties, (tie) => oddityOf(form, sample, tie.values)) ?? bottom;
  const whole = new ParameterFitter(form, rows);
  whole.settle(values, STEPS.fine);
  return { values: whole.values, evaluations: fitter.evaluations + whole.evaluations };
}
