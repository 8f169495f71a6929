import { operationsIn } from '../../../engine/program-tree.js';
import { InputError } from '../../../errors.js';
import { formatCount } from '../../../format.js';
import { type Answer, measure, toAnswer } from '../expression.js';
import { checkPuzzle, type Puzzle, type Rules, type RulesInput, resolveRules } from '../rules.js';
import { fitsLimit } from '../solver/limits.js';
import { solve } from '../solver/solve.js';
import { Fault, splitSteps, tokenize, type WrittenStep } from './parse.js';
import { finalAnswer, interpretationsOf } from './reply.js';
import { type Judgement, shapeFault, workThrough } from './working.js';

/** A reply may hold a model's whole reasoning around its answer. */
const MAX_REPLY_CHARACTERS = 1_000_000;
const MAX_ANSWER_CHARACTERS = 10_000;
const MAX_ANSWER_NUMBERS = 500;
const MAX_STEPS_TRIED = 50_000;

/** What cannot be known is null. */
export interface Verdict {
  /** False where the text could not be read as an answer at all. */
  readable: boolean;
  valid: boolean;
  /** Valid, and equal to the target. */
  exact: boolean;
  value: number | null;
  /** Only where the value is no safe integer. */
  exactValue?: string;
  distance: number | null;
  operations: number | null;
  /** The first broken rule. */
  reason: string | null;
  /** Null past the solver's limit, and where the rules allow no expression. */
  optimum: Answer | null;
}

/**
 * In `1 + 1 = 2; 2 * 3 = 6` the 2 may be a given number or the first result, and only one of these may
 * keep the order or save parentheses. This counts through the choices until a reading breaks no rule.
 */
function judgeSteps(steps: WrittenStep[], numbers: number[], rules: Rules): Judgement {
  const choices: { taken: number; ways: number }[] = [];
  let first: Judgement | undefined;
  for (let tried = 0; tried < MAX_STEPS_TRIED; tried += steps.length) {
    let next = 0;
    const { fault, result } = workThrough(steps, numbers, rules, (ways) => {
      choices[next] ??= { taken: 0, ways };
      return choices[next++].taken;
    });
    if (fault || !result) return { fault, result };
    const judgement = { fault: shapeFault(result.expression, numbers, rules), result };
    // A reading that drops a step is another answer, not another view of this one.
    const length = ({ result }: Judgement): number => (result ? operationsIn(result.expression) : 0);
    first ??= judgement;
    if (!judgement.fault && length(judgement) === length(first)) return judgement;
    choices.length = choices.findLastIndex(({ taken, ways }) => taken + 1 < ways) + 1;
    if (choices.length === 0 || (!rules.keepOrder && rules.maxParentheses === null)) return first;
    choices[choices.length - 1].taken++;
  }
  throw new InputError('These steps can be read in too many ways. Write the answer as one expression.');
}

/** Steps may close with a recap in one expression. Each must be valid by itself, and both must agree. */
function judgeWithRecap(steps: WrittenStep[], numbers: number[], rules: Rules): Judgement {
  const whole = judgeSteps(steps, numbers, rules);
  if (!whole.fault || steps.length < 2) return whole;
  const [work, recap] = [steps.slice(0, -1), steps.slice(-1)].map((part) => judgeSteps(part, numbers, rules));
  const agree = work.result && recap.result?.value.equals(work.result.value);
  return agree && !work.fault && !recap.fault ? recap : whole;
}

function judgeText(text: string, numbers: number[], rules: Rules): Judgement {
  try {
    const tokens = tokenize(text);
    if (tokens.filter(({ value }) => value).length > MAX_ANSWER_NUMBERS) {
      throw new InputError(`An answer may hold ${MAX_ANSWER_NUMBERS} numbers at most.`);
    }
    return judgeWithRecap(splitSteps(tokens), numbers, rules);
  } catch (error) {
    if (error instanceof Fault) return { fault: error.message, isUnreadable: true };
    throw error;
  }
}

/** The first reading that is valid, or else the likeliest one that can be read. */
function judge(reply: string, numbers: number[], rules: Rules): Judgement {
  if (reply.length > MAX_REPLY_CHARACTERS) {
    throw new InputError(`A reply may have ${formatCount(MAX_REPLY_CHARACTERS)} characters at most.`);
  }
  const answer = finalAnswer(reply);
  if (answer.length > MAX_ANSWER_CHARACTERS) {
    throw new InputError(`An answer may have ${formatCount(MAX_ANSWER_CHARACTERS)} characters at most.`);
  }
  const failures: Judgement[] = [];
  for (const text of interpretationsOf(answer)) {
    const judgement = judgeText(text, numbers, rules);
    if (!judgement.fault) return judgement;
    failures.push(judgement);
  }
  return failures.find(({ isUnreadable }) => !isUnreadable) ?? failures[0];
}

/**
 * Judges an answer written as infix, RPN or steps, as people and language models write one. Text that
 * cannot be read is an invalid answer; only a bad puzzle, or text past the limits of length and nesting, is
 * an InputError.
 */
export function check(answerText: string, puzzle: Puzzle, rulesInput?: RulesInput): Verdict {
  const rules = resolveRules(rulesInput);
  checkPuzzle(puzzle, rules);
  const { fault, result, isUnreadable } = judge(answerText, puzzle.numbers, rules);
  const best = fitsLimit(puzzle.numbers, rules, 'fast') ? solve(puzzle, rules).best : null;
  const measured = result && measure(result.value, puzzle.target);
  const finite = (number = Number.NaN): number | null => (Number.isFinite(number) ? number : null);
  return {
    readable: !isUnreadable,
    valid: !fault,
    exact: !fault && result?.value.equals(BigInt(puzzle.target)) === true,
    value: finite(measured?.value),
    ...(measured?.exactValue && { exactValue: measured.exactValue }),
    distance: finite(measured?.distance),
    operations: result ? operationsIn(result.expression) : null,
    reason: fault ?? null,
    optimum: best === null ? null : toAnswer(best, puzzle.target),
  };
}
