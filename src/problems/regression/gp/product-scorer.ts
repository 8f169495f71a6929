import type { Genome } from '../../../engine/genome.js';
import { SCORE_SLOTS, Score } from '../../../engine/task.js';
import { FormulaFitter } from '../fitting/fitters.js';
import type { TuningOptions } from '../fitting/levenberg-marquardt.js';
import { ProductFitter } from '../fitting/product-fitter.js';
import type { Formula } from '../formula/formula.js';
import {
  applied,
  EXP,
  exponentOf,
  type Product,
  ProductWriter,
  partsOf,
  readProduct,
  SQRT,
  scaled,
  termsOf,
  times,
  variable,
} from '../formula/product.js';
import { Code, Op } from '../kernel/code.js';
import { exp, isRound } from '../kernel/kernel.js';
import type { Rows } from '../kernel/machine.js';
import { asFloat } from './alphabet.js';
import { keyOf, type RowScorer, type Scoring } from './row-scorer.js';
import { NEARLY_EXACT } from './sum-scorer.js';

const CHANCES = { relaxed: 0.25, tuned: 0.5, realExponents: 0.2 };
/** In nats: a fitted number must make the rows this much likelier. */
const NUMBER_PRICE = 2.5;
/** A product is run on the rows only if the fit of its logarithm is within this factor of the front. */
const PROMISING = 1.1;
/** What frees a 1 or a round exponent for tuning. */
const NUDGE = 2 ** -10;

/**
 * Scores a program as a product of factors, whose exponents least squares finds. After a child, it may suggest
 * the same with its numbers tuned, and then with those rounded that are nearly round.
 */
export class ProductScorer implements RowScorer {
  private readonly code: Code;
  private readonly writer: ProductWriter;
  private readonly logs: ProductFitter;
  private readonly fitter: FormulaFitter;
  private readonly tuning: TuningOptions;
  /** By operations: the least error of any product so far that has no more. */
  private readonly front: Float64Array;
  private refinements: Iterator<Product | undefined> | undefined;
  private isSuggested: boolean = false;
  private isPromising: boolean = false;

  constructor(
    rows: Rows,
    private readonly scoring: Scoring,
  ) {
    const { alphabet, maxProgramSize, options } = scoring;
    this.code = new Code(maxProgramSize);
    this.writer = new ProductWriter(this.code, alphabet.has);
    this.logs = new ProductFitter(rows, maxProgramSize, alphabet.has);
    this.fitter = new FormulaFitter(rows, maxProgramSize);
    this.tuning = {
      steps: 6,
      leastGain: 0.03,
      spend: () => options.spend?.(1) ?? true,
      round: asFloat,
    };
    this.front = new Float64Array(maxProgramSize).fill(Infinity);
  }

  get applications(): number {
    return this.logs.sums.machine.applications + this.fitter.machine.applications;
  }

  load(rows: Rows): void {
    this.logs.load(rows);
    this.fitter.machine.load(rows);
    this.front.fill(Infinity);
  }

  score(program: Genome, score: Float64Array): void {
    const { code, front } = this;
    const { alphabet, tolerance, maxSize, caseErrors } = this.scoring;
    alphabet.decode(program, code);
    const given = readProduct(code);
    const product = this.logs.fit(given);
    if (!this.isSuggested) this.refinements = this.refine(given);
    this.isSuggested = this.isPromising = false;
    score[Score.error] = Infinity;
    score[Score.length] = program.length;
    score[Score.root] = program.length - 1;
    if (!product || this.write(product).length > maxSize) return;
    this.isPromising = this.logs.error < PROMISING * front[code.operationsAt(code.root)];
    const measured = this.isPromising || caseErrors ? this.measure(product) : this.logs.error;
    if (code.length > maxSize) return;
    const length = code.operationsAt(code.root);
    const price = (NUMBER_PRICE * code.constantsAt(code.root).length) / this.fitter.machine.kernel.rows;
    const error = measured <= tolerance ? tolerance : measured * (1 + price);
    for (let longer = length; this.isPromising && front[longer] > error; longer++) front[longer] = error;
    score[Score.error] = error;
    score[Score.length] = length;
    score[Score.key] = keyOf(error, length, tolerance);
  }

  suggest(child: Genome): boolean {
    const product = this.refinements?.next().value;
    if (!product || this.write({ ...product, coefficient: 1 }).length > this.code.ops.length) return false;
    this.scoring.alphabet.encode(this.code, child);
    this.isSuggested = true;
    return true;
  }

  /** Undefined for a program that has no legal product. */
  formulaOf(program: Genome, variables: readonly string[]): Formula | undefined {
    const score = new Float64Array(SCORE_SLOTS);
    this.front.fill(Infinity);
    this.score(program, score);
    return score[Score.error] < Infinity ? this.code.formulaAt(this.code.root, variables) : undefined;
  }

  private write(product: Product): Code {
    this.code.length = 0;
    this.writer.write(product);
    return this.code;
  }

  /** The error on the target itself. Logarithms know nothing of its sign, nor of the rows that they pass over. */
  private measure(product: Product): number {
    const { code, fitter } = this;
    const { tolerance, caseErrors } = this.scoring;
    const { machine } = fitter;
    const { kernel } = machine;
    let error = fitter.errorOf(code);
    if (kernel.routines.dot(machine.columns[code.root], machine.target, kernel.rows) < 0)
      error = fitter.errorOf(this.write(scaled(product, -1)));
    if (error > tolerance && error < tolerance * NEARLY_EXACT)
      error = fitter.tune(code, { ...this.tuning, leastGain: 0.2, round: Number });
    caseErrors?.set(kernel.view(machine.residualOf(machine.columns[code.root])).map(Math.abs));
    return error;
  }

  private *refine(given: Product): Generator<Product | undefined> {
    const { logs, tuning } = this;
    const { random } = this.scoring;
    let product: Product | undefined = given;
    if (partsOf(given).length === 0) return;
    if (random.chance(CHANCES.relaxed)) product = this.relaxed(given);
    else if (!this.isPromising && !random.chance(CHANCES.tuned)) return;
    product = product && logs.fit(loosened(product), tuning);
    yield product;
    if (product && this.isPromising && roundNumbers(product, random.fraction()))
      yield logs.fit(product, tuning);
  }

  /** Lets some terms have any power of every variable, tunes those exponents, and rounds them again. */
  private relaxed(product: Product): Product | undefined {
    const { logs } = this;
    const { random, alphabet } = this.scoring;
    const { variables } = logs;
    const parts = partsOf(product).filter(({ factors }) => factors.length > 0);
    for (const part of random.shuffle(parts).slice(0, 1 + random.below(variables.length > 8 ? 1 : 3))) {
      const powers = variables.map(({ logarithm }) => scaled(variable(logarithm), NUDGE));
      part.factors = [...part.factors, ...applied(EXP, applied(Op.add, ...powers)).factors];
    }
    const tuned =
      variables.length > 0 ? logs.fit(loosened(product), { ...this.tuning, steps: 10 }) : undefined;
    const keepsReal = random.chance(CHANCES.realExponents);
    const step = keepsReal && alphabet.has(Op.power) ? NUDGE : keepsReal && alphabet.has(SQRT) ? 0.5 : 1;
    for (const part of tuned ? partsOf(tuned) : [])
      for (const loose of part.factors.filter(({ op }) => op === EXP))
        for (const { coefficient, factors } of termsOf(loose.operands[0])) {
          const found = variables.find(({ logarithm }) => logarithm === factors[0]?.variable);
          if (!found) break;
          const held = exponentOf(part, found.index);
          const total = held + coefficient * loose.exponent;
          const isWhole = found.sign <= 0 || Math.abs(total - Math.round(total)) < 0.1;
          const change = (isWhole ? Math.round(total) : Math.round(total / step) * step) - held;
          part.factors = part.factors.filter((factor) => factor !== loose);
          if (change !== 0)
            Object.assign(
              part,
              times(part, scaled(variable(found.index, change), exp(-change * found.mean))),
            );
        }
    return tuned;
  }
}

/** With every number free to be tuned, but for the first term of a sum, which sets its scale. */
function loosened(product: Product): Product {
  for (const { op, operands } of product.factors)
    for (const [place, operand] of operands.entries()) {
      if (Math.abs(operand.coefficient) === 1 && (op !== Op.add || place > 0))
        operand.coefficient *= 1 + NUDGE;
      loosened(operand);
    }
  return product;
}

/** Makes a 1 of each coefficient that is near it, and rounds exponents likewise. False if there was none. */
function roundNumbers(product: Product, reach: number): boolean {
  let hasChanged = false;
  for (const part of partsOf(product)) {
    const gap = Math.abs(Math.abs(part.coefficient) - 1);
    if (gap > 0 && gap < 0.3 * reach) [part.coefficient, hasChanged] = [Math.sign(part.coefficient), true];
    for (const factor of part.factors) {
      const round = Math.round(2 * factor.exponent) / 2;
      if (!isRound(factor.exponent) && Math.abs(factor.exponent - round) < 0.2 * reach)
        [factor.exponent, hasChanged] = [round, true];
    }
  }
  return hasChanged;
}
