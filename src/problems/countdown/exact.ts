import type { Puzzle, Rules } from './rules.js';
import { BackwardSearch } from './solver/backward-search.js';
import type { Solved } from './solver/bfs.js';
import { ClassicSearch } from './solver/classic-search.js';
import { findExact } from './solver/fast.js';
import { FractionSearch } from './solver/fraction-search.js';
import { handOf } from './solver/hand.js';

/** A shortest exact solution or none, which spares the search for the closest. The caller minds the limit. */
export function solveExactly({ numbers, target }: Puzzle, rules: Rules): Solved {
  const hand = handOf(numbers, rules);
  if (hand.classic) {
    const search = new ClassicSearch(hand);
    return { best: search.find([target]), expressions: search.tables.expressions };
  }
  if (FractionSearch.suits(hand, rules, target)) {
    const search = new FractionSearch(hand);
    return { best: search.find(target), expressions: search.expressions };
  }
  const search = new BackwardSearch(hand);
  return { best: findExact(search, target), expressions: search.tables.expressions };
}
