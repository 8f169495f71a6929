import Genetic from 'genetic-js';
import { GPLite } from 'gp-lite';
import { GENERATIONS, NUMBERS, POPULATION, TARGET } from './job.js';

// A tree is a plain array in postfix order: positions in NUMBERS, and operators above them.
type Tree = readonly number[];

const COUNT = NUMBERS.length;
const ILLEGAL = 1e18;
const below = (bound: number): number => Math.floor(Math.random() * bound);
let evaluations = 0;

function grow(operators: number): number[] {
  if (operators === 0) return [below(COUNT)];
  const left = below(operators);
  return [...grow(left), ...grow(operators - 1 - left), COUNT + below(4)];
}

function repair(tree: number[]): number[] {
  let present = 0;
  let seen = 0;
  for (const gene of tree) present |= 1 << gene;
  for (let index = 0; index < tree.length; index++) {
    if (tree[index] >= COUNT) continue;
    if (seen & (1 << tree[index])) {
      while (present & (1 << tree[index])) tree[index] = below(COUNT);
      present |= 1 << tree[index];
    }
    seen |= 1 << tree[index];
  }
  return tree;
}

function subtreeStart(tree: Tree, root: number): number {
  let start = root;
  for (let open = tree[root] < COUNT ? 0 : 2; open > 0; ) open += tree[--start] < COUNT ? -1 : 1;
  return start;
}

function cross(mother: Tree, father: Tree): Tree {
  const cut = below(mother.length);
  const donated = below(father.length);
  const child = mother
    .slice(0, subtreeStart(mother, cut))
    .concat(father.slice(subtreeStart(father, donated), donated + 1), mother.slice(cut + 1));
  return child.length < 2 * COUNT ? repair(child) : mother;
}

function mutate(parent: Tree): Tree {
  const child = parent.slice();
  const position = below(child.length);
  child[position] = child[position] < COUNT ? below(COUNT) : COUNT + below(4);
  return repair(child);
}

/** Distance, then length, as the one number that these libraries want. */
function cost(tree: Tree): number {
  evaluations++;
  const stack: number[] = [];
  for (const gene of tree) {
    if (gene < COUNT) {
      stack.push(NUMBERS[gene]);
      continue;
    }
    const right = stack.pop() as number;
    const left = stack.pop() as number;
    const operator = gene - COUNT;
    const value =
      operator === 0
        ? left + right
        : operator === 1
          ? left - right
          : operator === 2
            ? left * right
            : left / right;
    if (value < 1 || !Number.isSafeInteger(value)) return ILLEGAL;
    stack.push(value);
  }
  return Math.abs(stack[0] - TARGET) * 16 + tree.length;
}

const create = (): Tree => repair(grow(below(COUNT)));

/** Each returns the evaluations of one run. */
export function runGeneticJs(): number {
  evaluations = 0;
  Object.assign(Genetic.create(), {
    optimize: Genetic.Optimize.Minimize,
    select1: Genetic.Select1.Tournament3,
    select2: Genetic.Select2.Tournament3,
    seed: create,
    fitness: cost,
    mutate,
    crossover: (mother: Tree, father: Tree) => [cross(mother, father), cross(father, mother)],
    configuration: {
      size: POPULATION,
      iterations: GENERATIONS,
      crossover: 0.7,
      mutation: 0.3,
      fittestAlwaysSurvives: true,
    },
  }).start();
  return evaluations;
}

export function runGpLite(): number {
  evaluations = 0;
  new GPLite<Tree>(
    {
      createRandom: create,
      fitness: (tree) => -cost(tree),
      mutate,
      crossover: (mother, father) => [cross(mother, father)],
    },
    {
      popSize: POPULATION,
      generations: GENERATIONS,
      elite: 1,
      cxProb: 0.7,
      mutProb: 0.3,
      tournament: 3,
      immigration: 0,
      stall: 0,
      clone: (tree) => tree.slice(),
    },
  ).run();
  return evaluations;
}
