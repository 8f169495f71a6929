import { ARITHMETIC, type Syntax } from '../../../engine/program-tree.js';
import { exp, log, power, type Routine, type StepName, tanh } from '../kernel/kernel.js';

export interface Interval {
  low: number;
  high: number;
}

/** An operator's first operand, its second, or its own value. */
export type Part = 'a' | 'b' | 'result';

/** A derivative, written as a product of factors. */
interface Derivative {
  scale(factor: number): Derivative;
  times(part: Part): Derivative;
  over(part: Part): Derivative;
}

/** Its first factor may also be what a routine makes of a part. */
export interface ChainRule extends Derivative {
  timesRoutine(routine: Routine, part: Part): Derivative;
}

/** All that regression knows of an operator. One of a single operand ignores `b`. */
export interface Operator {
  arity: 1 | 2;
  commutes?: true;
  /** None is protected. */
  value(a: number, b: number): number;
  /** By each operand in turn. */
  derivatives: ((chain: ChainRule) => Derivative)[];
  /** Bounds on its values, or null where it may be undefined. */
  interval(a: Interval, b: Interval): Interval | null;
  /** What each operand would have to be for a result, given the other. Empty where there is no one answer. */
  inverses: ((result: number, other: number) => number)[];
  notation: Record<'text' | 'latex' | 'javascript' | 'python', Syntax>;
  /** A routine on whole columns, or the steps for `a` and for `b` in the registers. */
  kernel: Routine | [StepName, StepName];
  /** How often the search puts a new function around a factor, and the operand that suits it. */
  wraps?: { weight: number; operand: 'positive' | 'exponent' | 'angle' | 'centred' | 'clipped' };
}

export const between = (a: number, b: number): Interval => ({ low: Math.min(a, b), high: Math.max(a, b) });

function product(a: Interval, b: Interval): Interval {
  const [first, second] = [between(a.low * b.low, a.low * b.high), between(a.high * b.low, a.high * b.high)];
  return { low: Math.min(first.low, second.low), high: Math.max(first.high, second.high) };
}

/** The range of the cosine, with the operand in half turns. */
function wave(low: number, high: number): Interval {
  const ends = between(Math.cos(low * Math.PI), Math.cos(high * Math.PI));
  const reaches = (parity: number): boolean => Math.ceil((low - parity) / 2) <= (high - parity) / 2;
  return { low: reaches(1) ? -1 : ends.low, high: reaches(0) ? 1 : ends.high };
}

/** Only a constant whole exponent takes a negative base. */
function powerRange(a: Interval, b: Interval): Interval | null {
  const isWhole = b.low === b.high && Number.isInteger(b.low);
  const reachesZero = a.low <= 0 && a.high >= 0;
  if ((a.low < 0 && !isWhole) || (reachesZero && b.low < 0)) return null;
  const corners = [a.low ** b.low, a.high ** b.low, a.low ** b.high, a.high ** b.high];
  if (reachesZero) corners.push(0 ** b.low);
  return { low: Math.min(...corners), high: Math.max(...corners) };
}

function infix(syntax: Syntax, latex: Syntax = syntax): Operator['notation'] {
  return { text: syntax, latex, javascript: syntax, python: syntax };
}

/** For a function that JavaScript knows by this name. */
function called(
  name: string,
  latex: (operands: string) => string,
  inNumPy: string = name,
): Operator['notation'] {
  return {
    text: {},
    latex: { write: (operands) => latex(operands.join(', ')) },
    javascript: { sign: `Math.${name}` },
    python: { sign: `np.${inNumPy}` },
  };
}

const unchanged = (chain: ChainRule): Derivative => chain;
const sine: Routine = (routines, to, a) => routines.sine(to, a, 0);
const cosine: Routine = (routines, to, a) => routines.sine(to, a, 0.5);

/** 1 + sign * a^2. */
function oneAndSquare(sign: number): Routine {
  return (routines, to, a) => routines.scale(to, routines.multiply(to, a, a), sign, 1);
}

const atanSlope: Routine = (routines, to, a, b) => {
  oneAndSquare(1)(routines, to, a, b);
  routines.invert(to, to);
};

// Where a base is 0, as a dose may be, the power is 0 whatever the numbers in it, and so are its derivatives.
const inverseOfBase: Routine = (routines, to, a) => routines.unlessZero(to, a, routines.invert(to, a));
const logOfBase: Routine = (routines, to, a) => routines.unlessZero(to, a, routines.log(to, a));

const whereLess = (chain: ChainRule): Derivative =>
  chain.timesRoutine((routines, to, a, b) => routines.isLess(to, a, b), 'a');
const whereGreater = (chain: ChainRule): Derivative =>
  chain.timesRoutine((routines, to, a, b) => routines.isLess(to, b, a), 'a');

const TABLE = {
  '+': {
    arity: 2,
    commutes: true,
    value: (a, b) => a + b,
    derivatives: [unchanged, unchanged],
    interval: (a, b) => between(a.low + b.low, a.high + b.high),
    inverses: [(result, b) => result - b],
    notation: infix(ARITHMETIC['+']),
    kernel: ['add', 'add'],
  },
  '-': {
    arity: 2,
    value: (a, b) => a - b,
    derivatives: [unchanged, (chain) => chain.scale(-1)],
    interval: (a, b) => between(a.low - b.high, a.high - b.low),
    inverses: [(result, b) => result + b, (result, a) => a - result],
    notation: infix(ARITHMETIC['-']),
    kernel: ['subtract', 'subtractFrom'],
  },
  '*': {
    arity: 2,
    commutes: true,
    value: (a, b) => a * b,
    derivatives: [(chain) => chain.times('b'), (chain) => chain.times('a')],
    interval: product,
    inverses: [(result, b) => result / b],
    notation: infix(ARITHMETIC['*'], { ...ARITHMETIC['*'], sign: '\\cdot' }),
    kernel: ['multiply', 'multiply'],
  },
  '/': {
    arity: 2,
    value: (a, b) => a / b,
    derivatives: [(chain) => chain.over('b'), (chain) => chain.scale(-1).times('result').over('b')],
    interval: (a, { low, high }) => (low > 0 || high < 0 ? product(a, between(1 / low, 1 / high)) : null),
    inverses: [(result, b) => result * b, (result, a) => a / result],
    notation: infix(ARITHMETIC['/'], { write: ([a, b]) => `\\frac{${a}}{${b}}` }),
    kernel: ['divide', 'divideInto'],
  },
  '^': {
    arity: 2,
    value: (a, b) => a ** b,
    derivatives: [
      (chain) => chain.timesRoutine(inverseOfBase, 'a').times('result').times('b'),
      (chain) => chain.timesRoutine(logOfBase, 'a').times('result'),
    ],
    interval: powerRange,
    inverses: [(result, b) => exp(log(result) / b), (result, a) => log(result) / log(a)],
    // Languages differ on a^b^c, so it is always grouped.
    notation: {
      ...infix({ precedence: 3, sign: '**' }, { precedence: 3, write: ([a], [, b]) => `${a}^{${b}}` }),
      text: { precedence: 3, write: ([a, b]) => `${a}^${b}` },
    },
    kernel: power,
    wraps: { weight: 2, operand: 'positive' },
  },
  sin: {
    arity: 1,
    value: Math.sin,
    derivatives: [(chain) => chain.timesRoutine(cosine, 'a')],
    interval: ({ low, high }) => wave(low / Math.PI - 0.5, high / Math.PI - 0.5),
    inverses: [],
    notation: called('sin', (a) => `\\sin\\left(${a}\\right)`),
    kernel: sine,
    // The sine and the cosine differ only by a phase, and so share a weight of 2.
    wraps: { weight: 1, operand: 'angle' },
  },
  cos: {
    arity: 1,
    value: Math.cos,
    derivatives: [(chain) => chain.timesRoutine(sine, 'a').scale(-1)],
    interval: ({ low, high }) => wave(low / Math.PI, high / Math.PI),
    inverses: [],
    notation: called('cos', (a) => `\\cos\\left(${a}\\right)`),
    kernel: cosine,
    wraps: { weight: 1, operand: 'angle' },
  },
  exp: {
    arity: 1,
    value: Math.exp,
    derivatives: [(chain) => chain.times('result')],
    interval: ({ low, high }) => between(Math.exp(low), Math.exp(high)),
    inverses: [log],
    notation: called('exp', (a) => `\\exp\\left(${a}\\right)`),
    kernel: (routines, to, a) => routines.exp(to, a),
    wraps: { weight: 2, operand: 'exponent' },
  },
  log: {
    arity: 1,
    value: Math.log,
    derivatives: [(chain) => chain.over('a')],
    interval: ({ low, high }) => (low > 0 ? between(Math.log(low), Math.log(high)) : null),
    inverses: [exp],
    notation: called('log', (a) => `\\ln\\left(${a}\\right)`),
    kernel: (routines, to, a) => routines.log(to, a),
    wraps: { weight: 2, operand: 'positive' },
  },
  sqrt: {
    arity: 1,
    value: Math.sqrt,
    derivatives: [(chain) => chain.scale(0.5).over('result')],
    interval: ({ low, high }) => (low >= 0 ? between(Math.sqrt(low), Math.sqrt(high)) : null),
    inverses: [(result) => (result < 0 ? NaN : result * result)],
    notation: called('sqrt', (a) => `\\sqrt{${a}}`),
    kernel: (routines, to, a) => routines.sqrt(to, a),
    wraps: { weight: 2, operand: 'positive' },
  },
  abs: {
    arity: 1,
    value: Math.abs,
    derivatives: [(chain) => chain.timesRoutine((routines, to, a) => routines.sign(to, a), 'a')],
    interval: ({ low, high }) => between(Math.max(0, low, -high), Math.max(-low, high)),
    inverses: [],
    notation: called('abs', (a) => `\\left|${a}\\right|`),
    kernel: (routines, to, a) => routines.abs(to, a),
    wraps: { weight: 2, operand: 'centred' },
  },
  tanh: {
    arity: 1,
    value: Math.tanh,
    derivatives: [(chain) => chain.timesRoutine(oneAndSquare(-1), 'result')],
    interval: ({ low, high }) => between(Math.tanh(low), Math.tanh(high)),
    inverses: [(result) => log((1 + result) / (1 - result)) / 2],
    notation: called('tanh', (a) => `\\tanh\\left(${a}\\right)`),
    kernel: tanh,
    wraps: { weight: 2, operand: 'centred' },
  },
  atan: {
    arity: 1,
    value: Math.atan,
    derivatives: [(chain) => chain.timesRoutine(atanSlope, 'a')],
    interval: ({ low, high }) => between(Math.atan(low), Math.atan(high)),
    inverses: [(result) => (Math.abs(result) < Math.PI / 2 ? Math.tan(result) : NaN)],
    notation: called('atan', (a) => `\\arctan\\left(${a}\\right)`, 'arctan'),
    kernel: (routines, to, a) => routines.atan(to, a),
    wraps: { weight: 2, operand: 'centred' },
  },
  min: {
    arity: 2,
    commutes: true,
    value: Math.min,
    derivatives: [whereLess, whereGreater],
    interval: (a, b) => between(Math.min(a.low, b.low), Math.min(a.high, b.high)),
    inverses: [],
    notation: called('min', (both) => `\\min\\left(${both}\\right)`, 'minimum'),
    kernel: (routines, to, a, b) => routines.min(to, a, b),
    wraps: { weight: 2, operand: 'clipped' },
  },
  max: {
    arity: 2,
    commutes: true,
    value: Math.max,
    derivatives: [whereGreater, whereLess],
    interval: (a, b) => between(Math.max(a.low, b.low), Math.max(a.high, b.high)),
    inverses: [],
    notation: called('max', (both) => `\\max\\left(${both}\\right)`, 'maximum'),
    kernel: (routines, to, a, b) => routines.max(to, a, b),
    wraps: { weight: 2, operand: 'clipped' },
  },
} satisfies Record<string, Operator>;

export type OperatorName = keyof typeof TABLE;
export const OPERATOR_TABLE: Record<OperatorName, Operator> = TABLE;
export const OPERATORS = Object.keys(TABLE) as OperatorName[];

/** A search uses these only where they are named. */
const ON_REQUEST: OperatorName[] = ['abs', 'tanh', 'atan', 'min', 'max'];
export const DEFAULT_OPERATORS = OPERATORS.filter((name) => !ON_REQUEST.includes(name));

/** From the rows of `cells` at each of `operands` to those at `result`. It says whether all are finite. */
type Loop = (cells: Float64Array, result: number, operands: Int32Array, from: number, to: number) => boolean;

/** An operator in plain doubles. Adding x - x turns an infinite x into NaN, which no later step can hide. */
export function loopOf(name: OperatorName): Loop {
  const { value, arity } = OPERATOR_TABLE[name];
  const sign = ['+', '-', '*', '/'].indexOf(name);
  const ofAnyOperator: Loop = (cells, result, operands, from, to) => {
    let zero = 0;
    for (let row = from; row < to; row++) {
      const a = cells[operands[0] + row];
      const b = cells[operands[arity - 1] + row];
      const own = value(a, b) + (a - a) + (b - b);
      cells[result + row] = own;
      zero += own - own;
    }
    return zero === 0;
  };
  // The same without the call, which makes it five times as fast.
  const ofArithmetic: Loop = (cells, result, operands, from, to) => {
    const left = operands[0];
    const right = operands[1];
    let zero = 0;
    for (let row = from; row < to; row++) {
      const a = cells[left + row];
      const b = cells[right + row];
      const own = sign < 2 ? (sign === 0 ? a + b : a - b) : sign === 2 ? a * b : a / b + (b - b);
      // Adding 0 turns -0 into 0, which no legal step can tell from it.
      cells[result + row] = own + 0;
      zero += own - own;
    }
    return zero === 0;
  };
  return sign < 0 ? ofAnyOperator : ofArithmetic;
}
