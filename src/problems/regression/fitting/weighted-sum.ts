import { call, type Formula, leaf } from '../formula/formula.js';
import { type Code, joinsTerms } from '../kernel/code.js';
import type { Column } from '../kernel/kernel.js';
import type { Machine } from '../kernel/machine.js';
import { NormalEquations } from './least-squares.js';
import type { TermCache, TermValues } from './term-cache.js';

export const MAX_TERMS = 64;
/** Below this share of the target's squares, the normal equations have too few digits left. */
const CANCELS = 1e-7;
/** The share of one row's squared error that a term must take off for each of its nodes. */
const NODE_PRICE = 0.5;

interface Term {
  /** Its position in the code. */
  root: number;
  values: TermValues;
  /** Its column in the normal equations. */
  index: number;
  weight: number;
}

const isOne = (weight: number): boolean => Math.abs(weight - 1) < 1e-9;

/** The subtrees that `+` and `-` join at the top of a program, the shortest first. */
export function termRoots(code: Code, root: number = code.root): number[] {
  const roots: number[] = [];
  for (let node = root; node >= code.starts[root]; node--) {
    if (joinsTerms(code.ops[node])) continue;
    let place = roots.length;
    for (; place > 0 && code.sizeAt(roots[place - 1]) >= code.sizeAt(node); place--)
      roots[place] = roots[place - 1];
    roots[place] = node;
    node = code.starts[node];
  }
  return roots;
}

/** A program read as a sum of terms, with the weights and the intercept that fit the target best. */
export class WeightedSum {
  terms: Term[] = [];
  hasIntercept: boolean = true;
  intercept: number = 0;
  /** The root mean square of the weighed residuals. */
  error: number = Infinity;
  readonly equations: NormalEquations = new NormalEquations(MAX_TERMS);
  private readonly solution = new Float64Array(MAX_TERMS);
  private readonly residualColumn: Column;

  constructor(
    private readonly machine: Machine,
    private readonly code: Code,
    private readonly cache: TermCache,
    private readonly tolerance: number,
  ) {
    this.residualColumn = machine.kernel.take();
  }

  /** The nodes of the formula as it is written, weights and all. */
  get size(): number {
    let size = this.hasIntercept ? 1 : -1;
    for (const { root, weight } of this.terms) size += this.code.sizeAt(root) + (isOne(weight) ? 1 : 3);
    return size;
  }

  get operations(): number {
    let operations = this.hasIntercept ? 0 : -1;
    for (const { root, weight } of this.terms)
      operations += this.code.operationsAt(root) + (isOne(weight) ? 1 : 2);
    return operations;
  }

  /** Fits the terms at `roots`, leaving out any that the earlier ones make redundant. Returns the error. */
  fit(roots: readonly number[]): number {
    const { cache, equations, code } = this;
    const terms: Term[] = [];
    this.error = Infinity;
    if (roots.length > MAX_TERMS) return Infinity;
    for (let position = 0; position < roots.length; position++) {
      const root = roots[position];
      const values = cache.valuesOf(code, root);
      if (!(values.norm < Infinity)) return Infinity;
      if (values.norm > 0) terms.push({ root, values, index: terms.length + 1, weight: NaN });
    }
    equations.count = terms.length;
    equations.set(0, 0, 1);
    for (let index = 1; index <= terms.length; index++) {
      const { values } = terms[index - 1];
      equations.set(index, 0, values.along);
      for (let other = 1; other < index; other++)
        equations.set(index, other, cache.correlation(values, terms[other - 1].values));
      equations.set(index, index, 1);
    }
    this.terms = [];
    for (let index = 1; index <= terms.length; index++)
      if (equations.join(index)) this.terms.push(terms[index - 1]);
    return this.readWeights();
  }

  /** Drops the terms, and then the intercept, that do not fit, or would not earn their nodes on `cases` rows. */
  prune(maxSize: number, cases: number = this.machine.kernel.rows): void {
    const { equations, code, terms } = this;
    const { rows } = this.machine.kernel;
    const { norm } = this.cache.target;
    for (;;) {
      const share = Math.max(this.error, this.tolerance) / norm;
      const bar = (NODE_PRICE / cases) * share * share * rows;
      let weakest = -1;
      let least = Infinity;
      for (let position = 0; position < terms.length; position++) {
        const { root, index, weight, values } = terms[position];
        const scaled = (weight * values.norm) / norm || 0;
        const worth = (scaled * scaled) / -equations.at(index, index) / (code.sizeAt(root) + 3);
        if (weakest >= 0 && !(worth <= least)) continue;
        weakest = position;
        least = worth;
      }
      if (weakest < 0) return;
      const excess = this.size - maxSize;
      if (least >= bar && excess <= 2 && this.dropIntercept(excess > 0 ? least * 8 : bar * 2)) return;
      if (least >= bar && excess <= 0) return;
      equations.leave(terms[weakest].index);
      terms.splice(weakest, 1);
      this.readWeights();
    }
  }

  /** The target less the formula. It lasts until the next fit. */
  residual(): Column {
    const { routines } = this.machine.kernel;
    const { target } = this.cache;
    const to = this.residualColumn;
    routines.addScaled(to, target.column, this.machine.scales, this.hasIntercept ? 0 : this.meanGap());
    for (const { values, weight } of this.terms) routines.addScaled(to, to, values.column, -weight);
    return to;
  }

  formula(variables: readonly string[]): Formula {
    const parts = [...this.terms]
      .sort((a, b) => a.root - b.root)
      .map(({ root, weight }) =>
        call('*', leaf(isOne(weight) ? 1 : weight), this.code.formulaAt(root, variables)),
      );
    if (this.hasIntercept) parts.push(leaf(this.intercept));
    return parts.reduce((sum, part) => call('+', sum, part));
  }

  /** The mean of the target less that of the weighted terms. */
  private meanGap(): number {
    let gap = this.cache.target.mean;
    for (const { values, weight } of this.terms) gap -= weight * values.mean;
    return gap;
  }

  /** The weights that fit another column, from its product with each term. They last until the next call. */
  private solve(productWith: (values: TermValues) => number): Float64Array {
    const { terms, equations, solution } = this;
    solution.fill(0, 0, terms.length);
    for (let column = 0; column < terms.length; column++) {
      const { values, index } = terms[column];
      const product = productWith(values) / values.norm;
      for (let row = 0; row < terms.length; row++)
        solution[row] -= equations.at(terms[row].index, index) * product;
    }
    for (let row = 0; row < terms.length; row++) solution[row] /= terms[row].values.norm;
    return solution;
  }

  private readWeights(): number {
    const { equations, terms } = this;
    const { routines, rows } = this.machine.kernel;
    const { norm } = this.cache.target;
    this.hasIntercept = true;
    for (const term of terms) term.weight = (equations.weightOf(term.index) * norm) / term.values.norm;
    this.error = norm * Math.sqrt(equations.squares / rows);
    if (equations.squares < CANCELS) {
      // Fitting the residual once more gives back the digits that were lost.
      const rough = this.residual();
      const corrections = this.solve(({ column }) => routines.dot(column, rough));
      for (const [position, term] of terms.entries()) term.weight += corrections[position];
      const residual = this.residual();
      this.error = Math.sqrt(routines.dot(residual, residual) / rows);
    }
    this.intercept = this.meanGap();
    return this.error;
  }

  /** Refits without the intercept, if that adds less than the share `bar` of the target's squares. */
  private dropIntercept(bar: number): boolean {
    const { terms, intercept } = this;
    const { rows } = this.machine.kernel;
    const { norm } = this.cache.target;
    const shifts = this.solve(({ mean }) => mean);
    let variance = 1 / this.machine.totalWeight;
    for (let position = 0; position < terms.length; position++)
      variance += shifts[position] * terms[position].values.mean;
    const added = (intercept * intercept) / variance;
    if (!(added >= 0 && added < bar * norm * norm)) return false;
    const weights = terms.map(({ weight }, position) => weight + (shifts[position] * intercept) / variance);
    // Without the intercept a weight of 1 may be 1 no longer, and the formula longer than it was.
    if (terms.some(({ weight }, position) => isOne(weight) && !isOne(weights[position]))) return false;
    for (const [position, term] of terms.entries()) term.weight = weights[position];
    this.hasIntercept = false;
    this.error = Math.sqrt(this.error ** 2 + added / rows);
    return true;
  }
}
