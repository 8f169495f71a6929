import { postorder } from '../../engine/program-tree.js';
import { InputError } from '../../errors.js';
import { listText, plural } from '../../format.js';
import { quote } from '../../tables/cells.js';
import { answerOf, MANY_ROWS, predictionsOf } from './answer.js';
import { type DataSet, sampleRows } from './data/data-set.js';
import { type FitModel, modelOf } from './fit-result.js';
import { leastMinimum } from './fitting/multi-start.js';
import { withValues } from './fitting/parameter-fitter.js';
import { linearFitOf, Residuals, uncertaintyOf } from './fitting/uncertainty.js';
import { type Form, formOf, readForm } from './formula/form.js';
import { type Formula, leaf, operatorOf } from './formula/formula.js';
import { type Loss, residualsOf, withLoss } from './loss.js';
import {
  DATA_ROUNDING,
  grammarOf,
  lossesFor,
  type Split,
  setupWith,
  spreadOf,
  toleranceOf,
} from './setup.js';

/** Published fits are mostly ordinary least squares, so `auto` leaves it only for an error this many times smaller. */
const PLAINLY_BETTER = 3;
const DIGITS = [8, 10, 12, 14, 17];

/** A leading minus is a factor of -1, which a number takes in. */
function withSignsTakenIn({ label, children }: Formula): Formula {
  const operands = children.map(withSignsTakenIn);
  const [sign, number] = operands.map((operand) => operand.label);
  return label === '*' && sign === -1 && typeof number === 'number'
    ? leaf(-number)
    : { label, children: operands };
}

function checkDetermined({ parameters }: Form, fitted: Formula, rows: DataSet): void {
  const places = parameters.map((parameter) => parameter.places);
  const [set] = linearFitOf(new Residuals(fitted, rows), places).confounded;
  if (!set) return;
  const names = listText(set.map((index) => quote(parameters[index].name)));
  const fault = set.length > 1 ? `tell the parameters ${names} apart` : `determine the parameter ${names}`;
  throw new InputError(
    `The data cannot ${fault}: other values fit just as well. Put a number in place of one, or correct a name that was meant for a column.`,
  );
}

/** Fits the parameters of a form that the user gives, with no search for another. */
export function fitForm(
  data: Split,
  {
    formula: text,
    start = {},
    loss,
    seed,
  }: { formula: string; start?: Record<string, number>; loss: Loss | 'auto'; seed: string | number },
): FitModel & { evaluations: number } {
  const used = postorder(readForm(text).formula).flatMap((node) => operatorOf(node) ?? []);
  const problem = setupWith(grammarOf({ operators: [...used, '+', '*', 'exp'] }), data);
  const form = formOf(text, start, problem.train);
  const places = form.parameters.map((parameter) => parameter.places);
  const rows = problem.train.target.length;
  if (places.length > rows)
    throw new InputError(
      `The formula has ${plural(places.length, 'parameter')}, and there are only ${rows} rows to fit them to.`,
    );

  const fits = lossesFor(problem, loss).map((each) => {
    const setup = withLoss(problem, each);
    const errorAt = (values: number[]): number => {
      const predictions = predictionsOf(withValues(form.formula, places, values), setup.train);
      const error = spreadOf(residualsOf(predictions, setup.train), undefined, 0);
      return Number.isNaN(error) ? Infinity : error;
    };
    const { values, evaluations } = leastMinimum(form, setup.train, String(seed));
    return {
      setup,
      values,
      evaluations,
      errorAt,
      error: Math.max(errorAt(values), toleranceOf(setup.train)),
    };
  });
  const [plain] = fits;
  // In data that are exact but for their last digit, there are no errors to choose a loss by.
  const isExact = plain.error < toleranceOf(plain.setup.train) * DATA_ROUNDING.within;
  const { setup, values, errorAt, error } =
    fits.findLast((fit) => !isExact && fit.error * PLAINLY_BETTER < plain.error) ?? plain;
  if (error === Infinity)
    throw new InputError(
      'No values were found for which the formula is defined on every row. Look for a logarithm, a root, a power or a division that some row does not allow, or give starting values.',
    );
  const rounded = DIGITS.map((digits) => values.map((value) => Number(value.toPrecision(digits))));
  const shown = rounded.find((each) => errorAt(each) <= error * (1 + 1e-9)) ?? values;
  const fitted = withValues(form.formula, places, values);
  checkDetermined(form, fitted, setup.train);
  const estimates = uncertaintyOf(fitted, setup.train, places);
  const parameters = form.parameters.map(({ name }, index) => ({
    name,
    ...estimates[index],
    value: shown[index],
  }));
  const best = answerOf(withSignsTakenIn(withValues(form.formula, places, shown)), setup);
  return {
    ...modelOf(setup, sampleRows(setup.train, MANY_ROWS, String(seed)), {
      ...best,
      proven: false,
      parameters,
    }),
    form: text,
    evaluations: fits.reduce((sum, fit) => sum + fit.evaluations, 0),
  };
}
