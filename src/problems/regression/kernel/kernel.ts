import { withWasmMemory } from '../../../errors.js';
import arithmetic from './arithmetic.wat';
import functions from './functions.wat';
import steps from './steps.wat';

/** Where a column begins in the kernel's memory, in bytes. */
export type Column = number;

type Single = 'sqrt' | 'abs' | 'sign' | 'invert' | 'exp' | 'log' | 'tanhFromExp' | 'atan';
type Pairwise = 'multiply' | 'divide' | 'isLess' | 'min' | 'max' | 'unlessZero' | 'signPower';

/** One that takes `to` fills that column and returns it. It may write up to 23 rows more, which nothing reads. */
export interface Routines
  extends Record<Single, (to: Column, a: Column) => Column>,
    Record<Pairwise, (to: Column, a: Column, b: Column) => Column> {
  /** a * factor + offset */
  scale(to: Column, a: Column, factor: number, offset: number): Column;
  /** a + b * factor */
  addScaled(to: Column, a: Column, b: Column, factor: number): Column;
  sine(to: Column, a: Column, phase: number): Column;
  dot(a: Column, b: Column): number;
  /** The sum of (a - b) squared. */
  distance(a: Column, b: Column): number;
  runSteps(first: number): void;
}

/**
 * Fills `to` with a function of the other column `a`, or of `a` and `b`. `constant` is the value of `b`, where
 * that is known to be the same on every row.
 */
export type Routine = (routines: Routines, to: Column, a: Column, b: Column, constant?: number) => void;

/** Whether an exponent is a whole number or a half. Such a one belongs to a formula's form, and is not fitted. */
export const isRound = (exponent: number): boolean => Number.isInteger(2 * exponent);

/** Up to this exponent, multiplying is faster than a logarithm and an exponential. */
const MOST_FACTORS = 8;

export const power: Routine = (routines, to, a, b, exponent = NaN) => {
  const factors = Math.abs(exponent);
  if (isRound(exponent) && factors > 0 && factors <= MOST_FACTORS) {
    let product = factors % 1 > 0 ? routines.sqrt(to, a) : a;
    for (let done = factors % 1 || 1; done < factors; done++) product = routines.multiply(to, product, a);
    if (exponent < 0) routines.invert(to, product);
    else if (exponent === 1) routines.scale(to, a, 1, 0);
    return;
  }
  routines.log(to, routines.abs(to, a));
  routines.exp(to, routines.multiply(to, to, b));
  routines.signPower(to, a, b);
};

export const tanh: Routine = (routines, to, a) => {
  routines.exp(to, routines.scale(to, routines.abs(to, a), -2, 0));
  routines.tanhFromExp(to, a);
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
  end,
}

export type StepName = keyof typeof Step;

const PAGE_BYTES = 2 ** 16;
/** The routines work on 24 rows at a time. */
export const TILE_BYTES = 192;

/** Compiled on first use, so that other problems never pay for them. */
let modules: WebAssembly.Module[] | undefined;

/** A fixed number of columns of doubles, and the SIMD routines that work on them. */
export class Kernel {
  readonly routines: Routines;
  /** All of the memory. The column at `c` begins at index `c / 8`. */
  readonly doubles: Float64Array;
  /** From one column to the next. */
  readonly stride: number;
  /** Those in use, which is at most as many as it began with. */
  rows: number = 0;
  private readonly sharedRows = new WebAssembly.Global({ value: 'i32', mutable: true });
  private taken: number = 0;

  constructor(maxRows: number, columns: number, spareBytes: number) {
    this.useRows(maxRows);
    // Columns that lie a multiple of 4,096 bytes apart compete for the same lines of the cache.
    this.stride = (Math.ceil((maxRows * 8) / TILE_BYTES) * TILE_BYTES) | 64;
    const initial = Math.ceil((this.stride * columns + spareBytes) / PAGE_BYTES);
    // With no maximum, a process under `ulimit -v` spends seconds on trying to reserve 4 GB.
    const memory = withWasmMemory(() => new WebAssembly.Memory({ initial, maximum: initial }));
    modules ??= [arithmetic, functions, steps].map((bytes) => new WebAssembly.Module(bytes));
    const imports = { columns: { memory, rows: this.sharedRows } };
    this.routines = Object.assign(
      {},
      ...modules.map((module) => new WebAssembly.Instance(module, imports).exports),
    );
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
    this.sharedRows.value = rows;
  }

  view(column: Column): Float64Array {
    return this.doubles.subarray(column / 8, column / 8 + this.rows);
  }
}

let scalar: Kernel | undefined;

function ofOneValue(name: 'exp' | 'log', value: number): number {
  scalar ??= new Kernel(1, 1, 0);
  scalar.doubles[0] = value;
  scalar.routines[name](0, 0);
  return scalar.doubles[0];
}

// Math.exp and Math.log differ in their last bit between Node and browsers, which is enough to send a run
// another way. So the search takes even single values from the kernel.
export const exp = (value: number): number => ofOneValue('exp', value);
export const log = (value: number): number => ofOneValue('log', value);
