import { withWasmMemory } from '../../../errors.js';
import arithmetic from './arithmetic.wat';
import functions from './functions.wat';
import steps from './steps.wat';

/** Where a column begins in the kernel's memory, in bytes. */
export type Column = number;

type Pairwise = (a: Column, b: Column, to: Column, end: number) => void;
type Single = (a: Column, to: Column, end: number) => void;
/** Those that functions.wat writes as `rowwise`. One of a single column ignores `b`. */
type Rowwise = Record<
  | 'sqrt'
  | 'abs'
  | 'sign'
  | 'isLess'
  | 'min'
  | 'max'
  | 'unlessZero'
  | 'signPower'
  | 'invert'
  | 'tanhFromExp'
  | 'atan',
  (to: Column, end: number, a: Column, b?: Column) => void
>;

export interface Routines extends Rowwise {
  runSteps(first: number, bytes: number): void;
  multiply: Pairwise;
  divide: Pairwise;
  scale(a: Column, to: Column, end: number, factor: number, offset: number): void;
  addScaled(a: Column, b: Column, to: Column, end: number, factor: number): void;
  exp: Single;
  log: Single;
  sine(a: Column, to: Column, end: number, phase: number): void;
  dot(a: Column, b: Column, rows: number): number;
  distance(a: Column, b: Column, rows: number): number;
}

/**
 * Fills from `to` up to `end` with a function of the other column `a`, or of `a` and `b`. `constant` is the
 * value of `b`, where that is known to be the same on every row.
 */
export type Routine = (
  routines: Routines,
  to: Column,
  end: number,
  a: Column,
  b: Column,
  constant?: number,
) => void;

/** Whether an exponent is a whole number or a half. Such a one belongs to a formula's form, and is not fitted. */
export const isRound = (exponent: number): boolean => Number.isInteger(2 * exponent);

/** Up to this exponent, multiplying is faster than a logarithm and an exponential. */
const MOST_FACTORS = 8;

export const power: Routine = (routines, to, end, a, b, exponent = NaN) => {
  const factors = Math.abs(exponent);
  if (isRound(exponent) && factors > 0 && factors <= MOST_FACTORS) {
    let product = factors % 1 > 0 ? to : a;
    if (factors % 1 > 0) routines.sqrt(to, end, a);
    for (let done = factors % 1 || 1; done < factors; done++, product = to)
      routines.multiply(product, a, to, end);
    if (exponent < 0) routines.invert(to, end, product);
    else if (exponent === 1) routines.scale(a, to, end, 1, 0);
    return;
  }
  routines.abs(to, end, a);
  routines.log(to, to, end);
  routines.multiply(to, b, to, end);
  routines.exp(to, to, end);
  routines.signPower(to, end, a, b);
};

export const tanh: Routine = (routines, to, end, a) => {
  routines.abs(to, end, a);
  routines.scale(to, to, end, -2, 0);
  routines.exp(to, to, end);
  routines.tanhFromExp(to, end, a);
};

/** What a step does to the running value, in the order of steps.wat. */
export enum Step {
  load,
  store,
  add,
  subtract,
  multiply,
  divide,
  subtractFrom,
  divideInto,
  loadNumber,
  addNumber,
  multiplyByNumber,
  divideIntoNumber,
  end,
}

export type StepName = keyof typeof Step;

const PAGE_BYTES = 2 ** 16;
/** The routines work on 24 rows at a time. */
export const TILE_BYTES = 192;

/** Compiled on first use, so that other problems never pay for them. */
let modules: WebAssembly.Module[] | undefined;

const bytesOf = (rows: number): number => Math.ceil((rows * 8) / TILE_BYTES) * TILE_BYTES;

/** A fixed number of columns of doubles, and the SIMD routines that work on them. */
export class Kernel {
  readonly routines: Routines;
  /** All of the memory. The column at `c` begins at index `c / 8`. */
  readonly doubles: Float64Array;
  /** From one column to the next. */
  readonly stride: number;
  rows: number;
  /** The bytes that a routine writes: the rows in use, and up to 23 more that nothing reads. */
  bytes: number;
  private taken: number = 0;

  constructor(maxRows: number, columns: number, spareBytes: number) {
    this.rows = maxRows;
    this.bytes = bytesOf(maxRows);
    // Columns that lie a multiple of 4,096 bytes apart compete for the same lines of the cache.
    this.stride = this.bytes | 64;
    const initial = Math.ceil((this.stride * columns + spareBytes) / PAGE_BYTES);
    const memory = withWasmMemory(() => new WebAssembly.Memory({ initial }));
    modules ??= [arithmetic, functions, steps].map((bytes) => new WebAssembly.Module(bytes));
    const instances = modules.map((module) => new WebAssembly.Instance(module, { columns: { memory } }));
    this.routines = Object.assign({}, ...instances.map(({ exports }) => exports));
    this.doubles = new Float64Array(memory.buffer);
  }

  /** Reserves `count` columns in a row, or as many stretches of the spare bytes, and returns the first. */
  take(count: number = 1, bytes: number = this.stride): Column {
    const first = this.taken;
    this.taken += count * bytes;
    return first;
  }

  useRows(rows: number): void {
    this.rows = rows;
    this.bytes = bytesOf(rows);
  }

  view(column: Column): Float64Array {
    return this.doubles.subarray(column / 8, column / 8 + this.rows);
  }
}

let scalar: Kernel | undefined;

function ofOneValue(name: 'exp' | 'log', value: number): number {
  scalar ??= new Kernel(1, 2, 0);
  scalar.doubles[0] = value;
  scalar.routines[name](0, scalar.stride, scalar.stride + 8);
  return scalar.doubles[scalar.stride / 8];
}

// Math.exp and Math.log differ in their last bit between Node and browsers, which is enough to send a run
// another way. So the search takes even single values from the kernel.
export const exp = (value: number): number => ofOneValue('exp', value);
export const log = (value: number): number => ofOneValue('log', value);
