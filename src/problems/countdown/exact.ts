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
  if (FractionSearch.suits(hand, rules, target)) {
    const fractions = new FractionSearch(hand);
    return { best: fractions.find(target), expressions: fractions.expressions };
  }
  const search = hand.classic ? new ClassicSearch(hand) : new BackwardSearch(hand);
  const best = search instanceof ClassicSearch ? search.find([target]) : findExact(search, target);
  return { best, expressions: search.tables.expressions };
}
