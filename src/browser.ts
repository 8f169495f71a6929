// All that needs no file, thread or other part of Node. index.ts adds the rest.

export type { Gene, ReadonlyGenome } from './engine/genome.js';
export type { Child, Crossover, Mutation, OperatorContext, Selection } from './engine/operators.js';
export type { Population } from './engine/population.js';
export type { Standings } from './engine/standings.js';
export { InputError } from './errors.js';
export { defineCrossover, defineMutation, defineSelection } from './experiment/own/operators.js';
export { defineSearch, type OwnSearchContext as SearchContext } from './experiment/own/search.js';
export type { Run } from './experiment/records.js';
export { compile } from './library/compile.js';
export { type Evolution, type EvolveOptions, evolve, type Generation } from './library/evolve.js';
export { check, enumerate, type SolveOptions, solve } from './library/puzzles.js';
export type { Verdict } from './problems/countdown/check/check.js';
export type { Answer } from './problems/countdown/expression.js';
export type { Puzzle, RulesInput } from './problems/countdown/rules.js';
export type { SolveResult } from './problems/countdown/solver/result.js';
export {
  type Candidate,
  type Case,
  defineProblem,
  type ProblemDefinition,
  type Program,
} from './problems/custom/definition.js';
