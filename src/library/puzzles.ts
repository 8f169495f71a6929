import * as z from 'zod';
import { type Enumerated, programsOf, type Survey, type SurveyRequest, survey } from '../exact/space.js';
import { parseWith } from '../experiment/config/validate.js';
import { type Solution, solutionOf, spaceOf } from '../experiment/single-run.js';
import type { BooleanConfig } from '../problems/boolean/config.js';
import { check as judge, type Verdict } from '../problems/countdown/check/check.js';
import type { Answer } from '../problems/countdown/expression.js';
import { type Puzzle, type RulesInput, resolveRules } from '../problems/countdown/rules.js';
import { SAMENESS, type Sameness } from '../problems/countdown/solver/all-solutions.js';
import { resultOf, type SolveResult } from '../problems/countdown/solver/result.js';
import { METHODS, type Method } from '../problems/countdown/solver/solve.js';
import { puzzleSpace } from '../problems/countdown/space.js';
import type { ProblemDefinition } from '../problems/custom/definition.js';
import type { CustomBest } from '../problems/custom/scorer.js';
import type { RegressionConfig } from '../problems/regression/config.js';
import { type Choice, choiceSchema, isPuzzle, prepare, validPuzzle } from './problems.js';

type Problem<Value, Item extends { name: string }> =
  BooleanConfig | RegressionConfig | ProblemDefinition<Value, Item>;

export interface SolveOptions extends Pick<Choice, 'rules'>, SurveyRequest {
  /** Default: fast. */
  method?: Method;
  /** Adds `count` and `solutions`: every exact one, shortest first. */
  all?: boolean;
  /** When two solutions count as one. Default: algebra. */
  same?: Sameness;
}

const surveyShape = { space: z.boolean().optional(), best: z.int().min(1).max(100_000).optional() };
const checkSchema = choiceSchema.pick({ rules: true });
const solveSchema = checkSchema.extend({
  method: z.enum(METHODS).optional(),
  all: z.boolean().optional(),
  same: z.enum(SAMENESS).default('algebra'),
  ...surveyShape,
});

/** The closest value to the target, by the fewest operations, proven. */
export function solve(puzzle: Puzzle, options?: SolveOptions): SolveResult & Partial<Survey<Answer>>;
/** The best program of each length, proven. */
export function solve<Value, Item extends { name: string }>(
  problem: Problem<Value, Item>,
  options?: Choice & SurveyRequest,
): Solution<CustomBest>;
export function solve(problem: object, options: object = {}): object {
  if (!isPuzzle(problem)) {
    const request = parseWith(choiceSchema.extend(surveyShape), options, 'solve');
    return solutionOf(prepare(problem, request, 'solve'), request);
  }
  const { method, all, same, ...given } = parseWith(solveSchema, options, 'solve');
  const rules = resolveRules(given.rules);
  const puzzle = validPuzzle(problem, rules);
  const result = resultOf(puzzle, { rules, method, all: all ? { same, countOnly: false } : undefined });
  return given.space || given.best ? { ...result, ...survey(puzzleSpace(puzzle, rules), given) } : result;
}

/** The programs that `solve` counts, shortest first. Each stands for `programs` trees with the same outputs. */
export function enumerate(puzzle: Puzzle, options?: Choice): Generator<Enumerated<Answer>>;
export function enumerate<Value, Item extends { name: string }>(
  problem: Problem<Value, Item>,
  options?: Choice,
): Generator<Enumerated<CustomBest>>;
export function enumerate(problem: object, options: Choice = {}): Generator<unknown> {
  return programsOf(spaceOf(prepare(problem, parseWith(choiceSchema, options, 'enumerate'), 'enumerate')));
}

/** Judges an answer written as infix, RPN or steps. One that cannot be read is invalid, and throws nothing. */
export function check(answer: string, puzzle: Puzzle, options: { rules?: RulesInput } = {}): Verdict {
  const rules = resolveRules(parseWith(checkSchema, options, 'check').rules);
  return judge(parseWith(z.string(), answer, 'answer'), validPuzzle(puzzle, rules), rules);
}
