import { groups, minIndex, sort, sum } from 'd3-array';
import { Random } from '../../engine/random.js';
import { InputError } from '../../errors.js';
import { formatCount, plural } from '../../format.js';
import { Dealer, type DealOptions } from './deal/deal.js';
import { deckOf } from './deck.js';
import {
  type Answer,
  type Expression,
  evaluate,
  operatorsIn,
  pairsIn,
  type Step,
  toAnswer,
} from './expression.js';
import { OPERATORS, type Operator, type Puzzle, type Rules } from './rules.js';
import { allSolutions, groupingFor } from './solver/all-solutions.js';
import { fitsLimit, TooManySolutions } from './solver/limits.js';

// Bits of effort: each one halves the chance that a player thinks of a solution.
const OPERATOR_BITS: Record<Operator, number> = { '+': 0, '-': 1, '*': 1, '/': 3 };
const REAL_WORK_BITS = 5;
const FRACTION_BITS = 5;
const PARENTHESES_BITS = 0.5;

/** `7 - 7`, `7 / 7`, `7 * 1` or a step with 0: a way to be rid of a number, which players try first. */
function isFree({ operator, left, right }: Step): boolean {
  if (left.equals(0) || right.equals(0)) return true;
  if (operator === '*') return left.equals(1) || right.equals(1);
  return (operator !== '+' && left.equals(right)) || (operator === '/' && right.equals(1));
}

/** How hard one solution is to think of, in bits. */
export function effortOf(solution: Expression): number {
  let bits = PARENTHESES_BITS * pairsIn(solution);
  evaluate(solution, (step) => {
    bits += OPERATOR_BITS[step.operator] + Math.log2(1 + step.value.abs().valueOf());
    if (!isFree(step)) bits += REAL_WORK_BITS;
    if (step.value.d !== 1n) bits += FRACTION_BITS;
  });
  return bits;
}

/**
 * The bits of effort to find any one of these solutions, which should be all that differ by more than
 * symmetry. Their chances add up, so twice as many of the same effort are one bit easier.
 */
export function difficultyOf(solutions: Expression[]): number {
  return -Math.log2(sum(solutions, (solution) => 2 ** -effortOf(solution)));
}

const MAX_LEVELS = 100_000;
const USUAL_COUNT = 100;

export interface Level extends Puzzle {
  /** The operators to use, each as often as it appears, such as `++/`. */
  operators: string;
  /** How many solutions use just these operators, told apart by algebra. */
  solutions: number;
  /** The easiest of them. */
  solution: Answer;
  difficulty: number;
}

interface LevelOptions extends Pick<DealOptions, 'seed' | 'size' | 'large' | 'targets'> {
  /** Without it, 100 or as many as there are. */
  count?: number;
  minSolutions?: number;
}

/** A puzzle's solutions that use one multiset of operators. */
interface Candidate {
  puzzle: Puzzle;
  operators: string;
  solutions: Expression[];
}

function countFormulas(solutions: Expression[]): number {
  const algebra = groupingFor('algebra');
  const keyOf = ({ label, children: [left, right] }: Expression): unknown =>
    typeof label === 'number' ? algebra.ofNumber(label) : algebra.join(label, keyOf(left), keyOf(right));
  return new Set(solutions.map(keyOf)).size;
}

/** A puzzle with too many solutions to go through gives no level, and does not end the game. */
function solutionsOf(puzzle: Puzzle, rules: Rules): Expression[] {
  try {
    return allSolutions(puzzle, rules, 'symmetry');
  } catch (error) {
    if (error instanceof TooManySolutions) return [];
    throw error;
  }
}

/** Operators are told apart before algebra is: `a - (b - c)` and `a - b + c` solve different levels. */
function candidatesOf(puzzle: Puzzle, rules: Rules): Candidate[] {
  const operatorsUsed = (solution: Expression): string =>
    sort(operatorsIn(solution), (operator) => OPERATORS.indexOf(operator)).join('');
  const candidates = groups(solutionsOf(puzzle, rules), operatorsUsed)
    .filter(([operators]) => operators !== '')
    .map(([operators, solutions]) => ({ puzzle, operators, solutions }));
  // The order must not depend on how the solver happens to search.
  return sort(candidates, ({ operators }) => operators);
}

function toLevel({ puzzle, operators, solutions }: Candidate): Level {
  const easiest = solutions[minIndex(solutions, effortOf)];
  return {
    ...puzzle,
    operators,
    solutions: countFormulas(solutions),
    solution: toAnswer(easiest, puzzle.target),
    difficulty: Math.round(difficultyOf(solutions) * 100) / 100,
  };
}

/** How many puzzles in a row may give no level. Each further number makes one about ten times dearer. */
function patienceFor(size: number): number {
  return Math.max(20, Math.min(100_000, 10 ** (9 - size)));
}

/** Every puzzle's second level, then every puzzle's third, and so on. */
function inRounds(spares: Level[][]): Level[] {
  return spares
    .flatMap((others) => others.map((level, round) => ({ level, round })))
    .sort((a, b) => a.round - b.round)
    .map(({ level }) => level);
}

/** Different, solvable levels, easiest first. No puzzle gives a second level until all have given one. */
export function levels(
  options: LevelOptions,
  rules: Rules,
  onProgress?: (made: number, count: number) => void,
): Level[] {
  const { count = USUAL_COUNT, minSolutions = 1, size = deckOf(rules).size } = options;
  if (count > MAX_LEVELS) throw new InputError(`A game may have ${formatCount(MAX_LEVELS)} levels at most.`);
  if (!fitsLimit(Array(size).fill(1), rules, 'all')) {
    throw new InputError(
      `A level needs all its solutions, and ${size} numbers are too many for that under these rules.`,
    );
  }
  // As in a census, a set that must keep its order is taken in ascending order.
  const dealer = new Dealer(options, { ...rules, keepOrder: false });
  const random = new Random(`levels ${options.seed}`);
  const chosen: Level[] = [];
  const spares: Level[][] = [];
  let spareCount = 0;
  for (let fruitless = 0; chosen.length < count && fruitless < patienceFor(size); ) {
    const drawn = dealer.next();
    if (!drawn) break;
    const puzzle = { numbers: drawn.numbers.sort((a, b) => a - b), target: drawn.target };
    const [first, ...others] = random
      .shuffle(candidatesOf(puzzle, rules))
      .filter(({ solutions }) => minSolutions === 1 || countFormulas(solutions) >= minSolutions);
    fruitless = first ? 0 : fruitless + 1;
    if (first) chosen.push(toLevel(first));
    if (spareCount < count) spares.push(others.map(toLevel));
    spareCount += others.length;
    onProgress?.(chosen.length, count);
  }
  const game = chosen.concat(inRounds(spares)).slice(0, count);
  if (game.length < (options.count ?? 1))
    throw dealer.shortfall(`make ${plural(count, 'level')}`, game.length);
  return game.sort((a, b) => a.difficulty - b.difficulty);
}
