import { bitAt, packBits } from '../../../engine/bits.js';
import type { BooleanFunction } from '../instance.js';

/** Some rows of a truth table, as columns of 32 rows to a word. */
export interface Rows {
  words: number;
  /** The inputs' columns, one after another. Spare bits repeat the first row, so equal formulas give equal words. */
  inputs: Int32Array;
  outputs: Int32Array;
  /** The bits of the last word that are rows. */
  lastMask: number;
}

/** The first five inputs repeat within a word. */
const LOW_INPUTS = [0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000];

const lastMaskOf = (count: number): number => (-1 >>> -count) | 0;

export function allRows({ inputs, outputs }: BooleanFunction): Rows {
  const words = outputs.length;
  const lastMask = lastMaskOf(2 ** inputs);
  const columns = new Int32Array(inputs * words);
  for (let input = 0; input < inputs; input++) {
    for (let word = 0; word < words; word++) {
      columns[input * words + word] =
        input < 5 ? LOW_INPUTS[input] & lastMask : -((word >>> (input - 5)) & 1);
    }
  }
  return { words, inputs: columns, outputs, lastMask };
}

export function sampledRows({ inputs, outputs }: BooleanFunction, sample: Int32Array): Rows {
  const words = Math.ceil(sample.length / 32);
  const columns = new Int32Array(inputs * words);
  for (let position = 0; position < words * 32; position++) {
    const row = sample[position < sample.length ? position : 0];
    for (let input = 0; input < inputs; input++) {
      columns[input * words + (position >>> 5)] |= ((row >>> input) & 1) << position;
    }
  }
  return {
    words,
    inputs: columns,
    outputs: packBits(sample.length, (position) => bitAt(outputs, sample[position]) === 1),
    lastMask: lastMaskOf(sample.length),
  };
}
