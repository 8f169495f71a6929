import { parse } from 'yaml';
import { readableJson } from '../user-files.js';

const STARTER = `# An experiment. Only "problem" is required, and paths are relative to this file.

# Every random choice follows from the seed, so the same config gives the same runs.
seed: 1

# Runs of each algorithm on each instance, such as a puzzle. Raise it later, and only the new runs are made.
repeats: 10

# What one run may spend: evaluations, generations or seconds. The first to run out ends it.
budget:
  evaluations: 20000

# A run ends at the best error and length (optimal), at the best error (closest),
# or only when its budget is spent (budget).
stop: optimal

# The algorithm that the others are compared with. Without one, every pair is compared.
baseline: random

problem:
  type: countdown
  rules: countdown # or use-all, 24, 4=10, or options such as { preset: 24, operators: "+-*" }
  puzzles:
    - { numbers: [3, 75, 2, 4, 1, 1], target: 888 }
    - { deal: 11, seed: 7, solvable: true }
    # - { file: rounds.csv }

# For another kind of problem, put one of these in the place of the one above.
# problem: { type: boolean, functions: [even-parity-3, { deal: 10, inputs: 4 }] }
# problem: { type: regression, data: [nguyen-7] } # or data: { file: table.csv, target: y }
# problem: { type: hash, bits: 16, maxOperations: 5 }
# problem: { module: ./my-problem.js }

# A preset (textbook, standard or best) sets every option, and single keys override it.
algorithms:
  - name: tree
    representation: tree
    preset: best
    # population: 200
    # maxDepth: 17
    # selection: double-tournament # with cases, as in boolean and regression, also lexicase or epsilon-lexicase
    # downsample: 0.25 # with cases, the share of them that each generation is scored on
    # islands: { count: 4, every: 10, migrants: 1 }
    # mutation: { module: ./my-mutation.js } # so too crossover, selection and search
    # sweep: { tournament: [3, 7], mutationRate: [0.5, 1] } # every combination
  - name: rpn
    representation: rpn
    preset: best
  - name: random
    search: random # or gp, mu-plus-lambda, nsga2, hill-climb, anneal
    preset: best
`;

/** A config to start from, which names its schema for editors. As JSON it loses its comments. */
export function starterConfig(format: 'json' | 'yaml', schemaUrl: string): string {
  if (format === 'yaml') return `# yaml-language-server: $schema=${schemaUrl}\n${STARTER}`;
  return readableJson({ $schema: schemaUrl, ...parse(STARTER) });
}
