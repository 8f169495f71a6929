import type { DataSet } from './data/data-set.js';
import { FormulaFitter } from './fitting/formula-fitter.js';
import type { Effort } from './fitting/levenberg-marquardt.js';
import {
  type Formula,
  nodesOf,
  number,
  numbersOf,
  operandsOf,
  sizeOf,
  withOperands,
} from './formula/formula.js';
import { simplify } from './formula/simplify.js';
import { Code } from './kernel/code.js';
import { DATA_ROUNDING, type Grammar, toleranceOf } from './setup.js';

export const THOROUGH: Effort = { steps: 30, leastGain: 1e-7, spend: () => true, round: (value) => value };
const DIGITS = [6, 8, 10, 12, 14];
/** Up to this many numbers are tuned to the end. More were tuned enough in the search, and would take long. */
const FEW_NUMBERS = 6;

interface Scored {
  formula: Formula;
  error: number;
}

function mapNodes(formula: Formula, change: (node: Formula) => Formula): Formula {
  const operands = operandsOf(formula).map((operand) => mapNodes(operand, change));
  return change(withOperands(formula, operands));
}

/** The formula with one node replaced by something beneath it, or a number by 1 or -1, in every way. */
function* reductionsOf(formula: Formula): Generator<Formula> {
  if (formula.kind === 'number' && Math.abs(formula.value) !== 1) yield number(Math.sign(formula.value));
  yield* nodesOf(formula).slice(0, -1);
  const operands = operandsOf(formula);
  for (const [index, operand] of operands.entries())
    for (const reduced of reductionsOf(operand))
      yield withOperands(formula, index === 0 ? [reduced, operands[1]] : [operands[0], reduced]);
}

/** Makes a formula fit to print: simple, with no part that it can do without, and no needless digit. */
export class Polisher {
  private readonly rows: DataSet;
  private readonly grammar: Grammar;
  private readonly fitter: FormulaFitter;
  private readonly tolerance: number;

  constructor(rows: DataSet, grammar: Grammar, maxNodes: number) {
    this.rows = rows;
    this.grammar = grammar;
    this.fitter = new FormulaFitter(rows, maxNodes);
    this.tolerance = toleranceOf(rows);
  }

  polish(formula: Formula): Formula {
    const given = this.scored(formula);
    const simple = this.scored(simplify(formula, this.grammar));
    // Algebra is blind to rounding, by which a rearranged formula may lose digits or overflow.
    let best = this.isAsGood(simple, given, 1e-4) ? simple : given;
    if (best.error <= this.tolerance || numbersOf(best.formula).length <= FEW_NUMBERS)
      best = this.tuned(best.formula);
    if (best.error <= this.tolerance) best = this.reduced(best);
    return this.grammar.constants === 'fit' ? this.rounded(best) : best.formula;
  }

  private isAsGood({ error }: Scored, other: Scored, slack: number): boolean {
    return error <= Math.max(this.tolerance, other.error * (1 + slack));
  }

  private scored(formula: Formula): Scored {
    return { formula, error: this.fitter.errorOf(Code.of(formula, this.rows.variables)) };
  }

  private tuned(formula: Formula, effort: Effort = THOROUGH): Scored {
    if (this.grammar.constants !== 'fit') return this.scored(formula);
    const { variables } = this.rows;
    const code = Code.of(formula, variables);
    const error = this.fitter.tune(code, effort);
    return { formula: code.formulaAt(code.length - 1, variables), error };
  }

  /** Takes parts out of an exact formula for as long as it stays exact. */
  private reduced(exact: Scored): Scored {
    const size = sizeOf(exact.formula);
    for (const reduction of reductionsOf(exact.formula)) {
      const { formula, error } = this.tuned(reduction, { ...THOROUGH, steps: 8, leastGain: 0.3 });
      if (error > this.tolerance) continue;
      const shorter = this.tuned(simplify(formula, this.grammar));
      if (shorter.error <= this.tolerance && sizeOf(shorter.formula) < size) return this.reduced(shorter);
    }
    return exact;
  }

  private rounded({ formula, error }: Scored): Formula {
    // A law in data of six digits has constants of six digits: further ones only fit the data's own rounding.
    const isRounded = error > this.tolerance && error < this.tolerance * DATA_ROUNDING.within;
    const allowed = Math.max(this.tolerance / 1000, error * (isRounded ? DATA_ROUNDING.slack : 1 + 1e-7));
    for (const digits of DIGITS) {
      const rounded = mapNodes(formula, (node) =>
        node.kind === 'number' ? number(Number(node.value.toPrecision(digits))) : node,
      );
      // Rounding may leave a factor of 1.
      const candidate = this.scored(simplify(rounded, { ...this.grammar, constants: numbersOf(rounded) }));
      if (candidate.error <= allowed) return candidate.formula;
    }
    return formula;
  }
}
