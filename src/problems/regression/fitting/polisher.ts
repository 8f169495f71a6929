import { postorder } from '../../../engine/program-tree.js';
import type { DataSet } from '../data/data-set.js';
import { call, type Formula, isSum, leaf, numbersOf, operatorOf, sizeOf } from '../formula/formula.js';
import { boxOf, hasPoleOnCloserLook, widened } from '../formula/poles.js';
import { exponentOf, isAllowed, simplify } from '../formula/simplify.js';
import { Code, Op } from '../kernel/code.js';
import { isRound, log } from '../kernel/kernel.js';
import { DATA_ROUNDING, type Grammar, toleranceOf } from '../setup.js';
import { FormulaFitter } from './fitters.js';
import type { TuningOptions } from './levenberg-marquardt.js';

export const THOROUGH: TuningOptions = {
  steps: 30,
  leastGain: 1e-7,
  spend: () => true,
  round: (value) => value,
};
const DIGITS = [6, 7, 8, 9, 10, 12, 14];
/** Up to this many numbers are tuned to the end. More would take long, and are left to `finish`. */
const FEW_NUMBERS = 6;
/** A nearly exact formula of more nodes is an approximation, from which nothing can be taken. */
const LAW_SIZE = 16;
/** An exponent this close to a round one becomes it. Within one, a third of the true squares would be missed. */
const STANDARD_ERRORS = 2;

interface Scored {
  formula: Formula;
  error: number;
}

function withDigits({ label, children }: Formula, digits: number): Formula {
  if (typeof label === 'number') return leaf(Number(label.toPrecision(digits)));
  return { label, children: children.map((child) => withDigits(child, digits)) };
}

/** The formula with ever more digits in its numbers. */
export const roundingsOf = (formula: Formula): Formula[] =>
  DIGITS.map((digits) => withDigits(formula, digits));

/** a + c / (x + b) as a * x / (x + b), which is the same function where c = -a * b, and has a number less. */
function* saturationsOf(formula: Formula): Generator<Formula> {
  if (!isSum(formula)) return;
  const [left, right] = formula.children;
  const [level, quotient] = typeof left.label === 'number' ? [left, right] : [right, left];
  if (typeof level.label !== 'number' || quotient.label !== '/') return;
  const sign = formula.label === '-' && level === right ? -1 : 1;
  const divisor = quotient.children[1];
  for (const operand of divisor.children)
    if (typeof operand.label === 'string' && operand.children.length === 0)
      yield call('/', call('*', leaf(sign * level.label), operand), divisor);
}

/** Of two formulas of one size, that with fewer numbers is the plainer. */
const lengthOf = (formula: Formula): number => sizeOf(formula) + numbersOf(formula).length / 1000;

/** The formula with one node replaced by something beneath it, a number by 1 or -1, or a round exponent set free. */
export function* reductionsOf(formula: Formula): Generator<Formula> {
  const { label, children } = formula;
  if (typeof label === 'number' && Math.abs(label) !== 1) yield leaf(Math.sign(label));
  yield* postorder(formula).slice(0, -1);
  yield* saturationsOf(formula);
  const exponent = exponentOf(formula);
  if (exponent !== undefined && isRound(exponent)) yield call('^', children[0], leaf(exponent + 0.01));
  for (const [index, operand] of children.entries())
    for (const reduced of reductionsOf(operand))
      yield { label, children: children.map((child, place) => (place === index ? reduced : child)) };
}

/** 0.67^t as exp(-0.4 * t), which has a node more but shows its rate. */
function inBaseE(formula: Formula): Formula {
  const children = formula.children.map(inBaseE);
  const base = operatorOf(formula) === '^' && children[0].label;
  if (typeof base !== 'number' || isRound(base)) return { label: formula.label, children };
  return call('exp', call('*', leaf(log(base)), children[1]));
}

/** Makes a formula fit to print: simple, with no part that it can do without, and no needless digit. */
export class Polisher {
  private readonly fitter: FormulaFitter;
  private readonly tolerance: number;

  constructor(
    private readonly rows: DataSet,
    private readonly grammar: Grammar,
    maxNodes: number,
  ) {
    this.fitter = new FormulaFitter(rows, maxNodes);
    this.tolerance = toleranceOf(rows);
  }

  polish(formula: Formula): Formula {
    const given = this.scored(formula);
    const simple = this.scored(simplify(formula, this.grammar));
    // Algebra is blind to rounding, by which a rearranged formula may lose digits or overflow.
    let best = this.isAsGood(simple, given, 1e-4) ? simple : given;
    if (best.error <= this.tolerance || this.fittedIn(best.formula).length <= FEW_NUMBERS)
      best = this.snapped(this.tuned(best.formula));
    if (best.error <= this.tolerance) best = this.reduced(best, this.tolerance);
    else if (this.isRounding(best.error) && sizeOf(best.formula) <= LAW_SIZE)
      best = this.reduced(best, best.error * DATA_ROUNDING.slack);
    if (this.grammar.constants !== 'fit') return best.formula;
    const rounded = this.rounded(best);
    const natural = inBaseE(rounded);
    const fits = sizeOf(natural) > sizeOf(rounded) && sizeOf(natural) <= this.grammar.maxSize;
    if (!fits || !isAllowed(natural, this.grammar)) return rounded;
    return this.rounded(this.tuned(simplify(natural, this.grammar), { ...THOROUGH, steps: 2 }));
  }

  /** Tunes every number of a polished formula, however many it has. It returns the same one if that makes a pole. */
  finish(formula: Formula): Formula {
    if (this.grammar.constants !== 'fit' || this.fittedIn(formula).length <= FEW_NUMBERS) return formula;
    const box = widened(boxOf(this.rows));
    const hasPole = (each: Formula): boolean => {
      const code = Code.of(each, this.rows.variables);
      return hasPoleOnCloserLook(code, code.root, box);
    };
    const finished = this.rounded(this.snapped(this.tuned(formula)));
    return hasPole(finished) && !hasPole(formula) ? formula : finished;
  }

  private fittedIn(formula: Formula): number[] {
    const code = Code.of(formula, this.rows.variables);
    return code.constantsAt(code.root).map((node) => code.values[node]);
  }

  private isAsGood({ error }: Scored, other: Scored, slack: number): boolean {
    return error <= Math.max(this.tolerance, other.error * (1 + slack));
  }

  private isRounding(error: number): boolean {
    return error > this.tolerance && error < this.tolerance * DATA_ROUNDING.within;
  }

  private scored(formula: Formula): Scored {
    return { formula, error: this.fitter.errorOf(Code.of(formula, this.rows.variables)) };
  }

  private tuned(formula: Formula, tuning: TuningOptions = THOROUGH): Scored {
    if (this.grammar.constants !== 'fit') return this.scored(formula);
    const { variables } = this.rows;
    const code = Code.of(formula, variables);
    const error = this.fitter.tune(code, tuning);
    return { formula: code.formulaAt(code.root, variables), error };
  }

  /** Makes each exponent whole or a half where, with the other numbers fitted again, the rows cannot tell. */
  private snapped(given: Scored): Scored {
    const { variables, target } = this.rows;
    const code = Code.of(given.formula, variables);
    const fitted = this.grammar.constants === 'fit' ? code.constantsAt(code.root) : [];
    // A number that moves by k standard errors adds k² times the variance of a row to the squares.
    const growth = Math.sqrt(1 + STANDARD_ERRORS ** 2 / Math.max(1, target.length - fitted.length));
    for (const node of fitted.filter((each) => code.ops[each + 1] === Op.power)) {
      const moved = Code.of(given.formula, variables);
      moved.values[node] = Math.round(2 * code.values[node]) / 2;
      const simple = simplify(moved.formulaAt(moved.root, variables), this.grammar);
      const plainer = this.tuned(simple, { ...THOROUGH, steps: 12 });
      if (this.isAsGood(plainer, given, growth - 1)) return this.snapped(this.tuned(plainer.formula));
    }
    return given;
  }

  /** Takes parts out of a formula for as long as its error stays within `allowed`. */
  private reduced(given: Scored, allowed: number): Scored {
    const length = lengthOf(given.formula);
    // On the way to an exact fit every step gains much, but on the way to the data's rounding the last gains little.
    const leastGain = allowed > this.tolerance ? 0.01 : 0.3;
    for (const reduction of reductionsOf(given.formula)) {
      if (!isAllowed(reduction, this.grammar)) continue;
      const { formula, error } = this.tuned(reduction, { ...THOROUGH, steps: 8, leastGain });
      if (error > allowed) continue;
      const shorter = this.tuned(simplify(formula, this.grammar));
      if (shorter.error <= allowed && lengthOf(shorter.formula) < length)
        return this.reduced(shorter, allowed);
    }
    return given;
  }

  private rounded({ formula, error }: Scored): Formula {
    // A law in data of six digits has constants of six digits: further ones only fit the data's own rounding.
    const allowed = Math.max(
      this.tolerance / 1000,
      error * (this.isRounding(error) ? DATA_ROUNDING.slack : 1 + 1e-7),
    );
    for (const rounded of roundingsOf(formula)) {
      if (this.scored(rounded).error > allowed) continue;
      // Rounding may leave a factor of 1, or two equal weights. Otherwise simplifying would only take time.
      const [fitted, constants] = [this.fittedIn(rounded), numbersOf(rounded)];
      if (new Set([0, 1, ...fitted.map(Math.abs)]).size === fitted.length + 2) return rounded;
      const simple = this.scored(simplify(rounded, { ...this.grammar, constants }));
      return simple.error <= allowed ? simple.formula : rounded;
    }
    return formula;
  }
}
