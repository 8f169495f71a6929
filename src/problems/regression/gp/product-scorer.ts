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
  type Factor,
  type Product,
  ProductWriter,
  partsOf,
  raised,
  readProduct,
  scaled,
  termsOf,
  times,
  variable,
} from '../formula/product.js';
import { type Code, Op } from '../kernel/code.js';
import { exp, isRound } from '../kernel/kernel.js';
import type { Rows } from '../kernel/machine.js';
import { keepCaseErrors, keyOf, NEARLY_EXACT, RowScorer } from './row-scorer.js';

const CHANCES = { relaxed: 0.3, tuned: 0.5, realExponents: 0.2, loosened: 0.5 };
/** In nats: a fitted number must make the rows this much likelier. */
const NUMBER_PRICE = 2.5;
/** A product is run on the rows only if the fit of its logarithm is within this factor of the front. */
const PROMISING = 1.1;
/** And one within this factor has set a record, which earns it more tuning. */
const RECORD = 0.99;
/** Higher powers only mimic an exponential, or cancel each other. */
const HIGHEST = { variable: 12, other: 4.5 };
/** What frees a 1 or a round exponent for tuning. */
const NUDGE = 2 ** -10;

/**
 * Scores a program as a product of factors, whose exponents least squares finds. After a child, it may suggest
 * the same with its numbers tuned, and then with those rounded that are nearly round.
 */
export class ProductScorer extends RowScorer {
  private readonly writer: ProductWriter = new ProductWriter(this.code, this.scoring.alphabet.has);
  private readonly logs: ProductFitter = new ProductFitter(
    this.rows,
    this.scoring.maxProgramSize,
    this.scoring.alphabet.has,
  );
  private readonly fitter: FormulaFitter = new FormulaFitter(this.rows, this.scoring.maxProgramSize);
  private readonly tuning: TuningOptions = this.tuningOf(6, 0.03);
  /** By operations: the least error of any product so far that has no more. */
  private readonly front: Float64Array = new Float64Array(this.scoring.maxProgramSize).fill(Infinity);
  private refinements: Iterator<Product | undefined> | undefined;
  private isSuggested: boolean = false;
  private isPromising: boolean = false;
  private isRecord: boolean = false;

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
    if (!this.isSuggested) this.refinements = this.refine(given, product);
    // A suggestion has its exponents written in, and so wins a tie with the program that it came from.
    const handicap = this.isSuggested ? 1 : 1 + 1e-6;
    this.isSuggested = this.isPromising = this.isRecord = false;
    score[Score.error] = Infinity;
    score[Score.length] = program.length;
    score[Score.root] = program.length - 1;
    if (!product || product.factors.some(isWild) || this.write(product).length > maxSize) return;
    this.isPromising = this.logs.error < PROMISING * front[code.operationsAt(code.root)];
    const measured = this.isPromising || caseErrors ? this.measure(product) : this.logs.error;
    if (code.length > maxSize) return;
    const length = code.operationsAt(code.root);
    const price = (NUMBER_PRICE * code.constantsAt(code.root).length) / this.fitter.machine.kernel.rows;
    const error = measured <= tolerance ? tolerance : measured * (handicap + price);
    this.isRecord = this.isPromising && error < RECORD * front[length];
    for (let longer = length; this.isPromising && front[longer] > error; longer++) front[longer] = error;
    score[Score.error] = error;
    score[Score.length] = length;
    score[Score.key] = keyOf(error, length, tolerance);
  }

  override suggest(child: Genome): boolean {
    const { done = true, value: product } = this.refinements?.next() ?? {};
    if (done) return false;
    if (!product || product.factors.some(isWild) || this.write({ ...product, coefficient: 1 }).overflows) {
      // A suggestion's own score pays for the product that its tuning started from.
      this.tuning.spend();
      return false;
    }
    this.scoring.alphabet.encode(this.code, child);
    this.isSuggested = true;
    return true;
  }

  override formulaOf(program: Genome, root: number): Formula {
    const score = new Float64Array(SCORE_SLOTS);
    this.front.fill(Infinity);
    this.score(program, score);
    if (score[Score.error] === Infinity) return super.formulaOf(program, root);
    return this.code.formulaAt(this.code.root, this.rows.variables);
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
    if (kernel.routines.dot(machine.columns[code.root], machine.target) < 0)
      error = fitter.errorOf(this.write(scaled(product, -1)));
    if (error > tolerance && error < tolerance * NEARLY_EXACT)
      error = fitter.tune(code, this.tuningOf(6, 0.2, Number));
    if (caseErrors) keepCaseErrors(caseErrors, kernel.view(machine.residualOf(machine.columns[code.root])));
    return error;
  }

  /** Each is scored before the next is made. */
  private *refine(given: Product, fitted: Product | undefined): Generator<Product | undefined> {
    const { logs, tuning } = this;
    const { random } = this.scoring;
    // A program of the front is a better parent with its exponents written in.
    if (fitted && this.isRecord) yield this.shortened(fitted);
    if (partsOf(given).length === 0) return;
    const relaxes = random.chance(CHANCES.relaxed);
    if (!relaxes && !this.isRecord && !random.chance(CHANCES.tuned)) return;
    let product = relaxes ? this.relaxed(given) : given;
    if (product && random.chance(CHANCES.loosened)) loosen(product);
    product &&= logs.fit(product, tuning);
    yield product;
    if (product && this.isRecord) {
      product = logs.fit(product, this.tuningOf(20, 0.003));
      yield product && this.shortened(product);
    }
    if (!product || !this.isPromising || !roundNumbers(product, random.fraction())) return;
    product = logs.fit(product, tuning);
    yield product && this.shortened(product);
  }

  /** Lets some terms have any power of every variable, tunes those exponents, and rounds them again. */
  private relaxed(product: Product): Product | undefined {
    const { variables } = this.logs;
    const { random, alphabet } = this.scoring;
    if (variables.length === 0) return product;
    // One term of a sum stays, since the variables outside can do its part.
    const pivots = product.factors.map(({ op, operands }) =>
      op === Op.add ? random.pick(operands) : undefined,
    );
    const parts = partsOf(product).filter((part) => !pivots.includes(part));
    for (const part of random
      .shuffle(parts)
      .slice(0, Math.min(1 + random.below(3), 1 + 16 / variables.length))) {
      const powers = variables.map(({ logarithm }) => scaled(variable(logarithm), NUDGE));
      part.coefficient *= 1 + NUDGE;
      part.factors = [...part.factors, ...applied(EXP, applied(Op.add, ...powers)).factors];
    }
    // No suggestion follows this tuning, so it pays for its own start.
    if (!this.tuning.spend()) return undefined;
    const tuned = this.logs.fit(product, this.tuningOf(10, 0.03));
    const keepsReal = alphabet.has(Op.power) && random.chance(CHANCES.realExponents);
    for (const part of tuned ? partsOf(tuned) : []) this.settle(part, keepsReal);
    return tuned;
  }

  /** Turns the exponential of logarithms that `relaxed` gave a part into powers of the variables. */
  private settle(part: Product, keepsReal: boolean): void {
    const { variables } = this.logs;
    const loose = part.factors.find(
      ({ op, operands }) =>
        op === EXP && termsOf(operands[0])[0].factors[0]?.variable === variables[0].logarithm,
    );
    if (!loose) return;
    const terms = termsOf(loose.operands[0]);
    const exponents = variables.map(({ index }, place) => exponentOf(part, index) + terms[place].coefficient);
    // Exponents are surer of their ratios than of their size.
    const highest = Math.max(...exponents.map(Math.abs));
    const unit = highest < 0.1 ? 1 : highest / Math.max(1, Math.round(highest));
    part.factors = part.factors.filter((factor) => factor !== loose);
    for (const [place, { index, sign, mean }] of variables.entries()) {
      const exponent = exponents[place];
      const isReal = keepsReal && sign > 0 && Math.abs(exponent - Math.round(exponent)) > 0.1;
      const change =
        (isReal ? exponent : Math.round(exponent / (keepsReal ? 1 : unit))) - exponentOf(part, index);
      if (change !== 0)
        Object.assign(part, times(part, scaled(variable(index, change), exp(-change * mean))));
    }
  }

  /** The same function, with variables moved into its sums or out of them where that saves operations. */
  private shortened(product: Product): Product {
    const operationsIn = (each: Product): number => this.write(each).operationsAt(this.code.root);
    const operations = operationsIn(product);
    for (const sum of product.factors.filter(({ op }) => op === Op.add))
      for (const { factors } of [...sum.operands, raised(product, -1 / sum.exponent)]) {
        const powers = factors.filter(({ op, exponent }) => op === Op.variable && isRound(exponent));
        for (const taken of [powers, ...powers.map((power) => [power])]) {
          const out = { coefficient: 1, factors: taken };
          const divided = { ...sum, operands: sum.operands.map((term) => times(term, raised(out, -1))) };
          const rest = {
            ...product,
            factors: product.factors.map((each) => (each === sum ? divided : each)),
          };
          const moved = times(rest, raised(out, sum.exponent));
          if (operationsIn(moved) < operations && !this.code.overflows) return this.shortened(moved);
        }
      }
    return product;
  }
}

/** Frees its coefficients of 1 for tuning, but for the first of a sum, which sets its scale. */
function loosen({ factors }: Product): void {
  for (const { op, operands } of factors)
    for (const [place, operand] of operands.entries()) {
      if (Math.abs(operand.coefficient) === 1 && (op !== Op.add || place > 0))
        operand.coefficient *= 1 + NUDGE;
      loosen(operand);
    }
}

const isWild = ({ op, exponent }: Factor): boolean =>
  Math.abs(exponent) > (op === Op.variable ? HIGHEST.variable : HIGHEST.other);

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
