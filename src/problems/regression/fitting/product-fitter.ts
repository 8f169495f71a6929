import { between } from '../formula/operators.js';
import {
  applied,
  constant,
  EXP,
  exponentOf,
  type Factor,
  type Product,
  ProductWriter,
  readProduct,
  SQRT,
  scaled,
  times,
  variable,
} from '../formula/product.js';
import { Code, Op, opOf } from '../kernel/code.js';
import { exp, log } from '../kernel/kernel.js';
import type { Rows } from '../kernel/machine.js';
import { weightsOf } from '../loss.js';
import { meanOf, spreadOf } from '../setup.js';
import { SumFitter } from './fitters.js';
import type { TuningOptions } from './levenberg-marquardt.js';
import type { TermValues } from './term-cache.js';

const [LOG, ABS] = [opOf('log'), opOf('abs')];
const ROWS = { least: 16, most: 168 };
/** Noise swamps the logarithm of a target below this share of the usual size. */
const FAINT = { least: 0.04, most: 0.4 };
/** A column with more than this share of zeros is no factor. With fewer, those rows are passed over. */
const FEW_ZEROS = 0.2;
const MOST_VARIABLES = 24;
/** An exponent is rounded if that adds less than this many times the noise's variance to the squared errors. */
const ROUNDING_BAR = 9;
/** Constants are floats, whose rounding leaves about this share of the target. */
const FLOAT_NOISE = 1e-6;

/** The rows on which logarithms say something, each with its weight in least squares on those. */
function tellingRows(rows: Rows): { kept: number[]; weights: Float64Array } {
  const { target, inputs } = rows;
  const own = weightsOf(rows);
  const weights = target.map((value, row) => value * value * (own?.[row] ?? 1));
  const largest = (sign: number): number =>
    weights.reduce((most, weight, row) => (target[row] * sign > 0 ? Math.max(most, weight) : most), 0);
  // A few small values of the other sign show how far the noise reaches.
  const [mean, stray] = [meanOf(weights), Math.min(largest(1), largest(-1))];
  const faint = Math.min(
    Math.max(FAINT.least ** 2 * mean, stray < FAINT.most ** 2 * mean ? stray : 0),
    weights.toSorted().at(-ROWS.least) ?? 0,
  );
  const dense = inputs.filter((column) => meanOf(column.map((value) => Number(value === 0))) <= FEW_ZEROS);
  const strong = [...target.keys()].filter((row) => weights[row] >= faint && weights[row] > 0);
  const complete = strong.filter((row) => dense.every((column) => column[row] !== 0));
  const all = complete.length > strong.length / 2 ? complete : strong;
  // A sample of the rows may hold only zeros. Its first row then makes every product illegal.
  const length = Math.min(all.length, ROWS.most) || 1;
  return {
    kept: Array.from({ length }, (_, place) => all[Math.floor((place * all.length) / length)] ?? 0),
    weights,
  };
}

/** 1 or -1 for values of one sign, and else 0. */
function signOf(values: Float64Array): number {
  for (let row = 1; row < values.length; row++) if (values[row] > 0 !== values[0] > 0) return 0;
  return Math.sign(values[0]);
}

/** A factor without the number and the variables that the rest of the product can take over. */
function withoutScale(factor: Factor): Factor {
  let { op, operands } = factor;
  if (op !== EXP && op !== Op.add) return factor;
  for (const { variable: index } of op === Op.add ? operands[0].factors : []) {
    if (index < 0) continue;
    const exponents = operands.map((term) => exponentOf(term, index));
    const shared = exponents.reduce((least, each) => (Math.abs(each) < Math.abs(least) ? each : least));
    if (shared !== 0) operands = operands.map((term) => times(term, variable(index, -shared)));
  }
  const varying = operands.filter(({ factors }) => factors.length > 0);
  const pivot = varying.find(({ coefficient }) => Math.abs(coefficient) === 1) ?? varying[0] ?? constant(1);
  const scale = op === EXP ? pivot.coefficient : Math.abs(pivot.coefficient);
  return {
    ...factor,
    operands: operands.map(({ coefficient, factors }) => ({ coefficient: coefficient / scale, factors })),
  };
}

/**
 * Fits the exponents of a product. Its logarithm is a weighted sum of its factors' logarithms, so least squares
 * finds them all at once, and those of the variables too.
 */
export class ProductFitter {
  /** Those that are offered as factors. The logarithm of each, less its mean, is a variable of its own. */
  variables: { index: number; logarithm: number; mean: number; sign: number }[] = [];
  /** About the error that the product fitted last has on the target itself. */
  error: number = Infinity;
  readonly sums: SumFitter;
  private readonly code: Code;
  private readonly writer: ProductWriter;
  /** By the position of their logarithms in the code. */
  private readonly factors = new Map<number, Factor>();
  private unit: number = 1;
  private leastNoise: number = 0;

  constructor(
    rows: Rows,
    maxNodes: number,
    private readonly has: (op: Op) => boolean,
  ) {
    const target = new Float64Array(ROWS.most);
    const inputs = [...rows.inputs, ...rows.inputs].map(() => target);
    this.code = new Code(2 * maxNodes + 8 * MOST_VARIABLES);
    this.writer = new ProductWriter(this.code, () => true);
    // A factor may be 0 between the rows, so tuning must not shy away from poles of its logarithm.
    const everywhere = inputs.map(() => between(-Infinity, Infinity));
    this.sums = new SumFitter({ inputs, target }, this.code, everywhere, 0);
    this.load(rows);
  }

  load(rows: Rows): void {
    const { sums, code } = this;
    const { kept, weights: all } = tellingRows(rows);
    const [target, weights, ...inputs] = [rows.target, all, ...rows.inputs].map((column) =>
      Float64Array.from(kept, (row) => column[row]),
    );
    const [logTarget, ...logs] = [target, ...inputs].map((column) =>
      column.map((value) => log(Math.abs(value))),
    );
    const means = logs.map((column) => meanOf(column, weights));
    const centred = logs.map((column, index) => column.map((value) => value - means[index]));
    sums.load({ inputs: [...inputs, ...centred], target: logTarget, weights });
    this.unit = Math.sqrt((meanOf(weights) * kept.length) / sums.machine.totalWeight);
    this.leastNoise = (FLOAT_NOISE * spreadOf(rows.target, weightsOf(rows))) / this.unit;
    this.variables = means
      .map((mean, index) => {
        code.length = 0;
        code.push(Op.variable, inputs.length + index);
        const { norm, along } = sums.cache.valuesOf(code, 0);
        return {
          index,
          logarithm: inputs.length + index,
          mean,
          sign: signOf(inputs[index]),
          link: norm > 0 ? Math.abs(along) : -1,
        };
      })
      .filter(({ link }) => link >= 0)
      .sort((a, b) => b.link - a.link)
      .slice(0, MOST_VARIABLES)
      .sort((a, b) => a.index - b.index);
  }

  /** The product of the variables and these factors that fits best. With `tuning`, their constants move too. */
  fit(given: Product, tuning?: TuningOptions): Product | undefined {
    const { code, factors, sums } = this;
    code.length = 0;
    factors.clear();
    for (const { index, logarithm } of this.variables) {
      code.push(Op.variable, logarithm);
      factors.set(code.root, variable(index).factors[0]);
    }
    const roots: number[] = [];
    for (const factor of given.factors) {
      if (factor.op === Op.variable) continue;
      const bare = withoutScale(factor);
      if (bare.op === EXP) this.writer.write(bare.operands[0]);
      else {
        this.writer.writeBase(bare);
        code.push(ABS, 0);
        code.push(LOG, 0);
      }
      factors.set(code.root, bare);
      roots.push(code.root);
    }
    if (code.overflows || !(sums.sum.fit([...factors.keys()]) < Infinity)) return undefined;
    if (tuning) {
      sums.tune(roots, tuning);
      for (const root of roots) {
        const factor = factors.get(root) as Factor;
        const tuned = factor.op === EXP ? applied(EXP, readProduct(code, root)) : readProduct(code, root - 2);
        factors.set(root, tuned.factors[0] ?? factor);
      }
    }
    return this.withRoundExponents();
  }

  private signAt(root: number, values: TermValues): number {
    const { machine } = this.sums;
    values.sign ??= signOf(machine.kernel.view(machine.run(this.code, root - 2)));
    return values.sign;
  }

  /** Rounds one exponent after another to halves, the surest first, and refits the others each time. */
  private withRoundExponents(): Product {
    const { sum, cache, machine } = this.sums;
    const { equations } = sum;
    const { rows } = machine.kernel;
    const { norm } = cache.target;
    let squares = sum.error ** 2 * rows;
    const bar =
      ROUNDING_BAR * Math.max(squares / Math.max(1, rows - sum.terms.length - 1), this.leastNoise ** 2);
    const powers = sum.terms.map(({ root, index, values }) => {
      const factor = this.factors.get(root) as Factor;
      const column = this.variables.find(({ index }) => index === factor.variable);
      const sign = factor.op === EXP ? 1 : (column?.sign ?? this.signAt(root, values));
      const mean = values.mean + (column?.mean ?? 0);
      const isPositive = sign > 0 || (sign < 0 && factor.op === Op.add);
      const isFree = factor.op === EXP || (isPositive && this.has(Op.power));
      const step = isFree || (isPositive && this.has(SQRT)) ? 0.5 : 1;
      return { factor, sign, mean, index, values, isFree, step, exponent: NaN, isFixed: false };
    });
    for (;;) {
      let [surest, least] = [-1, bar];
      for (let place = 0; place < powers.length; place++) {
        const power = powers[place];
        if (power.isFixed) continue;
        power.exponent = (equations.weightOf(power.index) * norm) / power.values.norm;
        const gap =
          (power.exponent - Math.round(power.exponent / power.step) * power.step) * power.values.norm;
        const cost = (gap * gap) / -equations.at(power.index, power.index);
        const rank = power.isFree ? cost : -1 / cost;
        if (rank < least) [surest, least] = [place, rank];
      }
      if (surest < 0) break;
      const power = powers[surest];
      const round = Math.round(power.exponent / power.step) * power.step;
      equations.set(power.index, 0, ((power.exponent - round) * power.values.norm) / norm);
      squares += equations.worthOf(power.index) * norm * norm;
      equations.leave(power.index);
      power.exponent = round;
      power.isFixed = true;
    }
    this.error = this.unit * Math.sqrt(squares / rows);
    let level = cache.target.mean;
    const factors: Factor[] = [];
    for (const { factor, sign, mean, exponent } of powers) {
      if (exponent === 0) continue;
      const { op, operands, variable } = factor;
      level -= exponent * mean;
      const inside = op === EXP ? exponent : op === Op.add && sign < 0 ? -1 : 1;
      factors.push({
        op,
        variable,
        operands: operands.map((each) => scaled(each, inside)),
        exponent: op === EXP ? 1 : exponent,
      });
    }
    return { coefficient: level * level * machine.totalWeight < bar ? 1 : exp(level), factors };
  }
}
