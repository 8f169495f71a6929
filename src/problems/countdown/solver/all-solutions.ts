import type { Expression } from '../expression.js';
import { checkPuzzle, type Puzzle, type Rules } from '../rules.js';
import { BackwardSearch } from './backward-search.js';
import { handOf } from './hand.js';
import { checkLimit } from './limits.js';
import { type Grouping, groupingFor, type Sameness } from './sameness.js';
import { type Group, solutionGroups } from './solution-groups.js';

const ONE_GROUP: Grouping<null> = { everyTree: true, ofNumber: () => null, join: () => null };

function groupsOf<Key>(puzzle: Puzzle, rules: Rules, grouping: Grouping<Key>): Group[] {
  checkPuzzle(puzzle, rules);
  checkLimit(puzzle.numbers, rules, 'all');
  const search = new BackwardSearch(
    handOf(puzzle.numbers, rules, grouping.everyTree ? 'every tree' : 'every way'),
  );
  return [...solutionGroups(search, puzzle.target, grouping).values()];
}

/** Every exact solution, shortest first: one of each that `same` tells apart. */
export function allSolutions(puzzle: Puzzle, rules: Rules, same: Sameness = 'algebra'): Expression[] {
  return groupsOf(puzzle, rules, groupingFor(same)).map((group) => group.expression);
}

export function countSolutions(puzzle: Puzzle, rules: Rules, same: Sameness = 'algebra'): number {
  if (same !== 'tree') return allSolutions(puzzle, rules, same).length;
  return groupsOf(puzzle, rules, ONE_GROUP)[0]?.trees ?? 0;
}
