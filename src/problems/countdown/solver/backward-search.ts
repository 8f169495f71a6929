import type { Expression } from '../expression.js';
import type { Entry } from './entries.js';
import { Goal } from './goal.js';
import type { Hand } from './hand.js';
import { ILLEGAL_SHAPE, NUMBER_SHAPE, type Shape } from './shapes.js';
import type { Move } from './subsets.js';
import { Tables } from './tables.js';
import type { Value } from './values.js';

export interface Visitor {
  /** Whether every way to make a value is wanted, or any one will do. */
  everyWay: boolean;
  /** Meets a legal expression: `entry` under the goals from `depth` up to 1. True ends the search. */
  match(value: Value, entry: Entry, depth: number): boolean;
}

let sharedTables: Tables | undefined;

/**
 * Finds the expressions whose value lies in a range, shortest first. Every expression splits into a smaller
 * part, whose values are in a table, and a larger one; undoing the operator tells what the larger must make.
 * That repeats until the larger part is in a table too.
 *
 * Searches share their memory, so making one ends the use of the one before.
 */
export class BackwardSearch {
  readonly tables: Tables;
  readonly goals: Goal[];
  /** Subsets up to this size are looked up, not split. */
  private tabulatedSize = 1;
  private visitor!: Visitor;
  private low = 0;
  private high = 0;

  constructor(readonly hand: Hand) {
    sharedTables ??= new Tables();
    this.tables = sharedTables;
    this.tables.reset(hand);
    this.goals = hand.numbers.map(() => new Goal());
  }

  /** Shows the visitor what lies from `low` to `high`, and may show more. True if it ended the search. */
  run(low: number, high: number, visitor: Visitor): boolean {
    const { hand, goals } = this;
    this.visitor = visitor;
    this.low = low;
    this.high = high;
    for (let size = hand.fewest; size <= hand.most; size++) {
      this.tabulatedSize = Math.ceil(size / 2);
      for (const subset of hand.subsets.ofSize[size]) {
        goals[0].subset = subset;
        if (goals[0].open(hand, this.low, this.high) && this.explore(0)) return true;
      }
    }
    return false;
  }

  /** Lets a visitor shrink the range while it meets a match at `depth`. */
  narrow(low: number, high: number, depth: number): void {
    const { hand, goals } = this;
    this.low = low;
    this.high = high;
    goals[0].open(hand, low, high);
    for (let level = 1; level <= depth; level++) {
      const goal = goals[level];
      if (goals[level - 1].isOpen)
        goal.invert(hand, goals[level - 1], this.tables.entries.doubles[goal.known]);
      else goal.close();
    }
  }

  /** One expression for the match that the visitor is meeting. */
  expressionOf(entry: Entry, depth: number): Expression {
    let expression = this.tables.entries.expressionOf(entry);
    for (let level = depth; level > 0; level--) {
      const { operator, knownOnLeft } = this.goals[level].move;
      const known = this.tables.entries.expressionOf(this.goals[level].known);
      expression = knownOnLeft
        ? { operator, left: known, right: expression }
        : { operator, left: expression, right: known };
    }
    return expression;
  }

  private explore(depth: number): boolean {
    const { hand } = this;
    const goal = this.goals[depth];
    if (hand.subsets.sizes[goal.subset] <= this.tabulatedSize) return this.lookUp(depth);

    const next = this.goals[depth + 1];
    for (const { smaller, larger, moves } of hand.subsets.splitsOf(goal.subset)) {
      const { start, end } = this.tables.of(smaller);
      next.subset = larger;
      for (next.known = start; next.known < end; next.known++) {
        for (const move of moves) {
          if (!goal.isOpen) return false;
          if (this.follow(move, 1, depth + 1)) return true;
          const dividesKnown = move.operator === '/' && move.knownOnLeft;
          if (dividesKnown && hand.lowest < 0 && goal.isOpen && this.follow(move, -1, depth + 1)) return true;
        }
      }
    }
    return false;
  }

  private follow(move: Move, divisorSign: number, depth: number): boolean {
    const goal = this.goals[depth];
    goal.move = move;
    goal.divisorSign = divisorSign;
    // A bare number has the least demanding shape: if it does not fit, nothing does.
    if (!this.fits(NUMBER_SHAPE, depth)) return false;
    this.tables.expressions++;
    const known = this.tables.entries.doubles[goal.known];
    return goal.invert(this.hand, this.goals[depth - 1], known) && this.explore(depth);
  }

  private lookUp(depth: number): boolean {
    const goal = this.goals[depth];
    const table = this.tables.of(goal.subset);
    if (this.hand.safe && goal.low === goal.high && !this.tables.has(table, goal.low)) return false;
    const ascending = this.tables.ascending(table);
    const { doubles, shapes } = this.tables.entries;
    let first = 0;
    for (let last = ascending.length; first < last; ) {
      const middle = (first + last) >> 1;
      if (doubles[ascending[middle]] < goal.low) first = middle + 1;
      else last = middle;
    }
    for (let index = first; index < ascending.length && doubles[ascending[index]] <= goal.high; index++) {
      const entry = ascending[index];
      if (doubles[entry] >= goal.low && this.fits(shapes[entry], depth) && this.climb(entry, depth))
        return true;
    }
    return false;
  }

  /** Whether the whole expression has a legal shape with this one at `depth`. */
  private fits(shape: Shape, depth: number): boolean {
    const { shapes } = this.hand;
    if (!shapes.restricted) return true;
    let below = shape;
    for (let level = depth; level > 0 && below !== ILLEGAL_SHAPE; level--) {
      const { operator, knownOnLeft } = this.goals[level].move;
      const known = this.tables.entries.shapes[this.goals[level].known];
      below = knownOnLeft ? shapes.join(operator, known, below) : shapes.join(operator, below, known);
    }
    return below !== ILLEGAL_SHAPE;
  }

  /** Works the expression out exactly, from the entry to the top, and shows it to the visitor if legal. */
  private climb(entry: Entry, depth: number): boolean {
    const { goals, tables } = this;
    const { step } = this.hand;
    let value: Value | null = tables.entries.exactValue(entry);
    let absorbedAt = depth + 1;
    for (let level = depth; level > 0 && value !== null; level--) {
      const { operator, knownOnLeft } = goals[level].move;
      const known = tables.entries.exactValue(goals[level].known);
      goals[level].value = value;
      tables.expressions++;
      value = knownOnLeft ? step(operator, known, value) : step(operator, value, known);
      if (known === 0 && value === 0 && (operator === '*' || operator === '/')) absorbedAt = level;
    }
    if (value !== null && this.visitor.match(value, entry, depth)) return true;
    // Whatever else a zero absorbs would end the same way.
    for (let level = absorbedAt; level <= depth && !this.visitor.everyWay; level++) goals[level].close();
    return false;
  }
}
