import { operationsIn } from '../../../engine/program-tree.js';
import { Random } from '../../../engine/random.js';
import { InputError } from '../../../errors.js';
import { formatCount, plural } from '../../../format.js';
import { deckOf } from '../deck.js';
import { canonicalNumbers, checkSize, mostNumbersUsed, type Puzzle, type Rules } from '../rules.js';
import { fitsLimit } from '../solver/limits.js';
import { solveExactly } from '../solver/solve.js';
import {
  countHands,
  drawHand,
  drawTarget,
  plant,
  type Recipes,
  recipesFor,
  type TargetRange,
  targetRange,
} from './draw.js';

export const MAX_DEAL = 1_000_000;

/** Work is counted in the solver's expressions, so that giving up does not depend on the clock. */
const PATIENCE = 100_000_000;
const WORK_PER_DRAW = 30;
const WORK_PER_SOLVE = 2000;
/** So that a few dear puzzles in a row do not end the search. */
const MOST_WORK_PER_SOLVE = PATIENCE / 20;
const WORK_PER_PLANTED_NUMBER = 500;

export interface DealOptions {
  count: number;
  seed: string | number;
  /** Numbers in a puzzle. */
  size?: number;
  /** Large TV tiles in a puzzle. */
  large?: number;
  /** `101..999`, or one target. */
  targets?: string | number;
  solvable?: boolean;
  /** Only solvable puzzles whose shortest solution is at least this long. */
  minOperations?: number;
  /** Puzzles not to deal, in any order of their numbers where the rules allow any. */
  exclude?: readonly Puzzle[];
}

/** Draws puzzles that it has not drawn before. */
export class Dealer {
  /** How many different puzzles there are to draw. */
  readonly total: number;
  private readonly recipes: Recipes;
  private readonly targets: TargetRange;
  private readonly random = new Random(`deal ${this.options.seed}`);
  private readonly seen = new Set<string>();
  private readonly excluded = new Set(this.options.exclude?.map((puzzle) => this.keyOf(puzzle)));
  private work = 0;

  constructor(
    private readonly options: Omit<DealOptions, 'count'>,
    private readonly rules: Rules,
  ) {
    const { size = deckOf(rules).size, large, minOperations = 0 } = options;
    checkSize(size, rules);
    const most = mostNumbersUsed(size, rules) - 1;
    if (minOperations > most) {
      throw new InputError(
        `No solution has ${plural(minOperations, 'operation')}: with ${plural(size, 'number')} these rules allow ${most} at most.`,
      );
    }
    this.recipes = recipesFor(rules, size, large);
    this.targets = targetRange(options.targets, rules);
    this.total = countHands(this.recipes, rules) * (this.targets.last - this.targets.first + 1);
  }

  /** Null once every puzzle has been drawn, or after too long a search for one that fits. */
  next(): Puzzle | null {
    for (this.work = 0; this.work < PATIENCE && this.seen.size < this.total; this.work += WORK_PER_DRAW) {
      const numbers = drawHand(this.recipes, this.rules, this.random);
      const puzzle = { numbers, target: drawTarget(this.targets, this.random) };
      if (fitsLimit(numbers, this.rules, 'fast')) {
        if (this.isNew(puzzle) && this.fits(puzzle)) return puzzle;
      } else {
        const planted = this.withPlantedTarget(puzzle);
        if (planted && this.isNew(planted)) return planted;
      }
    }
    return null;
  }

  /** For a `request` such as "deal 9 puzzles", of which `next` ran out after so many were `found`. */
  shortfall(request: string, found: number): InputError {
    const kind = this.excluded.size > 0 ? 'that kind that are not excluded' : 'that kind';
    const few = `${found === 0 ? 'none' : `only ${formatCount(found)}`} of ${kind}`;
    const cause = this.seen.size === this.total ? `${few} exist` : `a long search found ${few}`;
    return new InputError(`Cannot ${request}: ${cause}. Ask for fewer, or allow more kinds.`);
  }

  private keyOf({ numbers, target }: Puzzle): string {
    return canonicalNumbers(numbers, this.rules).concat(target).join();
  }

  /** An excluded puzzle counts as drawn, so that the deck still runs out. */
  private isNew(puzzle: Puzzle): boolean {
    const [before, key] = [this.seen.size, this.keyOf(puzzle)];
    return this.seen.add(key).size > before && !this.excluded.has(key);
  }

  private fits(puzzle: Puzzle): boolean {
    const { solvable, minOperations } = this.options;
    if (!solvable && minOperations === undefined) return true;
    const { best, expressions } = solveExactly(puzzle, this.rules, minOperations ?? Infinity);
    this.work += Math.min(WORK_PER_SOLVE + expressions, MOST_WORK_PER_SOLVE);
    return best !== null && operationsIn(best) >= (minOperations ?? 0);
  }

  private withPlantedTarget({ numbers, target: aim }: Puzzle): Puzzle | null {
    if (this.options.minOperations && this.rules.use === 'any') {
      throw new InputError(
        `${numbers.length} numbers are past the exact solver's limit, so no least number of operations can be proven. Deal fewer numbers, or drop that demand.`,
      );
    }
    this.work += WORK_PER_PLANTED_NUMBER * numbers.length;
    const target = plant(numbers, aim, this.rules, this.random)?.value ?? Number.NaN;
    return target >= this.targets.first && target <= this.targets.last ? { numbers, target } : null;
  }
}

/**
 * Different puzzles from the rules' deck. A larger count with the same seed starts with the same puzzles.
 * Past the solver's limit, each target is the value of a legal expression of its numbers.
 */
export function deal(options: DealOptions, rules: Rules, onProgress?: (dealt: number) => void): Puzzle[] {
  const { count } = options;
  if (count > MAX_DEAL) throw new InputError(`A deal may have ${formatCount(MAX_DEAL)} puzzles at most.`);
  const dealer = new Dealer(options, rules);
  if (count > dealer.total) {
    throw new InputError(
      `Cannot deal ${plural(count, 'puzzle')}: this deck and these targets give only ${formatCount(dealer.total)} different ones.`,
    );
  }
  const puzzles: Puzzle[] = [];
  while (puzzles.length < count) {
    const puzzle = dealer.next();
    if (!puzzle) throw dealer.shortfall(`deal ${plural(count, 'puzzle')}`, puzzles.length);
    puzzles.push(puzzle);
    onProgress?.(puzzles.length);
  }
  return puzzles;
}
