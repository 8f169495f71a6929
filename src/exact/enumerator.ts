import { group as groupBy } from 'd3-array';
import { type Cells, isLongest, type Language, maxArityOf, OutOfRoom, type Target } from './language.js';
import {
  type Counts,
  expressionsAfter,
  type Group,
  joinsOf,
  type Level,
  sizeOf,
  someChoice,
  totalOf,
} from './levels.js';
import { type Match, nextLook, type Table } from './table.js';

export interface Cost {
  /** Operator applications tried. */
  expressions: number;
  ms: number;
}

/** Whether levels with these counts leave no longer program that could give new outputs. */
export function isClosed(language: Language, levels: readonly Counts[]): boolean {
  if (levels.length === 0) return false;
  const lastFilled = levels.findLastIndex((counts) => totalOf(counts) > 0);
  return isLongest(language, levels.length - 1) || levels.length > 1 + lastFilled * maxArityOf(language);
}

/**
 * A breadth-first enumeration of a language, one level for each count of operations. Only a program with new
 * outputs is kept and built on: whatever another could be part of, the earlier one can be part of as well.
 */
export class Enumerator<Outputs extends Cells = Cells> {
  readonly language: Language<Outputs> = this.table.language;
  /** By level: the programs kept, and what finding them cost. */
  readonly counts: Counts[] = [];
  readonly costs: Cost[] = [];
  /** The level after which no program gives new outputs, once that is known. */
  lastLevel = Infinity;
  readonly levels: Level[] = [];
  private isOutOfRoom = false;

  constructor(readonly table: Table<Outputs>) {}

  /** Stores the next level. False, now and from now on, if it does not fit in memory. */
  grow(): boolean {
    if (this.isOutOfRoom) return false;
    const { table } = this;
    const [start, before, entries] = [performance.now(), table.expressions, table.count];
    try {
      const level = this.nextLevel();
      this.levels.push(level);
      this.counts.push(new Map([...level].map(([type, group]) => [type, sizeOf(group)])));
      this.costs.push({ expressions: table.expressions - before, ms: performance.now() - start });
      if (table.isComplete || isClosed(this.language, this.counts))
        this.lastLevel = Math.min(this.lastLevel, this.levels.length - 1);
    } catch (error) {
      if (!(error instanceof OutOfRoom)) throw error;
      this.isOutOfRoom = true;
      table.count = entries;
    }
    return !this.isOutOfRoom;
  }

  /** The best program of a stored level, if its error is below `bar`. */
  closestAt(operations: number, target: Target<Outputs>, bar: number): Match | undefined {
    const group = this.levels[operations].get(this.language.returns);
    return group && this.table.closest(group, target, bar);
  }

  /**
   * As `closestAt`, for a level that nothing will be built on. It is not stored, and
   * a program is dropped as soon as its first cases pass the bar. It ends at an error that none can improve on.
   */
  closestUnstored(
    operations: number,
    target: Target<Outputs>,
    bar: number,
    isUnbeatable: (error: number) => boolean,
  ): { best?: Match; expressions: number } {
    const { table, language } = this;
    const { cells, width } = table;
    const result = table.count * width;
    let best: Match | undefined;
    let least = bar;
    let expressions = 0;
    for (const operator of language.operators.filter(({ gives }) => gives === language.returns)) {
      const isEnough = (operands: Int32Array): boolean => {
        expressions++;
        let error = 0;
        for (let count = 0; count < width; ) {
          const from = count;
          count = nextLook(count, width);
          if (!operator.apply(cells, result, operands, from, count)) return false;
          error = target.error(cells, result, count);
          if (!(error < least)) return false;
        }
        if (table.sizeAbove(operands) > language.maxSize) return false;
        least = error;
        best = {
          tokens: [...[...operands].flatMap((at) => table.tokensOf(at / width)), operator.name],
          error,
        };
        return isUnbeatable(error);
      };
      for (const join of joinsOf(operator, this.levels.slice(0, operations)))
        if (someChoice(join, width, isEnough)) return { best, expressions };
    }
    return { best, expressions };
  }

  private nextLevel(): Level {
    const { table, language, levels } = this;
    const expressions = expressionsAfter(language, this.counts);
    const level = new Map<string, Group>();
    const levelStart = table.count;
    table.reserve(totalOf(expressions));
    const operatorsByType = groupBy(language.operators, ({ gives }) => gives);
    for (const [type, tried] of expressions) {
      const start = table.count;
      if (levels.length === 0) {
        for (const leaf of language.leaves) if (leaf.gives === type) table.addLeaf(leaf);
      } else if (tried > 0) {
        for (const operator of operatorsByType.get(type) ?? [])
          for (const join of joinsOf(operator, levels)) if (!table.isComplete) table.addAll(join, levelStart);
      }
      level.set(type, { start, end: table.count });
    }
    return level;
  }
}
