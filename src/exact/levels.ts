import type { Cells, Language, Operator } from './language.js';

/** A program in a table, numbered in the order of finding. */
export type Entry = number;

/** The entries from `start` up to `end`, which have one type and one count of operations. */
export interface Group {
  start: Entry;
  end: Entry;
}

/** The programs of one count of operations, by their type. */
export type Level = ReadonlyMap<string, Group>;

/** An operator with every choice of an operand from each group. */
export interface Join<Outputs extends Cells = Cells> {
  operator: Operator<Outputs>;
  groups: Group[];
}

export function sizeOf(group: Group | undefined): number {
  return group === undefined ? 0 : group.end - group.start;
}

/** Every way to share out among the operands all but one of the next level's operations. */
export function* joinsOf<Outputs extends Cells>(
  operator: Operator<Outputs>,
  levels: readonly Level[],
): Generator<Join<Outputs>> {
  const { takes, commutes } = operator;
  function* from(groups: Group[], left: number): Generator<Join<Outputs>> {
    if (groups.length === takes.length) {
      if (!commutes || groups[0].start >= groups[1].start) yield { operator, groups };
      return;
    }
    for (let share = left; share >= (groups.length === takes.length - 1 ? left : 0); share--) {
      const group = levels[share].get(takes[groups.length]);
      if (group && sizeOf(group) > 0) yield* from([...groups, group], left - share);
    }
  }
  yield* from([], levels.length - 1);
}

/**
 * Calls `visit` with each choice of operands until it returns true. An operand is given as the place of its
 * outputs, in cells that hold `width` for each entry.
 */
export function someChoice(
  { operator, groups }: Join,
  width: number,
  visit: (operands: Int32Array) => boolean,
): boolean {
  const operands = new Int32Array(groups.length);
  const last = groups.length - 1;
  const skipsMirrors = operator.commutes && groups[0] === groups[1];
  function choose(position: number): boolean {
    const { start, end } = groups[position];
    const first = position === 1 && skipsMirrors ? operands[0] : start * width;
    for (let place = first; place < end * width; place += width) {
      operands[position] = place;
      if (position === last ? visit(operands) : choose(position + 1)) return true;
    }
    return false;
  }
  return choose(0);
}

/** How many programs of each type a level has, or is expected to have. */
export type Counts = ReadonlyMap<string, number>;

/** How many choices `joinsOf` and `someChoice` would give. It takes no time, however many they are. */
function choicesOf({ takes, commutes }: Operator, levels: readonly Counts[]): number {
  const countAt = (level: number, type: string): number => levels[level].get(type) ?? 0;
  const total = levels.length - 1;
  let ways = levels.map((_, level) => countAt(level, takes[0]));
  for (const type of takes.slice(1)) {
    const before = ways;
    ways = before.map((_, operations) => {
      let sum = 0;
      for (let share = 0; share <= operations; share++)
        sum += before[operations - share] * countAt(share, type);
      return sum;
    });
  }
  if (!commutes) return ways[total];
  return (ways[total] + (total % 2 === 0 ? countAt(total / 2, takes[0]) : 0)) / 2;
}

/** The expressions that the level after these has to try, by their type. */
export function expressionsAfter({ leaves, operators }: Language, levels: readonly Counts[]): Counts {
  const counts = new Map<string, number>();
  const add = (type: string, count: number): unknown => counts.set(type, (counts.get(type) ?? 0) + count);
  if (levels.length === 0) for (const { gives } of leaves) add(gives, 1);
  else for (const operator of operators) add(operator.gives, choicesOf(operator, levels));
  return counts;
}

export function totalOf(counts: Counts): number {
  return [...counts.values()].reduce((sum, count) => sum + count, 0);
}
