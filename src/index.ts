export type { Summary } from './analysis/summary/summary.js';
export type { Gene, ReadonlyGenome } from './engine/genome.js';
export type {
  Child,
  Crossover,
  Mutation,
  OperatorContext,
  Selection,
  Standings,
} from './engine/operators.js';
export { InputError } from './errors.js';
export type { ExperimentConfig } from './experiment/config/schema.js';
export type { Results, Run } from './experiment/records.js';
export { type Evolution, type EvolveOptions, evolve, type Generation } from './library/evolve.js';
export { type ExperimentOptions, loadResults, runExperiment } from './library/experiments.js';
export { defineCrossover, defineMutation, defineSelection } from './library/operators.js';
export { check, type SolveOptions, solve } from './library/puzzles.js';
export type { Verdict } from './problems/countdown/check/check.js';
export type { Answer } from './problems/countdown/expression.js';
export type { Puzzle, RulesInput } from './problems/countdown/rules.js';
export type { SolveResult } from './problems/countdown/solver/result.js';
export { defineProblem, type ProblemDefinition, type Program } from './problems/custom/definition.js';
