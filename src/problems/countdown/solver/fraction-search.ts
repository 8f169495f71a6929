import type { Expression } from '../expression.js';
import { allowsAnyShape, type Operator, type Rules } from '../rules.js';
import type { Hand } from './hand.js';
import { numbersIn, type Subset } from './subsets.js';

/** An expression and its value, as a fraction that is not reduced. */
interface Made {
  top: number;
  bottom: number;
  expression: Expression;
}

type Found = Expression | null;

function joined(left: Expression, operator: Operator, right: Expression): Expression {
  return { operator, left, right };
}

/**
 * The backward search pared down to one exact value with fractions, in doubles alone. It takes no negative
 * step: turning each difference the other way round changes only signs, so no answer is lost.
 */
export class FractionSearch {
  /** Operator applications tried. */
  expressions = 0;
  /** What each small subset makes, as a list and by quotient. */
  private readonly lists: Made[][] = [];
  private readonly tables: (Map<number, Made> | null)[];

  constructor(private readonly hand: Hand) {
    this.tables = hand.bounds.map(() => null);
  }

  /**
   * `p/q` and `r/s` are equal or differ by one part in `p * s` at least, so below 2^52 equal quotients prove
   * equal fractions. The hand's bounds hold for unreduced terms too.
   */
  static suits({ numbers, bounds }: Hand, rules: Rules, target: number): boolean {
    const largestHalf = bounds[2 ** Math.ceil(numbers.length / 2) - 1];
    const exact = Math.max(largestHalf ** 2, (target + 1) * bounds[bounds.length - 1]) < 2 ** 52;
    const free = rules.values === 'rational' && rules.operators.length === 4 && allowsAnyShape(rules);
    return free && target >= 0 && exact;
  }

  /** A shortest expression that makes the target. */
  find(target: number): Found {
    const { fewest, most, subsets } = this.hand;
    let tabulated = 0;
    for (let size = fewest; size <= most; size++) {
      while (2 * tabulated < size) for (const subset of subsets.ofSize[++tabulated]) this.build(subset);
      for (const subset of subsets.ofSize[size]) {
        const found = this.make(subset, target, 1, 0, 0);
        if (found !== null) return found;
      }
    }
    return null;
  }

  /** The level above covers sums and products whose known part has up to that many numbers. */
  private make(subset: Subset, top: number, bottom: number, sumsTried: number, productsTried: number): Found {
    const table = this.tables[subset];
    if (table !== null) return table.get(top / bottom)?.expression ?? null;
    if (top > this.hand.bounds[subset] * bottom) return null;
    return this.split(subset, top, bottom, sumsTried, productsTried);
  }

  private split(
    subset: Subset,
    top: number,
    bottom: number,
    sumsTried: number,
    productsTried: number,
  ): Found {
    const { subsets } = this.hand;
    for (const { smaller, larger } of subsets.splitsOf(subset)) {
      const size = subsets.sizes[smaller];
      // `(x ± a) ± b` is also `x ± (a ± b)`, tried here if `a ± b` is the smaller part. So too for products.
      const tried = (subsets.sizes[larger] - size) >> 1;
      const knowns = this.lists[smaller];
      for (let index = 0; index < knowns.length; index++) {
        const found =
          (size > sumsTried ? this.undoSum(knowns[index], larger, top, bottom, tried) : null) ??
          (size > productsTried ? this.undoProduct(knowns[index], larger, top, bottom, tried) : null);
        if (found !== null) return found;
      }
    }
    return null;
  }

  private undoSum(known: Made, others: Subset, top: number, bottom: number, tried: number): Found {
    const common = bottom * known.bottom;
    const wanted = top * known.bottom;
    const given = known.top * bottom;
    this.expressions += 2;
    const gap = this.make(others, Math.abs(wanted - given), common, tried, 0);
    if (gap !== null) return joined(known.expression, wanted < given ? '-' : '+', gap);
    const total = this.make(others, wanted + given, common, tried, 0);
    return total === null ? null : joined(total, '-', known.expression);
  }

  private undoProduct(known: Made, others: Subset, top: number, bottom: number, tried: number): Found {
    const wanted = top * known.bottom;
    const given = known.top * bottom;
    if (given === 0) return wanted === 0 ? joined(this.sumOf(others), '*', known.expression) : null;
    this.expressions += 3;
    const factor = this.make(others, wanted, given, 0, tried);
    if (factor !== null) return joined(factor, '*', known.expression);
    const dividend = this.make(others, top * known.top, bottom * known.bottom, 0, tried);
    if (dividend !== null) return joined(dividend, '/', known.expression);
    const divisor = this.make(others, given, wanted, 0, tried);
    return divisor === null ? null : joined(known.expression, '/', divisor);
  }

  /** Anything times zero will do, and the sum is always legal. */
  private sumOf(subset: Subset): Expression {
    const numbers: Expression[] = numbersIn(subset, this.hand.numbers);
    return numbers.reduce((sum, number) => joined(sum, '+', number));
  }

  private build(subset: Subset): void {
    const table = new Map<number, Made>();
    const add = (top: number, bottom: number, expression: Expression): void => {
      if (top >= 0 && bottom > 0 && !table.has(top / bottom))
        table.set(top / bottom, { top, bottom, expression });
    };
    const splits = this.hand.subsets.splitsOf(subset);
    const [number] = numbersIn(subset, this.hand.numbers);
    if (splits.length === 0) add(number, 1, number);
    for (const { smaller, larger } of splits) {
      for (const a of this.lists[larger]) {
        for (const b of this.lists[smaller]) {
          const common = a.bottom * b.bottom;
          const left = a.top * b.bottom;
          const right = b.top * a.bottom;
          add(left + right, common, joined(a.expression, '+', b.expression));
          add(left - right, common, joined(a.expression, '-', b.expression));
          add(right - left, common, joined(b.expression, '-', a.expression));
          add(a.top * b.top, common, joined(a.expression, '*', b.expression));
          add(left, right, joined(a.expression, '/', b.expression));
          add(right, left, joined(b.expression, '/', a.expression));
          this.expressions += 6;
        }
      }
    }
    this.tables[subset] = table;
    this.lists[subset] = [...table.values()];
  }
}
