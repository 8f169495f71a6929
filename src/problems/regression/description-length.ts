import { Random } from '../../engine/random.js';
import { type DataSet, firstEqualRows } from './data/data-set.js';
import { FormulaFitter } from './fitting/fitters.js';
import { dot } from './fitting/least-squares.js';
import { evaluate, type Formula } from './formula/formula.js';
import { type Box, boxOf, hasPoleOnCloserLook } from './formula/poles.js';
import { ARITY_OF, Code, Op, opOf } from './kernel/code.js';
import { weightsOf } from './loss.js';
import { type Setup, toleranceOf } from './setup.js';

/** In nats. A number's price covers the operator that attaches it, and a column also costs the choice among all. */
export const PRICES = { column: 1.2, operator: 1.2, function: 2, wave: 6, fitted: 1.6, fixed: 1.6 };
export const KNOBS = { discount: 0.5, most: 2.5, few: 6, nu: 4, outliers: 1, overshoot: 0.1 };
const WAVES = [opOf('sin'), opOf('cos')];
/** A formula that may have a pole among the data counts as if its error were this many times larger. */
const POLE_FACTOR = 10;
const PROBES = 2000;

/** Points at which each input has a usual value or, now and then, its least or greatest, whatever the others have. */
function probesOf({ inputs }: DataSet): Float64Array[] {
  const random = new Random('probes');
  return inputs.map((column) => {
    const sorted = column.toSorted();
    return Float64Array.from({ length: PROBES }, () => {
      const place = Math.min(1, Math.max(0, 1.2 * random.fraction() - 0.1)) * (sorted.length - 1);
      const below = sorted[Math.floor(place)];
      return below + (place % 1) * (sorted[Math.ceil(place)] - below);
    });
  });
}

/**
 * What it takes to write numbers down as finely as the rows determine them: half the logarithm of det(1 + SᵀS),
 * where S holds their sensitivities in units of the noise. Gram-Schmidt keeps the digits that SᵀS would lose.
 */
function precisionLength(sensitivities: Float64Array[], noise: number): number {
  const basis: Float64Array[] = [];
  let length = 0;
  for (const [index, sensitivity] of sensitivities.entries()) {
    const column = new Float64Array(sensitivities.length + sensitivity.length);
    column.set(sensitivity, sensitivities.length);
    column[index] = noise;
    for (const unit of basis) {
      const share = dot(column, unit);
      for (let row = 0; row < column.length; row++) column[row] -= share * unit[row];
    }
    const norm = Math.sqrt(dot(column, column));
    basis.push(column.map((value) => value / norm));
    length += Math.log(norm / noise);
  }
  return length;
}

/** What Student's t saves on these residuals over the normal distribution, which an outlier surprises far more. */
function outlierSaving(residuals: Float64Array): number {
  const { nu } = KNOBS;
  const squares = residuals.map((residual) => residual * residual);
  const meanOf = (term: (square: number) => number): number =>
    squares.reduce((sum, square) => sum + term(square), 0) / squares.length;
  const variance = meanOf((square) => square);
  let scale = variance;
  for (let step = 0; step < 6; step++)
    scale = meanOf((square) => ((nu + 1) * square) / (nu + square / scale));
  const student =
    Math.log(scale) / 2 -
    Math.log(3 / 8) +
    meanOf((square) => ((nu + 1) / 2) * Math.log1p(square / scale / nu));
  return (
    Math.max(
      0,
      squares.length * (Math.log(2 * Math.PI * Math.E * variance) / 2 - student) - KNOBS.outliers,
    ) || 0
  );
}

/**
 * The nats that it takes to write down a formula, its numbers, and what it misses of the training rows. Lengths
 * under different losses can be compared, since each loss keeps the scale of the target.
 */
export class DescriptionLength {
  private readonly fitter: FormulaFitter;
  private readonly tolerance: number;
  /** For each row, the first with the same inputs. */
  private readonly firsts: Int32Array;
  private readonly settings: Int32Array;
  /** By how much each residual moves when the formula moves alike on a whole setting, to unit length. */
  private readonly shares: Float64Array;
  private readonly box: Box;
  private probes: Float64Array[] | undefined;

  constructor(
    private readonly setup: Setup,
    maxNodes: number = setup.maxSize,
  ) {
    const { train } = setup;
    this.fitter = new FormulaFitter(train, maxNodes);
    this.tolerance = toleranceOf(train);
    this.box = boxOf(train);
    this.firsts = firstEqualRows(train.inputs);
    this.settings = this.firsts.filter((first, row) => first === row);
    const weights = weightsOf(train);
    const squares = train.target.map(
      (value, row) => (weights?.[row] ?? 1) * (train.loss === 'relative' ? value * value : 1),
    );
    const totals = this.bySetting(squares);
    this.shares = squares.map((square, row) => Math.sqrt(square / totals[this.firsts[row]]));
  }

  /** A rough length is quicker to find, and errs on the low side. */
  of(formula: Formula, isRough: boolean = false): number {
    const { fitter, settings, firsts, shares } = this;
    const code = Code.of(formula, this.setup.train.variables);
    if (this.setup.constants !== 'fit') code.fitted = [];
    if (fitter.errorOf(code) === Infinity) return Infinity;
    const { machine } = fitter;
    const residuals = machine.kernel.view(machine.residualOf(machine.columns[code.root]));
    const numbers = code.constantsAt(code.root).length;

    // Repeats of a setting show the noise, and count as one witness for the formula.
    const misses = this.bySetting(residuals.map((residual, row) => residual * shares[row]));
    const scatter = residuals.reduce(
      (sum, residual, row) => sum + (residual - misses[firsts[row]] * shares[row]) ** 2,
      0,
    );
    const witnesses = Math.max(settings.length, Math.min(firsts.length, KNOBS.few));
    const repeats = firsts.length - witnesses;
    const free = witnesses - numbers;
    if (free < 1) return Infinity;
    const lent = scatter * ((witnesses - settings.length) / (firsts.length - settings.length) || 0);
    const missed = dot(misses, misses) + lent;
    const pooled = (missed + scatter - lent) / (free + repeats);
    const [noise, repeatNoise] = [
      Math.max(pooled, missed / free),
      Math.min(pooled, (scatter - lent) / repeats || 0),
    ].map((variance) => Math.max(this.tolerance, Math.sqrt(variance)));
    const rows = witnesses * Math.log(noise) + repeats * Math.log(repeatNoise) + free / 2;
    const saving =
      noise > this.tolerance ? outlierSaving(Float64Array.from(settings, (row) => misses[row])) : 0;
    const length =
      rows -
      (witnesses === settings.length ? saving : 0) +
      this.formLength(code) +
      (isRough ? (numbers * Math.log(witnesses)) / 2 : precisionLength(fitter.sensitivitiesOf(code), noise));
    return Number.isNaN(length) ? Infinity : length;
  }

  /** What a formula costs besides, if inside the inputs' ranges it may have a pole or strays far from the target's. */
  riskOf(formula: Formula): number {
    const { train } = this.setup;
    const code = Code.of(formula, train.variables);
    if (hasPoleOnCloserLook(code, code.root, this.box)) return this.settings.length * Math.log(POLE_FACTOR);
    this.probes ??= probesOf(train);
    const { probes } = this;
    const values = evaluate(formula, (name) => probes[train.variables.indexOf(name)], PROBES);
    const [usual, reached] = boxOf({ ...train, inputs: [train.target, values] });
    const overshoot = Math.max(usual.low - reached.low, reached.high - usual.high) / (usual.high - usual.low);
    return this.settings.length * KNOBS.overshoot * Math.log(Math.max(1, 2 * overshoot));
  }

  private formLength(code: Code): number {
    const { ops } = code;
    let length = 0;
    for (let node = 0; node < code.length; node++) {
      const op: Op = ops[node];
      if (op === Op.variable) length += PRICES.column;
      else if (op === Op.constant) length += code.isFitted(node) ? PRICES.fitted : PRICES.fixed;
      else if (ARITY_OF[op] === 1) length += WAVES.includes(op) ? PRICES.wave : PRICES.function;
      else if (code.operandsOf(node).every((operand) => ops[operand] !== Op.constant))
        length += PRICES.operator;
    }
    const columns = ops.filter((op) => op === Op.variable).length;
    return (
      length -
      Math.min(KNOBS.most, KNOBS.discount * Math.max(0, length - PRICES.fitted)) +
      columns * Math.log(this.box.length)
    );
  }

  /** The sum over each setting, at its first row. */
  private bySetting(values: Float64Array): Float64Array {
    const sums = new Float64Array(values.length);
    for (let row = 0; row < values.length; row++) sums[this.firsts[row]] += values[row];
    return sums;
  }
}
