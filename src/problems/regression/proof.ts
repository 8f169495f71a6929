import { withPlace } from '../../errors.js';
import { Enumerator } from '../../exact/enumerator.js';
import type { Language, Target } from '../../exact/language.js';
import { type Proven, prove } from '../../exact/prove.js';
import { checkReach, DEFAULT_WORK, type ExactSetting, maxOperationsOf, reachOf } from '../../exact/reach.js';
import { CountingTable, type Space } from '../../exact/space.js';
import { HashTable } from '../../exact/table.js';
import { type Attachments, type GroundTruth, withoutProof, withProof } from '../problem.js';
import { answerOf, predictionsOf, type RegressionBest } from './answer.js';
import { call, leaf, parseFormula } from './formula/formula.js';
import { loopOf, OPERATOR_TABLE } from './formula/operators.js';
import { type RegressionInstance, type RegressionSettings, setupOf } from './instance.js';
import { isPlain } from './loss.js';
import { meanOf, type Setup, toleranceOf } from './setup.js';

const TYPE = 'number';
/** An error must fall by this share of itself, and by a hundredth of what counts as exact, to count as falling. */
const ROUNDING = 1e-12;
/** Values that differ by less than this share of their size differ by rounding alone. */
const LEAST_VARIATION = 1e-13;
/** A quarter of the formulas end in a power, which takes far longer than a product. */
const SLOWER_WITH_POWERS = 2.5;
const DIGITS = [6, 8, 10, 12, 14, 17];

/** Which of the numbers in `a * f + b` are fitted. One that is not is left out of the formula. */
interface Scaling {
  weight: boolean;
  intercept: boolean;
  form: string;
}

interface Line {
  a: number;
  b: number;
}

/** The last that the operators can write includes all before it. */
const SCALINGS: Scaling[] = [
  { weight: false, intercept: false, form: 'f' },
  { weight: true, intercept: false, form: 'a * f' },
  { weight: false, intercept: true, form: 'f + b' },
  { weight: true, intercept: true, form: 'a * f + b' },
];

/** The formulas without fitted numbers, in doubles. One with a step that is not finite on some row is illegal. */
function languageOf({ train, operators, constants, maxSize }: Setup): Language<Float64Array> {
  const numbers = Array.isArray(constants) ? constants : [];
  return {
    leaves: [
      ...train.variables.map((name, index) => ({ name, gives: TYPE, outputs: train.inputs[index] })),
      ...numbers.map((value) => ({
        name: String(value),
        gives: TYPE,
        // Made only on use, since a table may have too many rows for any proof.
        get outputs(): Float64Array {
          return new Float64Array(train.target.length).fill(value);
        },
      })),
    ],
    operators: operators.map((name) => {
      const { arity, commutes } = OPERATOR_TABLE[name];
      return { name, takes: Array(arity).fill(TYPE), gives: TYPE, commutes, apply: loopOf(name) };
    }),
    returns: TYPE,
    maxSize,
    cellCost: 3,
  };
}

/** The least-squares line from the first `count` values at `at` to the target. */
function lineOf(
  { weight, intercept }: Scaling,
  values: Float64Array,
  at: number,
  count: number,
  target: Float64Array,
): Line {
  let largest = Number.MIN_VALUE;
  let centre = 0;
  let targetCentre = 0;
  for (let row = 0; row < count; row++) {
    largest = Math.max(largest, Math.abs(values[at + row]));
    centre += intercept ? values[at + row] / count : 0;
    targetCentre += intercept ? target[row] / count : 0;
  }
  if (!weight) return { a: 1, b: targetCentre - centre };
  let squares = 0;
  let products = 0;
  for (let row = 0; row < count; row++) {
    // In units of the largest, so that no square overflows.
    const offset = (values[at + row] - centre) / largest;
    squares += offset * offset;
    products += offset * (target[row] - targetCentre);
  }
  const a = squares > count * LEAST_VARIATION * LEAST_VARIATION ? products / squares / largest : 0;
  return { a, b: targetCentre - a * centre };
}

/** What the first `count` rows add to the root mean squared error over all of them. */
function errorOf(
  values: Float64Array,
  at: number,
  count: number,
  a: number,
  b: number,
  target: Float64Array,
): number {
  let sum = 0;
  for (let row = 0; row < count; row++) {
    const residual = a * values[at + row] + b - target[row];
    sum += residual * residual;
  }
  return Math.sqrt(sum / target.length);
}

/** Judges `f` by the root mean squared error of `a * f + b`, worked out as that formula is. */
function scaledTarget(scaling: Scaling, target: Float64Array): Target<Float64Array> {
  const operations = Number(scaling.weight) + Number(scaling.intercept);
  if (operations === 0) return { error: (values, at, count) => errorOf(values, at, count, 1, 0, target) };
  return {
    around: { operations, size: 2 * operations },
    // The best line through some of the rows misses them by no more than the best line through all does.
    error(values, at, count) {
      const { a, b } = lineOf(scaling, values, at, count, target);
      return errorOf(values, at, count, a, b, target);
    },
  };
}

/** A program with the fewest numbers around it, and the fewest digits in those, that keep its error within `most`. */
function answerWithin(tokens: string[], setup: Setup, most: number): RegressionBest {
  const { target } = setup.train;
  const f = parseFormula(tokens.join(' '), setup.operators);
  const values = predictionsOf(f, setup.train);
  const forms = scalingsOf(setup).flatMap((scaling) => {
    const { a, b } = lineOf(scaling, values, 0, values.length, target);
    return DIGITS.map((digits) => ({ ...scaling, a: +a.toPrecision(digits), b: +b.toPrecision(digits) }));
  });
  const isWithin = ({ a, b }: Line): boolean => errorOf(values, 0, values.length, a, b, target) <= most;
  const { weight, intercept, a, b } = forms.find(isWithin) ?? forms[forms.length - 1];
  const weighted = weight ? call('*', leaf(a), f) : f;
  return answerOf(intercept ? call('+', weighted, leaf(b)) : weighted, setup);
}

/** What a proof covers, for those who fit by another loss. */
export const byPlainError = (among: string = 'all formulas'): string =>
  `${among}, by unweighted squared error`;

function scalingsOf({ constants, operators }: Setup): Scaling[] {
  const isFitted = (operator: '*' | '+'): boolean => constants === 'fit' && operators.includes(operator);
  return SCALINGS.filter(
    ({ weight, intercept }) => (!weight || isFitted('*')) && (!intercept || isFitted('+')),
  );
}

/** Throws an InputError, in a fraction of a second, if the solver cannot go as far as `exact` asks. */
export function checkExact(setup: Setup, exact: ExactSetting): void {
  if (typeof exact === 'object')
    checkReach(new Enumerator(new HashTable(languageOf(setup))), exact.maxOperations);
}

/** The same for an experiment. Other seeds of a benchmark have as many rows, so one stands for all. */
export function checkExactOn(
  instances: RegressionInstance[],
  settings: RegressionSettings,
  tables: Attachments,
): void {
  if (typeof settings.exact !== 'object') return;
  for (const instance of new Map(instances.map((each) => [each.benchmark ?? each.id, each])).values()) {
    const place = `problem.exact.maxOperations, for ${instance.name}`;
    withPlace(place, () => checkExact(setupOf(settings, instance, tables), settings.exact));
  }
}

/**
 * The front on the training rows by unweighted squared error, which is every formula's `error`. It has no `provenFront` where `exact` is false, or where by default the
 * rows and columns are too many. `isSolvable` makes an exact formula the goal even if none is found.
 */
export function proveFormulas(
  setup: Setup,
  exact: ExactSetting,
  isSolvable: boolean = false,
  allowance: number = DEFAULT_WORK,
): GroundTruth<RegressionBest> {
  const { train, constants } = setup;
  const tolerance = toleranceOf({ target: train.target });
  const work = setup.operators.includes('^') ? allowance / SLOWER_WITH_POWERS : allowance;
  const unprovenWith = (hasGoal: boolean): GroundTruth<RegressionBest> =>
    withoutProof(hasGoal ? toleranceOf(train) : null);
  const language = languageOf(setup);
  const maxOperations = maxOperationsOf(exact);
  if (exact === false || (maxOperations === undefined && reachOf(language, [], work) < 1))
    return unprovenWith(isSolvable);

  const enumerator = new Enumerator(new HashTable(language));
  const scalings = scalingsOf(setup);
  const mean = constants === 'fit' ? answerOf(leaf(meanOf(train.target)), setup) : undefined;
  const margin = (error: number): number => error * ROUNDING + tolerance / 100;
  const proof = prove(enumerator, {
    targets: scalings.map((scaling) => scaledTarget(scaling, train.target)),
    maxOperations,
    work,
    enough: tolerance,
    margin,
    ceiling: mean?.error,
  });
  if (mean && proof.front[0]?.operations !== 0)
    proof.front.unshift({ tokens: [mean.rpn], error: mean.error, operations: 0 });

  const describe = ({ tokens, error }: Proven): RegressionBest =>
    answerWithin(tokens, setup, error + margin(error) / 2);
  const isSolved = proof.front.some(({ error }) => error <= tolerance);
  // Only a lone number or variable is shorter than one operation, and all of those have been tried.
  const coversAll = !mean || (isSolved && proof.upTo <= 1);
  const covered = coversAll
    ? undefined
    : `formulas ${scalings[scalings.length - 1].form} in which f holds no number`;
  // A search by another loss has another optimum.
  const among = isPlain(train) ? covered : byPlainError(covered);
  const truth = withProof(unprovenWith(isSolvable || isSolved), proof, describe, among);
  if (truth.provenFront) truth.provenLoss = 'squared';
  // A run adds in another order, and has a sin and an exp of its own, so it may miss the last digits.
  if (truth.optimum && !isSolved) truth.goal.error = truth.optimum.error + margin(truth.optimum.error);
  return truth;
}

/** Where constants are fitted, it counts each `f`, and judges it with its numbers around it. */
export function formulaSpace(setup: Setup, exact: ExactSetting): Space<RegressionBest, Float64Array> {
  const { train, constants, operators } = setup;
  const scaling = scalingsOf(setup).at(-1) as Scaling;
  const target = scaledTarget(scaling, train.target);
  const enough = toleranceOf({ target: train.target });
  return {
    table: new CountingTable({ ...languageOf(setup), maxSize: setup.maxSize - (target.around?.size ?? 0) }),
    target,
    enough,
    maxOperations: maxOperationsOf(exact),
    work: DEFAULT_WORK / (operators.includes('^') ? SLOWER_WITH_POWERS : 1),
    among:
      constants === 'fit'
        ? `formulas ${scaling.form} in which f holds no number, by the length of f`
        : undefined,
    // Rounding makes no other behaviour, and nor does a factor or an offset that is fitted away.
    behaviourOf: (outputs, error) => (target.around ? [Math.max(error, enough)] : outputs).map(shortened),
    describe: (tokens, error) => answerWithin(tokens, setup, error + enough / 200),
  };
}

/** To 36 bits, or about 11 digits, by Veltkamp's splitting. */
function shortened(value: number): number {
  const larger = value * (2 ** 17 + 1);
  return larger - (larger - value) || value;
}
