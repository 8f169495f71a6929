import { Random } from '../../engine/random.js';
import { type DataSet, firstEqualRows } from './data/data-set.js';
import { FormulaFitter } from './fitting/fitters.js';
import { orthogonalise } from './fitting/gram-schmidt.js';
import { dot } from './fitting/least-squares.js';
import { termRoots } from './fitting/weighted-sum.js';
import { evaluate, type Formula, variablesOf } from './formula/formula.js';
import { type Box, boxOf, hasPoleOnCloserLook } from './formula/poles.js';
import { ARITY_OF, Code, joinsTerms, Op, opOf } from './kernel/code.js';
import { weightsOf } from './loss.js';
import { type Setup, toleranceOf } from './setup.js';

/** In nats, and tuned on the tables of bench/regression/small-tables.ts. */
const PRICES = {
  /** Beside the choice of which. */
  column: 1.6,
  /** One with a number as an operand is covered by the number's price. */
  operator: 1.6,
  function: 2.4,
  wave: 7,
  /** Beside its precision. */
  fittedNumber: 1,
  /** A 1 or a 2. Halves are rarer, and so are large exponents. */
  roundNumber: 1.4,
  half: 1.6,
  /** Power laws are so common that a fitted exponent gets something back. */
  exponent: -1,
  /** That a weight or a rate is exactly 1 in the data's units is a law or a coincidence. */
  missingWeight: 4,
  /** For any formula but a constant. It sets in from `FEW_SETTINGS` to twice as many. */
  relation: 3,
  /** Beside its place and its size. */
  outlier: 1.5,
};
const FEW_SETTINGS = 6;
/** Few rows could pay for no form at all. So a share of it is free, up to `nats` over the count of settings. */
const ALLOWANCE = { share: 0.6, nats: 60 };
/** A wave with fitted numbers mends any small flaw of the rest, and the more settings there are, the more flaws show. */
const FITTED_WAVE = { perSetting: 0.05, most: 15 };
/**
 * Precise data always have flaws that more nodes would mend. So on a small table, each node past those of a usual law
 * must also take the share `gain` off the error. The rule fades out as the settings near `settings`.
 */
const USUAL = { nodes: 9, nodesPerColumn: 4, gain: 0.05, settings: 400 };
/** A formula past `nats` is no law but a predictor, and more than so many `settings` forgive it a part of the rest. */
const LONG = { nats: 80, settings: 200, mostForgiven: 0.7 };
/** The share of settings that may be outliers, and how many times smaller the noise may be without them. */
const OUTLIERS = { share: 0.1, mostGain: 5 };
/** A formula counts as if its error were `pole` times larger, or larger by this power of how far it strays. */
const RISKS = { pole: 10, straying: 0.1 };
const PROBES = 2000;
const [EXP, ...WAVES] = (['exp', 'sin', 'cos'] as const).map(opOf);

const excessOf = (value: number, usual: number): number => Math.log(Math.max(1, Math.abs(value) / usual));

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
 * where S holds their sensitivities in units of the noise.
 */
function precisionLength(sensitivities: Float64Array[], noise: number): number {
  const columns = sensitivities.map((sensitivity, index) => {
    const column = new Float64Array(sensitivities.length + sensitivity.length);
    column.set(sensitivity, sensitivities.length);
    column[index] = noise;
    return column;
  });
  orthogonalise(columns);
  return columns.reduce((length, column) => length + Math.log(Math.sqrt(dot(column, column)) / noise), 0);
}

/** What it saves to write the largest few residuals down one by one, so that no formula gains by chasing them. */
function outlierSaving(residuals: Float64Array, free: number, noise: number): number {
  const count = residuals.length;
  const sorted = residuals.toSorted();
  let [low, high] = [0, count - 1];
  let [sum, squares] = [residuals.reduce((total, residual) => total + residual), dot(residuals, residuals)];
  let [written, saving] = [0, 0];
  for (let outliers = 1; outliers <= Math.min(Math.round(count * OUTLIERS.share), free / 4); outliers++) {
    const outlier = -sorted[low] > sorted[high] ? sorted[low++] : sorted[high--];
    sum -= outlier;
    squares -= outlier * outlier;
    written += PRICES.outlier + Math.log((count / outliers) * Math.max(1, Math.abs(outlier) / noise));
    // The outliers pulled the formula off the other rows.
    const rest = Math.sqrt(Math.max(0, squares - (sum * sum) / (count - outliers)) / (free - outliers));
    const gain = Math.min(OUTLIERS.mostGain, noise / rest);
    saving = Math.max(saving, (free - outliers) * Math.log(gain) - written);
  }
  return saving;
}

/** Whether a fitted number sets a term's scale. */
function hasWeight(code: Code, node: number): boolean {
  const op: Op = code.ops[node];
  if (ARITY_OF[op] === 0) return code.isFitted(node);
  const weighted = code.operandsOf(node).map((operand) => hasWeight(code, operand));
  return joinsTerms(op)
    ? !weighted.includes(false)
    : (op === Op.multiply || op === Op.divide) && weighted.includes(true);
}

/** What it takes to write down a formula but for the digits of its fitted numbers. */
function formLength(code: Code, inputs: number, settings: number): number {
  const { ops, values } = code;
  const weightsMissing = (root: number): number =>
    termRoots(code, root).filter((term) => !hasWeight(code, term)).length;
  const columns = ops.filter((op) => op === Op.variable).length;
  if (columns === 0) return code.length * PRICES.fittedNumber;
  let parts = 0;
  let choices =
    columns * Math.log(inputs) + PRICES.relation * Math.min(1, Math.max(0, settings / FEW_SETTINGS - 1));
  for (let node = 0; node < code.length; node++) {
    const op: Op = ops[node];
    if (op === Op.variable) parts += PRICES.column;
    else if (op === Op.constant) {
      if (code.isFitted(node)) parts += PRICES.fittedNumber;
      else
        choices += PRICES.roundNumber + (values[node] % 1 ? PRICES.half : 0) + 2 * excessOf(values[node], 2);
    } else if (WAVES.includes(op)) {
      choices += PRICES.wave;
      if (columns > 1 && code.constantsAt(node).length > 0)
        choices += Math.min(FITTED_WAVE.most, FITTED_WAVE.perSetting * settings);
    } else if (ARITY_OF[op] === 1) {
      parts += PRICES.function;
      if (op === EXP && weightsMissing(node - 1) === termRoots(code, node - 1).length)
        parts += PRICES.missingWeight;
    } else if (op === Op.power) {
      // One by a column is exp(b * log(a)). A large exponent makes a spike.
      if (ops[node - 1] !== Op.constant) parts += 2 * PRICES.function + PRICES.operator;
      else if (code.isFitted(node - 1)) choices += PRICES.exponent + excessOf(values[node - 1], 3);
    } else if (code.operandsOf(node).every((operand) => ops[operand] !== Op.constant))
      parts += PRICES.operator;
  }
  const allowance = Math.min(ALLOWANCE.share * parts, ALLOWANCE.nats / settings);
  return parts - allowance + choices + PRICES.missingWeight * weightsMissing(code.root);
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
  /** The count of settings. Where they are few, some repeats count too, or two settings could show nothing. */
  private readonly witnesses: number;
  private readonly box: Box;
  private probes: Float64Array[] | undefined;

  constructor(
    private readonly setup: Setup,
    maxNodes: number,
  ) {
    const { train } = setup;
    this.fitter = new FormulaFitter(train, maxNodes);
    this.tolerance = toleranceOf(train);
    this.box = boxOf(train);
    this.firsts = firstEqualRows(train.inputs);
    this.settings = this.firsts.filter((first, row) => first === row);
    this.witnesses = Math.max(this.settings.length, Math.min(train.target.length, FEW_SETTINGS));
    const weights = weightsOf(train);
    const squares = train.target.map(
      (value, row) => (weights?.[row] ?? 1) * (train.loss === 'relative' ? value * value : 1),
    );
    const totals = this.bySetting(squares);
    this.shares = squares.map((square, row) => Math.sqrt(square / totals[this.firsts[row]]));
  }

  /** Under the setup's loss. Exact formulas tie. */
  errorOf(formula: Formula): number {
    return Math.max(this.tolerance, this.fitter.errorOf(Code.of(formula, this.setup.train.variables)));
  }

  /** A rough length is quicker to find, and errs on the low side. */
  of(formula: Formula, isRough: boolean = false): number {
    const { fitter } = this;
    const { machine } = fitter;
    const settings = this.settings.length;
    const code = Code.of(formula, this.setup.train.variables);
    if (this.setup.constants !== 'fit') code.fitted = [];
    const numbers = code.constantsAt(code.root).length;
    if (fitter.errorOf(code) === Infinity || numbers >= this.witnesses) return Infinity;
    const residuals = machine.kernel.view(machine.residualOf(machine.columns[code.root]));
    const { noise, length } = this.missesOf(residuals, this.witnesses - numbers);
    const digits = isRough
      ? (numbers * Math.log(settings)) / 2
      : precisionLength(fitter.sensitivitiesOf(code), noise);
    const model = formLength(code, this.box.length, settings) + digits;
    const forgiven = Math.min(LONG.mostForgiven, Math.max(0, 1 - LONG.settings / settings));
    const usual = USUAL.nodes + USUAL.nodesPerColumn * variablesOf(formula).length;
    const unusual = Math.max(0, code.length - usual);
    const toll = unusual * USUAL.gain * settings * Math.max(0, 1 - settings / USUAL.settings);
    const total = length + model + toll - forgiven * Math.max(0, model - LONG.nats);
    return Number.isNaN(total) ? Infinity : total;
  }

  /** What a formula costs besides, if inside the inputs' ranges it may have a pole or strays far from the target's. */
  riskOf(formula: Formula): number {
    const { train } = this.setup;
    const code = Code.of(formula, train.variables);
    if (hasPoleOnCloserLook(code, code.root, this.box)) return this.settings.length * Math.log(RISKS.pole);
    this.probes ??= probesOf(train);
    const { probes } = this;
    const values = evaluate(formula, (name) => probes[train.variables.indexOf(name)], PROBES);
    const [usual, reached] = boxOf({ ...train, inputs: [train.target, values] });
    // In ranges of the target. With more inputs the corners lie farther from any row, and some straying is natural.
    const overshoot = Math.max(usual.low - reached.low, reached.high - usual.high) / (usual.high - usual.low);
    const natural = Math.sqrt(variablesOf(formula).length || 1) / 2;
    return this.settings.length * RISKS.straying * excessOf(overshoot, natural);
  }

  /**
   * The noise that a formula with `free` degrees of freedom leaves, and the nats of its residuals. The repeats of
   * a setting are one witness for the formula. Their scatter is the same for every formula, and a floor for the noise.
   */
  private missesOf(residuals: Float64Array, free: number): { noise: number; length: number } {
    const { settings, firsts, shares, witnesses, tolerance } = this;
    const means = this.bySetting(residuals.map((residual, row) => residual * shares[row]));
    const scatter = residuals.map((residual, row) => residual - means[firsts[row]] * shares[row]);
    const scatterVariance = dot(scatter, scatter) / (firsts.length - settings.length) || 0;
    const repeats = firsts.length - witnesses;
    const variance = (dot(means, means) + (witnesses - settings.length) * scatterVariance) / free;
    const pooled = (free * variance + repeats * scatterVariance) / (free + repeats);
    const noise = Math.max(tolerance, Math.sqrt(Math.max(pooled, variance)));
    const repeatNoise = Math.max(tolerance, Math.sqrt(Math.min(pooled, scatterVariance)));
    const length = witnesses * Math.log(noise) + repeats * Math.log(repeatNoise) + free / 2;
    if (noise === tolerance || variance < pooled || witnesses > settings.length) return { noise, length };
    const misses = Float64Array.from(settings, (row) => means[row]);
    return { noise, length: length - outlierSaving(misses, free, noise) };
  }

  /** The sum over each setting, at its first row. */
  private bySetting(values: Float64Array): Float64Array {
    const sums = new Float64Array(values.length);
    for (let row = 0; row < values.length; row++) sums[this.firsts[row]] += values[row];
    return sums;
  }
}
