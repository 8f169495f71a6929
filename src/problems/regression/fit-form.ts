import { postorder } from '../../engine/program-tree.js';
import { InputError } from '../../errors.js';
import { formatCount, listText, plural } from '../../format.js';
import { quote } from '../../tables/cells.js';
import { answerOf, lossOn, MANY_ROWS } from './answer.js';
import { type DataSet, sampleRows } from './data/data-set.js';
import { type FitModel, modelOf } from './fit-result.js';
import { leastMinimum } from './fitting/multi-start.js';
import { type Parameter, uncertaintyOf } from './fitting/uncertainty.js';
import { type Form, formOf, readForm, withValues } from './formula/form.js';
import { type Formula, leaf, operatorOf, sizeOf } from './formula/formula.js';
import { type Loss, withLoss } from './loss.js';
import { DATA_ROUNDING, grammarOf, lossesFor, type Split, setupWith, toleranceOf } from './setup.js';

/** Published fits are mostly ordinary least squares, so `auto` leaves it only for an error this many times smaller. */
const PLAINLY_BETTER = 3;
/** The kernel keeps two doubles for each node on each row. */
const MAX_NODES_BY_ROWS = 100_000_000;
const DIGITS = [8, 10, 12, 14];

/** A leading minus is a factor of -1, which a number takes in. */
function withSignsTakenIn({ label, children }: Formula): Formula {
  const operands = children.map(withSignsTakenIn);
  const [sign, number] = operands.map((operand) => operand.label);
  return label === '*' && sign === -1 && typeof number === 'number'
    ? leaf(-number)
    : { label, children: operands };
}

/** The parameters with their standard errors. It refuses a form whose parameters the rows leave open. */
function estimatesOf(form: Form, values: number[], rows: DataSet): Parameter[] {
  const { estimates, confounded } = uncertaintyOf({ ...form, formula: withValues(form, values) }, rows);
  const [set] = confounded;
  if (!set) return estimates;
  const names = listText(set.map((index) => quote(estimates[index].name)));
  const fault = set.length > 1 ? `tell the parameters ${names} apart` : `determine the parameter ${names}`;
  throw new InputError(
    `The data cannot ${fault}: other values fit just as well. Put a number in place of one, or correct a name that was meant for a column.`,
  );
}

/** Fits the parameters of a form that the user gives, with no search for another. */
export function fitForm(
  data: Split,
  options: { formula: string; start?: Record<string, number>; loss: Loss | 'auto'; seed: string | number },
): FitModel & { evaluations: number } {
  const [text, seed] = [options.formula, String(options.seed)];
  const used = postorder(readForm(text).formula).flatMap((node) => operatorOf(node) ?? []);
  const problem = setupWith(grammarOf({ operators: [...used, '+', '*', 'exp'] }), data);
  const form = formOf(text, options.start ?? {}, problem.train);
  const rows = problem.train.target.length;
  if (form.parameters.length > rows)
    throw new InputError(
      `The formula has ${plural(form.parameters.length, 'parameter')}, and there are only ${rows} rows to fit them to.`,
    );
  const nodes = sizeOf(form.formula);
  if (nodes * rows > MAX_NODES_BY_ROWS)
    throw new InputError(
      `A formula of ${nodes} nodes can be fitted to ${formatCount(MAX_NODES_BY_ROWS / nodes)} rows at most. Take a sample of the rows.`,
    );

  let evaluations = 0;
  const fits = lossesFor(problem, options.loss).map((loss) => {
    const setup = withLoss(problem, loss);
    const { values, evaluations: made } = leastMinimum(form, setup.train, seed);
    evaluations += made;
    const error = Math.max(lossOn(withValues(form, values), setup.train), toleranceOf(setup.train));
    return { setup, values, error };
  });
  const [plain] = fits;
  // In data that are exact but for their last digit, there are no errors to choose a loss by.
  const isExact = plain.error < toleranceOf(plain.setup.train) * DATA_ROUNDING.within;
  const { setup, values, error } =
    fits.findLast((fit) => !isExact && fit.error * PLAINLY_BETTER < plain.error) ?? plain;
  if (error === Infinity)
    throw new InputError(
      'No values were found for which the formula is defined on every row. Look for a logarithm, a root, a power or a division that some row does not allow, or give starting values.',
    );
  const { train } = setup;
  const rounded = DIGITS.map((digits) => values.map((value) => Number(value.toPrecision(digits))));
  const shown = rounded.find((each) => lossOn(withValues(form, each), train) <= error * (1 + 1e-9)) ?? values;
  const parameters = estimatesOf(form, values, train).map((each, at) => ({ ...each, value: shown[at] }));
  const best = { ...answerOf(withSignsTakenIn(withValues(form, shown)), setup), proven: false, parameters };
  return { ...modelOf(setup, sampleRows(train, MANY_ROWS, seed), best), form: text, evaluations };
}
