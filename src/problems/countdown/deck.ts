import { range, sum } from 'd3-array';
import { lowestValue, type Rules } from './rules.js';

interface Deck {
  /** The different numbers, ascending. */
  faces: readonly number[];
  /** How often each face may appear in one set; Infinity where there is no bound. */
  copies: readonly number[];
  /** How many numbers a puzzle of this game has. */
  size: number;
}

export const LARGE_TILES: readonly number[] = [25, 50, 75, 100];

/** The preset's TV tiles, cards or digits, less a 0 that the rules forbid. */
export function deckOf(rules: Rules): Deck {
  if (rules.preset === '24' || rules.preset === '4=10') {
    const faces = rules.preset === '24' ? range(1, 14) : range(Math.max(0, lowestValue(rules)), 10);
    return { faces, copies: faces.map(() => Infinity), size: 4 };
  }
  const faces = [...range(1, 11), ...LARGE_TILES];
  return { faces, copies: faces.map((face) => (LARGE_TILES.includes(face) ? 1 : 2)), size: 6 };
}

/** Every different set of `size` numbers from the deck, each ascending, in dictionary order. */
export function everySet(rules: Rules, size: number): Iterable<number[]> {
  const { faces, copies } = deckOf(rules);
  function* extend(chosen: number[], face: number): Generator<number[]> {
    if (chosen.length === size) yield chosen;
    else if (face < faces.length) {
      for (let count = Math.min(copies[face], size - chosen.length); count >= 0; count--) {
        yield* extend([...chosen, ...Array<number>(count).fill(faces[face])], face + 1);
      }
    }
  }
  return extend([], 0);
}

export function binomial(n: number, k: number): number {
  return k === 0 ? 1 : (binomial(n - 1, k - 1) * n) / k;
}

/** How many ways there are to take `size` tiles from faces with this many copies each, without listing them. */
export function countDraws(copies: readonly number[], size: number, isOrdered: boolean): number {
  let ways = range(size + 1).map((taken) => Number(taken === 0));
  for (const most of copies) {
    ways = ways.map((_, taken, before) =>
      sum(
        range(Math.min(most, taken) + 1),
        (own) => before[taken - own] * (isOrdered ? binomial(taken, own) : 1),
      ),
    );
  }
  return ways[size];
}
