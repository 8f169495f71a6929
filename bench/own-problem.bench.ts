// Scoring through a module, against running each program as a tree of closures, which is the usual way.
import { Genome } from '../src/engine/genome.js';
import { PrimitiveSet } from '../src/engine/primitive-set.js';
import { Random } from '../src/engine/random.js';
import { Grower } from '../src/engine/representations/grower.js';
import { SCORE_SLOTS, Score, type ScoringOptions } from '../src/engine/task.js';
import { formatCount } from '../src/format.js';
import {
  type Case,
  type Definition,
  type ProblemDefinition,
  type Program,
  vocabularyOf,
} from '../src/problems/custom/definition.js';
import { customTask } from '../src/problems/custom/kind.js';
import { figure, medianCpuMs, printRow } from './measure.js';

const NODES = 31;
const WORK = 300_000;

const language: ProblemDefinition = {
  variables: ['x', 'y'],
  primitives: {
    '+': (a, b) => a + b,
    '-': (a, b) => a - b,
    '*': (a, b) => a * b,
    max: (a, b) => Math.max(a, b),
    half: (a) => a / 2,
  },
};
const vocabulary = vocabularyOf(language as Definition);

function randomPrograms(count: number): Genome[] {
  const random = new Random('programs');
  const primitives = new PrimitiveSet(vocabulary.entries, random);
  const grower = new Grower(primitives, random);
  return Array.from({ length: count }, () => {
    const program = Genome.withCapacity(NODES);
    grower.grow(program, primitives.grammar.root, primitives.operatorsFitting(NODES));
    return program;
  });
}

function closuresOf({ genes, length }: Genome): Program {
  const stack: ((variables: number[]) => unknown)[] = [];
  for (let index = 0; index < length; index++) {
    const gene = genes[index];
    const { arity, run } = vocabulary.entries[gene];
    const [first, second] = stack.splice(stack.length - arity);
    if (arity === 0) stack.push((variables) => variables[gene]);
    else if (arity === 1) stack.push((variables) => run(first(variables)));
    else stack.push((variables) => run(first(variables), second(variables)));
  }
  const [root] = stack;
  return (...variables) => root(variables) as number;
}

function errorOn(cases: Case[], program: Program): number {
  let error = 0;
  for (const { inputs, output } of cases) error += Math.abs(program(inputs[0], inputs[1]) - output);
  return error;
}

function throughModule(keys: Partial<ProblemDefinition>): (program: Genome) => number {
  const task = customTask({
    definition: { ...language, ...keys } as Definition,
    instance: { name: 'bench' },
    module: 'bench',
  });
  const scorer = task.createScorer({} as ScoringOptions, new Random('unused'));
  const score = new Float64Array(SCORE_SLOTS);
  return (program) => {
    scorer.score(program, score);
    return score[Score.error];
  };
}

for (const count of [20, 2048]) {
  const cases = Array.from({ length: count }, (_, row) => ({
    inputs: [Math.sin(row), row / count],
    output: row / 7,
  }));
  const programs = randomPrograms(Math.ceil(WORK / count));
  const ways = {
    'a tree of closures': (program: Genome) => errorOn(cases, closuresOf(program)),
    'a module with score': throughModule({ score: (program) => errorOn(cases, program) }),
    'a module with cases': throughModule({ cases }),
  };
  printRow(`${NODES} nodes on ${formatCount(count)} cases`, 'evaluations/s', 'times closures');
  let baseline: { rate: number; total: number } | undefined;
  for (const [name, errorOf] of Object.entries(ways)) {
    let total = 0;
    const ms = medianCpuMs(() => {
      total = programs.reduce((sum, program) => sum + errorOf(program), 0);
    });
    const rate = (programs.length / ms) * 1000;
    baseline ??= { rate, total };
    if (total !== baseline.total) throw new Error(`${name} gives other errors.`);
    printRow(name, figure(rate), figure(rate / baseline.rate));
  }
}
