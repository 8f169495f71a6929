import type { Expression } from '../expression.js';
import type { Puzzle, Rules } from '../rules.js';
import { BackwardSearch } from './backward-search.js';
import type { Solved } from './bfs.js';
import { handOf } from './hand.js';
import { approximate, calculate, distanceBetween, isLess, type Value } from './values.js';

/** A shortest expression that makes the target exactly. */
export function findExact(search: BackwardSearch, target: number): Expression | null {
  let found: Expression | null = null;
  search.run(target, target, {
    everyWay: false,
    match(value, entry, depth) {
      if (value === target) found = search.expressionOf(entry, depth);
      return found !== null;
    },
  });
  return found;
}

/** Branch and bound, for a target that nothing makes: each closer value shrinks the range that is searched. */
function findClosest(search: BackwardSearch, target: number): Expression | null {
  const { whole } = search.hand;
  let best: Expression | null = null;
  let bestDistance: Value | null = null;
  search.run(-Infinity, Infinity, {
    everyWay: false,
    match(value, entry, depth) {
      const distance = distanceBetween(value, target);
      if (bestDistance !== null && !isLess(distance, bestDistance)) return false;
      best = search.expressionOf(entry, depth);
      bestDistance = distance;
      const radius = whole ? calculate('-', distance, 1) : distance;
      search.narrow(
        approximate(calculate('-', target, radius)),
        approximate(calculate('+', target, radius)),
        depth,
      );
      return radius === 0;
    },
  });
  return best;
}

export function solveFast({ numbers, target }: Puzzle, rules: Rules): Solved {
  const search = new BackwardSearch(handOf(numbers, rules));
  const best = findExact(search, target) ?? findClosest(search, target);
  return { best, expressions: search.tables.expressions };
}
