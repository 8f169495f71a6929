import { bitCount } from '../../engine/bits.js';
import { InputError } from '../../errors.js';
import { DEFAULT_GATES, type GateName } from './gates.js';

export const MAX_INPUTS = 16;

/** A function of the literature. Bit i of a row is the input `xi`. */
export interface Benchmark {
  inputs: number;
  /** The gates that it is usually studied with. */
  gates: readonly GateName[];
  outputAt(row: number): boolean;
}

interface Family {
  sizes: readonly number[];
  sizesText: string;
  gates: readonly GateName[];
  outputAt(row: number, inputs: number): boolean;
}

const ANY_SIZE = Array.from({ length: MAX_INPUTS - 1 }, (_, index) => index + 2);

const FAMILIES: Record<string, Family> = {
  multiplexer: {
    // The next size after 11 is the one function that may pass MAX_INPUTS.
    sizes: [3, 6, 11, 20],
    sizesText: '3, 6, 11 or 20',
    gates: ['and', 'or', 'not', 'if'],
    outputAt(row, inputs) {
      const addressBits = 31 - Math.clz32(inputs);
      const address = row & ((1 << addressBits) - 1);
      return ((row >>> (addressBits + address)) & 1) === 1;
    },
  },
  'even-parity': {
    sizes: ANY_SIZE,
    sizesText: `2 to ${MAX_INPUTS}`,
    gates: DEFAULT_GATES,
    outputAt: (row) => bitCount(row) % 2 === 0,
  },
  majority: {
    sizes: ANY_SIZE,
    sizesText: `2 to ${MAX_INPUTS}`,
    gates: DEFAULT_GATES,
    outputAt: (row, inputs) => 2 * bitCount(row) > inputs,
  },
  comparator: {
    sizes: ANY_SIZE.filter((inputs) => inputs % 2 === 0),
    sizesText: `an even count of 2 to ${MAX_INPUTS}`,
    gates: DEFAULT_GATES,
    outputAt: (row, inputs) => row % 2 ** (inputs / 2) < row >>> (inputs / 2),
  },
};

/** The benchmark of a name such as `multiplexer-11`. */
export function benchmarkOf(name: string): Benchmark {
  const [, familyName = '', size] = name.match(/^([a-z-]+)-([1-9]\d*)$/) ?? [];
  const shown = JSON.stringify(name.slice(0, 40));
  if (!Object.hasOwn(FAMILIES, familyName)) {
    if (/^[01\s]+$/.test(name)) throw new InputError(`write a truth table as { table: ${shown} }.`);
    const known = Object.keys(FAMILIES).map((family) => `${family}-N`);
    throw new InputError(
      `there is no benchmark ${shown}. The names are ${known.join(', ')}, where N counts the inputs.`,
    );
  }
  const { sizes, sizesText, gates, outputAt } = FAMILIES[familyName];
  const inputs = Number(size);
  if (!sizes.includes(inputs)) {
    throw new InputError(`there is no benchmark ${shown}: ${familyName} takes ${sizesText} inputs.`);
  }
  return { inputs, gates, outputAt: (row) => outputAt(row, inputs) };
}
