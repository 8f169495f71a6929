import { bitCount } from '../../../engine/bits.js';
import { OPERATORS, type Operator } from '../rules.js';

/** A subset of a puzzle's numbers: a bit mask of their positions. */
export type Subset = number;

/** One way to join a value of a split's smaller part, the known operand, with one of its larger part. */
export interface Move {
  operator: Operator;
  knownOnLeft: boolean;
}

export interface Split {
  smaller: Subset;
  larger: Subset;
  moves: Move[];
}

interface SplitRules {
  operators: string;
  keepOrder: boolean;
  /** Whether `b + a` and `b * a` are tried as well as `a + b` and `a * b`. */
  mirrored: boolean;
}

export function numbersIn(subset: Subset, numbers: readonly number[]): number[] {
  return numbers.filter((_, position) => (subset >> position) & 1);
}

/** Whether every position of `left` comes before every position of `right`. */
export function precedes(left: Subset, right: Subset): boolean {
  return left < (right & -right);
}

export function commutes(operator: Operator): boolean {
  return operator === '+' || operator === '*';
}

/** The different subsets of some numbers, where equal numbers cannot be told apart, and their splits. */
export class Subsets {
  readonly ofSize: Subset[][];
  readonly sizes: Uint8Array;
  /** By subset: the first subset that holds the same numbers in the same order. */
  private readonly standard: Subset[];
  private readonly splits: (Split[] | null)[];
  private readonly moves: Record<'knownOnLeft' | 'knownOnRight' | 'either', Move[]>;

  constructor(
    numbers: readonly number[],
    private readonly rules: SplitRules,
  ) {
    const all = Array.from({ length: 2 ** numbers.length }, (_, subset) => subset);
    const firstToRead = new Map<string, Subset>();
    this.standard = all.map((subset) => {
      const reading = numbersIn(subset, numbers).join();
      if (!firstToRead.has(reading)) firstToRead.set(reading, subset);
      return firstToRead.get(reading) as Subset;
    });
    this.sizes = Uint8Array.from(all, bitCount);
    this.splits = all.map(() => null);
    this.ofSize = Array.from({ length: numbers.length + 1 }, () => []);
    for (const subset of all)
      if (this.standard[subset] === subset) this.ofSize[bitCount(subset)].push(subset);

    const operators = OPERATORS.filter((operator) => rules.operators.includes(operator));
    const knownOnLeft = operators.map((operator) => ({ operator, knownOnLeft: true }));
    const knownOnRight = operators.map((operator) => ({ operator, knownOnLeft: false }));
    const mirrors = knownOnLeft.filter(({ operator }) => rules.mirrored || !commutes(operator));
    this.moves = { knownOnLeft, knownOnRight, either: [...knownOnRight, ...mirrors] };
  }

  splitsOf(subset: Subset): Split[] {
    return this.splits[subset] ?? this.listSplits(subset);
  }

  private listSplits(subset: Subset): Split[] {
    const splits: Split[] = [];
    for (let part = (subset - 1) & subset; part > 0; part = (part - 1) & subset) {
      const rest = subset ^ part;
      const split = this.sizes[part] > this.sizes[rest] ? null : this.splitInto(part, rest);
      if (split !== null) splits.push(split);
    }
    // Even splits first: they end in a table soonest.
    this.splits[subset] = splits.sort((a, b) => this.sizes[b.smaller] - this.sizes[a.smaller]);
    return splits;
  }

  /** Null for a split that the rules forbid, or that repeats another. */
  private splitInto(part: Subset, rest: Subset): Split | null {
    const [smaller, larger] = [this.standard[part], this.standard[rest]];
    const even = this.sizes[part] === this.sizes[rest];
    if (this.rules.keepOrder) {
      if (precedes(rest, part)) return { smaller, larger, moves: this.moves.knownOnRight };
      return precedes(part, rest) && !even ? { smaller, larger, moves: this.moves.knownOnLeft } : null;
    }
    if (smaller !== part || (even && smaller > larger)) return null;
    return { smaller, larger, moves: smaller === larger ? this.moves.knownOnRight : this.moves.either };
  }
}

const MAX_REMEMBERED_COUNT = 6;
const remembered = new Map<number, Subsets>();

/**
 * The numbers must be sorted unless their order is a rule. Listing splits takes longer than solving a TV
 * round, so those of small puzzles are kept, by which of their numbers are equal.
 */
export function subsetsOf(numbers: readonly number[], rules: SplitRules): Subsets {
  if (numbers.length > MAX_REMEMBERED_COUNT) return new Subsets(numbers, rules);
  let key = 0;
  for (const number of numbers) key = key * (MAX_REMEMBERED_COUNT + 1) + numbers.indexOf(number) + 1;
  for (const operator of OPERATORS) key = key * 2 + Number(rules.operators.includes(operator));
  key = key * 4 + Number(rules.keepOrder) * 2 + Number(rules.mirrored);
  let subsets = remembered.get(key);
  if (subsets === undefined) {
    subsets = new Subsets(numbers, rules);
    remembered.set(key, subsets);
  }
  return subsets;
}
