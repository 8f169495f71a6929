import { MAX_PUZZLE_NUMBERS } from '../../problems/countdown/number-text.js';
import { textFlag, wholeFlag } from './flags.js';

/** What `deal` and `levels` both ask about the puzzles to draw. */
export const drawOptions = {
  seed: textFlag('seed', 'The same seed gives the same puzzles (default 1)'),
  size: wholeFlag('size', "Numbers in a puzzle (default: the game's)", 1, MAX_PUZZLE_NUMBERS),
  large: wholeFlag('large', 'Large TV tiles in a puzzle (default: 0 to 4)', 0, MAX_PUZZLE_NUMBERS),
  targets: textFlag('targets', "A range such as 101..999, or one target (default: the game's)"),
};
