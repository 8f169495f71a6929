import fc from 'fast-check';
import { type Bits, type HashFunction, STEP_NAMES, STEPS } from '../../../src/problems/hash/steps.js';

/** A function's value by whole-number arithmetic, sharing nothing with the kernel or the emitted source. */
export function plainHash({ bits, steps }: HashFunction, input: number) {
  let x = BigInt(input);
  for (const { name, constant } of steps) {
    const c = BigInt(constant);
    const next = {
      xorr: () => x ^ (x / 2n ** c),
      xorl: () => x ^ (x * 2n ** c),
      mul: () => x * c,
      add: () => x + c,
      xor: () => x ^ c,
      rot: () => x * 2n ** c + x / 2n ** (BigInt(bits) - c),
      not: () => -1n - x,
      addl: () => x + x * 2n ** c,
      subl: () => x - x * 2n ** c,
    }[name]();
    x = BigInt.asUintN(bits, next);
  }
  return Number(x);
}

export function plainFlips(bits: Bits, inputs: number[], hash: (input: number) => number) {
  const flips = new Array(bits * bits).fill(0);
  for (const input of inputs) {
    const plain = hash(input);
    for (let j = 0; j < bits; j++) {
      const changed = plain ^ hash((input ^ (1 << j)) >>> 0);
      for (let k = 0; k < bits; k++) flips[j * bits + k] += (changed >>> k) & 1;
    }
  }
  return flips;
}

/** Functions that hold every kind of step once, in any order. */
export function functionsOf(bits: Bits) {
  const word = fc.noBias(fc.integer({ min: 0, max: 2 ** bits - 1 }));
  const constants = {
    shift: fc.integer({ min: 1, max: bits - 1 }),
    odd: word.map((value) => (value | 1) >>> 0),
    word,
    nothing: fc.constant(0),
  };
  return fc
    .shuffledSubarray(STEP_NAMES, { minLength: STEP_NAMES.length })
    .chain((names) =>
      fc.tuple(...names.map((name) => constants[STEPS[name]].map((constant) => ({ name, constant })))),
    )
    .map((steps): HashFunction => ({ bits, steps }));
}

export const EVERY_WORD = Array.from({ length: 2 ** 16 }, (_, word) => word);
