import type { ChainRule, Part } from '../formula/operators.js';
import { ARITY_OF, type Code, OPERATOR_OF, Op } from '../kernel/code.js';
import type { Column, Kernel, Routine } from '../kernel/kernel.js';
import type { Machine } from '../kernel/machine.js';
import { NormalEquations } from './least-squares.js';
import type { TermValues } from './term-cache.js';

/** The derivative of a model by the constant at `node`: `factor` times `column`. */
export interface PartialDerivative {
  node: number;
  column: Column;
  factor: number;
}

/** Derivatives of a formula by its constants, by the chain rule from the root down. */
export class Gradient implements ChainRule {
  /** A column for each node. */
  private readonly scratch: Column = this.machine.kernel.take(this.machine.columns.length);
  /** The derivative by `operand` so far is `factor` times `column`. */
  private column: Column = 0;
  private factor: number = 1;
  private operand: number = 0;
  private parent: number = 0;
  private code!: Code;

  constructor(private readonly machine: Machine) {}

  /** Each is times `slope`. The columns last until the machine's next run, and so does the subtree's own. */
  differentiate(code: Code, root: number, slope: Column = this.machine.ones): PartialDerivative[] {
    const { ops, starts } = code;
    const partials: PartialDerivative[] = [];
    const visit = (node: number, column: Column, factor: number): void => {
      if (ops[node] === Op.constant) partials.push({ node, column, factor });
      const arity = ARITY_OF[ops[node]];
      for (let place = 0; place < arity; place++) {
        const operand = place === arity - 1 ? node - 1 : code.leftOf(node);
        let first = starts[operand];
        while (first <= operand && !code.isFitted(first)) first++;
        if (first > operand) continue;
        this.column = column;
        this.factor = factor;
        this.operand = operand;
        this.parent = node;
        OPERATOR_OF[ops[node]].derivatives[place](this);
        visit(operand, this.column, this.factor);
      }
    };
    this.code = code;
    this.machine.run(code, root, true);
    visit(root, slope, 1);
    return partials;
  }

  scale(factor: number): this {
    this.factor *= factor;
    return this;
  }

  times(part: Part): this {
    const node = this.nodeOf(part);
    if (this.code.ops[node] === Op.constant) return this.scale(this.code.values[node]);
    return this.timesColumn(this.machine.columns[node]);
  }

  over(part: Part): this {
    const { columns, kernel } = this.machine;
    const node = this.nodeOf(part);
    if (this.code.ops[node] === Op.constant) return this.scale(1 / this.code.values[node]);
    this.column = kernel.routines.divide(this.ownColumn, this.column, columns[node]);
    return this;
  }

  timesRoutine(routine: Routine, part: Part): this {
    const { columns, kernel } = this.machine;
    const to = this.ownColumn;
    routine(kernel.routines, to, columns[this.nodeOf(part)], columns[this.nodeOf('b')]);
    return this.timesColumn(to);
  }

  private get ownColumn(): Column {
    return this.scratch + this.operand * this.machine.kernel.stride;
  }

  private nodeOf(part: Part): number {
    const { code, parent } = this;
    if (part === 'result') return parent;
    return part === 'a' && ARITY_OF[code.ops[parent]] === 2 ? code.leftOf(parent) : parent - 1;
  }

  private timesColumn(other: Column): this {
    const { ones, kernel } = this.machine;
    this.column = this.column === ones ? other : kernel.routines.multiply(this.ownColumn, this.column, other);
    return this;
  }
}

/** More constants than these are never tuned at once. */
export const MAX_TUNED = 32;
const FIRST_DAMPING = 1e-4;

/** A model as a linear one, near its present constants. */
export interface Linearised {
  residual: Column;
  partials: PartialDerivative[];
  /** Terms whose weights are fitted anew at every step. */
  refitted?: { terms: TermValues[]; correlation(a: TermValues, b: TermValues): number };
}

/** A model whose constants lie in a `Code`. */
interface Tunable {
  linearise(): Linearised;
  /** The error with the constants as they now stand. */
  measure(): number;
}

export interface TuningOptions {
  steps: number;
  /** It stops once a step takes, or promises to take, less than this share off the error. */
  leastGain: number;
  /** It gives up once a step so damped fails. The default, 1, suits a start near the minimum. */
  mostDamping?: number;
  /** Pays for a step, or refuses it. */
  spend(): boolean;
  /** What a constant becomes when it is stored. */
  round(value: number): number;
}

/** Tunes constants by damped Gauss-Newton steps. */
export class LevenbergMarquardt {
  private readonly products: NormalEquations;
  private readonly equations: NormalEquations;

  constructor(
    private readonly kernel: Kernel,
    maxRefitted: number,
  ) {
    this.products = new NormalEquations(maxRefitted + MAX_TUNED);
    this.equations = new NormalEquations(maxRefitted + MAX_TUNED);
  }

  /** Leaves the best constants in `code`, and the model measured with them. Returns its error. */
  tune(code: Code, model: Tunable, startError: number, options: TuningOptions): number {
    const { values } = code;
    const { mostDamping = 1 } = options;
    let error = startError;
    let damping = FIRST_DAMPING;
    for (let steps = 0; steps < options.steps && options.spend(); ) {
      const linearised = model.linearise();
      const { partials, refitted } = linearised;
      const norms = this.multiply(linearised);
      const before = partials.map(({ node }) => values[node]);
      let reached = Infinity;
      let hasMoved = false;
      do {
        const moves = this.solve(refitted?.terms.length ?? 0, damping);
        if (!(this.equations.squares < this.products.squares * (1 - 2 * options.leastGain))) break;
        for (const [index, { node, factor }] of partials.entries()) {
          const moved = options.round(before[index] + moves[index] / (norms[index] * factor));
          values[node] = Number.isFinite(moved) ? moved : before[index];
        }
        hasMoved = true;
        reached = model.measure();
        damping *= reached < error ? 0.03 : 30;
        damping = reached < error ? damping : Math.max(damping, FIRST_DAMPING);
        steps++;
      } while (!(reached < error) && damping <= mostDamping && steps < options.steps && options.spend());
      if (!(reached < error)) {
        for (const [index, { node }] of partials.entries()) values[node] = before[index];
        return hasMoved ? model.measure() : error;
      }
      const gain = 1 - reached / error;
      error = reached;
      if (gain < options.leastGain) break;
    }
    return error;
  }

  /** Sets the products of all columns, scaled to unit length, and returns the derivatives' lengths. */
  private multiply({ residual, partials, refitted }: Linearised): number[] {
    const { products } = this;
    const { dot } = this.kernel.routines;
    const terms = refitted?.terms ?? [];
    const slopes = partials.map(({ column }) => ({ column, norm: Math.sqrt(dot(column, column)) }));
    const columns = [{ column: residual, norm: 1 }, ...terms, ...slopes];
    products.count = columns.length - 1;
    products.set(0, 0, dot(residual, residual));
    for (let row = 1; refitted && row <= terms.length; row++) {
      // The residual of a least-squares fit is at right angles to its columns.
      products.set(row, 0, 0);
      for (let other = 1; other <= row; other++)
        products.set(row, other, refitted.correlation(terms[row - 1], terms[other - 1]));
    }
    for (let row = terms.length + 1; row <= products.count; row++) {
      const { column, norm } = columns[row];
      for (let other = 0; other < row; other++) {
        const product = dot(column, columns[other].column) / (norm * columns[other].norm);
        // A derivative that is nil or infinite gets no products, and so its constant stays.
        products.set(row, other, Number.isFinite(product) ? product : 0);
      }
      products.set(row, row, 1);
    }
    return slopes.map(({ norm }) => norm);
  }

  /** The weight of each derivative in the damped linear fit. */
  private solve(refitted: number, damping: number): number[] {
    const { equations } = this;
    equations.copy(this.products);
    for (let column = 1; column <= refitted; column++) equations.join(column);
    // Damping is a share of what the refitted columns leave of a derivative, or a derivative close to them would crawl.
    const partials: number[] = [];
    for (let column = refitted + 1; column <= equations.count; column++) {
      equations.set(column, column, equations.at(column, column) * (1 + damping));
      partials.push(column);
    }
    const joined = partials.map((column) => equations.join(column));
    return partials.map((column, index) => (joined[index] ? equations.weightOf(column) : 0));
  }
}
