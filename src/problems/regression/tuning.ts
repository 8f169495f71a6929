import type { Tuning } from '../problem.js';
import { PLAIN_MUTATION_WEIGHTS } from './gp/plain-operators.js';
import { type Grammar, hasWeights } from './setup.js';

const SUMS: Tuning = {
  population: 150,
  elites: 30,
  tournament: 4,
  crossover: 'tailored',
  crossoverRate: 0.2,
  mutation: 'tailored',
  mutationRate: 0.9,
  restartAfter: 0,
};

const PLAIN: Tuning = {
  population: 300,
  elites: 10,
  tournament: 3,
  crossoverRate: 0.5,
  mutationRate: 0.7,
  mutationWeights: PLAIN_MUTATION_WEIGHTS,
  restartAfter: 10,
};

/** The `best` preset. */
export function regressionTuning(grammar: Grammar): Tuning {
  return hasWeights(grammar) ? SUMS : PLAIN;
}
