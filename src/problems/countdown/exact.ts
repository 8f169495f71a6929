import { operatorsIn } from './check/shape.js';
import type { Puzzle, Rules } from './rules.js';
import { BackwardSearch } from './solver/backward-search.js';
import type { Solved } from './solver/bfs.js';
import { ClassicSearch } from './solver/classic-search.js';
import { findExact } from './solver/fast.js';
import { type Hand, handOf } from './solver/hand.js';

function solveClassic(hand: Hand, target: number): Solved {
  const search = new ClassicSearch(hand);
  return { best: search.find([target]), expressions: search.tables.expressions };
}

/**
 * A shortest exact solution or none, which spares the search for the closest. One of fewer than `shortEnough`
 * operations need not be the shortest. The caller minds the limit.
 */
export function solveExactly({ numbers, target }: Puzzle, rules: Rules, shortEnough = 0): Solved {
  const hand = handOf(numbers, rules, target >= 0 ? 'one way, from zero up' : 'one way');
  if (hand.classic) return solveClassic(hand, target);
  // Fractions are slow and seldom needed. After an answer without them, only shorter ones remain to be tried.
  const stricter = handOf(numbers, { ...rules, values: 'non-negative' });
  const whole = stricter.classic ? solveClassic(stricter, target) : { best: null, expressions: 0 };
  const most = whole.best === null ? hand.most : operatorsIn(whole.best).length;
  if (whole.best !== null && most < shortEnough) return whole;
  const search = new BackwardSearch({ ...hand, most });
  const best = findExact(search, target) ?? whole.best;
  return { best, expressions: whole.expressions + search.tables.expressions };
}
