import { type Genome, primitiveOf } from '../../../engine/genome.js';
import { Score, type Scorer, type ScoringOptions } from '../../../engine/task.js';
import type { Answer } from '../expression.js';
import { lowestValue, type Puzzle, type Rules } from '../rules.js';
import { operatorCodes } from './decoder.js';
import { ADD, MULTIPLY, SUBTRACT } from './registers.js';
import { describeProgram, ILLEGAL_STEP } from './scorer.js';

/** Scores the final value alone, on a bare stack: the same scores as the full scorer, faster. */
export class PlainScorer implements Scorer<Answer> {
  applications: number = 0;
  private readonly puzzle: Puzzle;
  private readonly rules: Rules;
  private readonly numbers: Float64Array;
  private readonly operatorOf: Int8Array;
  private readonly stack: Float64Array;
  private readonly lowest: number;

  constructor(puzzle: Puzzle, rules: Rules) {
    this.puzzle = puzzle;
    this.rules = rules;
    this.numbers = Float64Array.from(puzzle.numbers);
    this.operatorOf = operatorCodes(puzzle.numbers.length, rules);
    this.stack = new Float64Array(puzzle.numbers.length);
    this.lowest = lowestValue(rules);
  }

  static suits(rules: Rules, options: ScoringOptions): boolean {
    const stepRulesOnly = rules.use === 'any' && !rules.keepOrder && rules.maxParentheses === null;
    const helped =
      options.lenientDecoding || options.subexpressions || options.backpropagation || options.shortening;
    // Without negative values or fractions, no distance is ever rounded.
    return stepRulesOnly && lowestValue(rules) >= 0 && !helped;
  }

  score({ genes, length }: Genome, score: Float64Array): void {
    const { numbers, operatorOf, stack, lowest } = this;
    let depth = 0;
    let top = 0;
    for (let position = 0; position < length; position++) {
      const primitive = primitiveOf(genes[position]);
      if (primitive < numbers.length) {
        stack[depth++] = top;
        top = numbers[primitive];
        continue;
      }
      const left = stack[--depth];
      const operator = operatorOf[primitive];
      top =
        operator === ADD
          ? left + top
          : operator === SUBTRACT
            ? left - top
            : operator === MULTIPLY
              ? left * top
              : left / top;
      if (!(top >= lowest && top <= Number.MAX_SAFE_INTEGER && top === Math.floor(top))) {
        // Each step so far has taken one value off the stack.
        this.applications += (position + 1 - depth) >> 1;
        score[Score.error] = Infinity;
        score[Score.length] = ILLEGAL_STEP;
        return;
      }
    }
    this.applications += length >> 1;
    score[Score.error] = Math.abs(top - this.puzzle.target);
    score[Score.length] = length >> 1;
    score[Score.root] = length - 1;
    score[Score.key] = top;
  }

  describe(program: Genome, root: number): Answer {
    return describeProgram(program, root, this.puzzle, this.rules, false);
  }
}
