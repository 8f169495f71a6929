// Scoring by columns against plain JavaScript, and a whole GP loop against DEAP with numpy.
import { spawnSync } from 'node:child_process';
import { Random } from '../src/engine/random.js';
import { FormulaFitter } from '../src/problems/regression/fitting/fitters.js';
import { call, type Formula, leaf } from '../src/problems/regression/formula/formula.js';
import {
  DEFAULT_OPERATORS,
  OPERATOR_TABLE,
  type OperatorName,
} from '../src/problems/regression/formula/operators.js';
import { ARITY_OF, Code, Op, opOf } from '../src/problems/regression/kernel/code.js';
import { cpuMs, figure, printRow } from './measure.js';
import { madeData } from './regression/made-data.js';
import { median, startSearch } from './regression/search.js';

const BINARY_OPERATORS: OperatorName[] = ['+', '-', '*', '/'];
const ROWS = 1128;
const [POPULATION, GENERATIONS, MAX_SIZE] = [500, 30, 50];
const ROUNDS = 5;

const data = madeData(ROWS, 'speed', (random) => {
  const inputs = Array.from({ length: 5 }, () => 1 + random.fraction());
  const [a, b, c, d, e] = inputs;
  return [...inputs, 10 * Math.sin(a * b) + 20 * (c - 1.5) ** 2 + 10 * d + 5 * e];
});

function randomFormula(random: Random, operators: readonly OperatorName[], operations: number): Formula {
  if (operations === 0) return leaf(random.pick(data.variables));
  const operator = random.pick(operators);
  if (OPERATOR_TABLE[operator].arity === 1)
    return call(operator, randomFormula(random, operators, operations - 1));
  const left = random.below(operations);
  return call(
    operator,
    randomFormula(random, operators, left),
    randomFormula(random, operators, operations - 1 - left),
  );
}

const [POWER, SIN, COS, EXP, LOG] = (['^', 'sin', 'cos', 'exp', 'log'] as const).map(opOf);
const scratch = Array.from({ length: MAX_SIZE }, () => new Float64Array(ROWS));

function applyPlainly(op: Op, a: Float64Array, b: Float64Array, to: Float64Array): void {
  if (op === Op.add) for (let row = 0; row < ROWS; row++) to[row] = a[row] + b[row];
  else if (op === Op.subtract) for (let row = 0; row < ROWS; row++) to[row] = a[row] - b[row];
  else if (op === Op.multiply) for (let row = 0; row < ROWS; row++) to[row] = a[row] * b[row];
  else if (op === Op.divide) for (let row = 0; row < ROWS; row++) to[row] = a[row] / b[row];
  else if (op === POWER) for (let row = 0; row < ROWS; row++) to[row] = a[row] ** b[row];
  else if (op === SIN) for (let row = 0; row < ROWS; row++) to[row] = Math.sin(b[row]);
  else if (op === COS) for (let row = 0; row < ROWS; row++) to[row] = Math.cos(b[row]);
  else if (op === EXP) for (let row = 0; row < ROWS; row++) to[row] = Math.exp(b[row]);
  else if (op === LOG) for (let row = 0; row < ROWS; row++) to[row] = Math.log(b[row]);
  else for (let row = 0; row < ROWS; row++) to[row] = Math.sqrt(b[row]);
}

/** A loop over typed arrays for each operator, with nothing allocated and no variable copied. */
function plainError({ ops, values, length }: Code): number {
  const stack: Float64Array[] = [];
  for (let node = 0; node < length; node++) {
    if (ops[node] === Op.variable) {
      stack.push(data.inputs[values[node]]);
      continue;
    }
    const b = stack.pop() as Float64Array;
    const a = ARITY_OF[ops[node]] === 2 ? (stack.pop() as Float64Array) : b;
    applyPlainly(ops[node], a, b, scratch[stack.length]);
    stack.push(scratch[stack.length]);
  }
  const [result] = stack;
  const { target } = data;
  let squares = 0;
  for (let row = 0; row < ROWS; row++) squares += (result[row] - target[row]) * (result[row] - target[row]);
  return Math.sqrt(squares / ROWS);
}

printRow(`scoring, ${ROWS} rows: 10⁹ nodes × rows a second`, 'plain JavaScript', 'kernel', 'ratio');
const fitter = new FormulaFitter(data, MAX_SIZE);
for (const operators of [BINARY_OPERATORS, DEFAULT_OPERATORS]) {
  const random = new Random('formulas');
  const codes = Array.from({ length: 600 }, () =>
    Code.of(randomFormula(random, operators, 15), data.variables),
  ).filter((code) => fitter.errorOf(code) < 1e6);
  const disagreeing = codes.filter((code) => Math.abs(fitter.errorOf(code) / plainError(code) - 1) > 1e-6);
  // The sine of a huge number magnifies its last digit.
  if (disagreeing.length > codes.length / 100) throw new Error('The kernel and the plain loop disagree.');
  const work = codes.reduce((nodes, { length }) => nodes + length * ROWS, 0) / 1e6;
  const rounds = Array.from({ length: 3 * ROUNDS }, () => ({
    plain: work / cpuMs(() => codes.map(plainError)),
    kernel: work / cpuMs(() => codes.map((code) => fitter.errorOf(code))),
  }));
  const [plain, kernel] = [
    median(rounds.map(({ plain }) => plain)),
    median(rounds.map(({ kernel }) => kernel)),
  ];
  printRow(operators.join(' '), figure(plain), figure(kernel), figure(kernel / plain));
}

function ourLoop(round: number): { rate: number; size: number } {
  const setup = {
    train: data,
    test: null,
    operators: BINARY_OPERATORS,
    constants: 'none',
    maxSize: MAX_SIZE,
  } as const;
  const run = startSearch(setup, `speed ${round}`, { preset: 'textbook', population: POPULATION });
  const ms = cpuMs(() => {
    for (let generation = 0; generation <= GENERATIONS; generation++) run.step();
  });
  // With binary operators alone, a tree has one more leaf than operators.
  const nodes = 2 * (run.result().applications as number) + run.evaluations;
  return { rate: (nodes * ROWS) / ms / 1e6, size: nodes / run.evaluations };
}

const input = JSON.stringify([...data.inputs, data.target].map((column) => [...column]));
const python = ['python3', '/usr/bin/python3'].find(
  (name) => spawnSync(name, ['-c', 'import deap, numpy']).status === 0,
);

function deapLoop(method: 'compile' | 'stack'): { rate: number; size: number } {
  const peer = ['bench/regression/deap_peer.py', method, ...[POPULATION, GENERATIONS, MAX_SIZE].map(String)];
  const printed = python ? spawnSync(python, peer, { input, encoding: 'utf8' }).stdout : '';
  const [rate = Number.NaN, size = Number.NaN] = printed.split(' ').map(Number);
  return { rate: rate / 1e9, size };
}

ourLoop(-1);
const turns = Array.from({ length: 3 }, (_, turn) => ({
  'DEAP with numpy, by gp.compile': [deapLoop('compile')],
  'DEAP with numpy, on a stack': [deapLoop('stack')],
  'countdown-gp': Array.from({ length: ROUNDS }, (_, round) => ourLoop(turn * ROUNDS + round)),
}));
const loops = Object.keys(turns[0]).map((name) => {
  const all = turns.flatMap((turn) => turn[name as keyof typeof turn]);
  return { name, rate: median(all.map(({ rate }) => rate)), size: median(all.map(({ size }) => size)) };
});
console.log();
printRow('textbook GP with + - * /', '10⁹ a second', 'mean nodes', 'ours ÷ it');
for (const { name, rate, size } of loops) {
  if (rate > 0) printRow(name, figure(rate), figure(size), figure(loops[loops.length - 1].rate / rate));
  else printRow(name, 'not installed');
}
