import { Random } from '../../engine/random.js';
import { AREA_BYTES, Area, kernel } from './kernel/kernel.js';
import type { HashFunction } from './steps.js';

/** Samples are hashed this many at a time, which keeps them in the fastest cache. */
const BATCH = 2048;
const BATCH_BYTES = BATCH * Uint32Array.BYTES_PER_ELEMENT;

/** Of `pairs` pairs of inputs that differ in bit j, `flips[j * bits + k]` have hashes that differ in bit k. */
export interface Avalanche {
  flips: Float64Array;
  pairs: number;
}

/** Over every input of a 16-bit function. */
export function exactAvalanche(hash: HashFunction): Avalanche {
  const simd = kernel();
  const flips = simd.resetCounts(16);
  // Inputs that differ in a low bit would share a vector. With their bytes swapped, they lie far apart.
  for (const [inputs, firstBit] of [
    [Area.everyWordByteSwapped, 0],
    [Area.everyWord, 8],
  ]) {
    simd.hash(hash, inputs, Area.hashes, AREA_BYTES);
    for (let bit = 0; bit < 8; bit++) simd.countDifferences(16, firstBit + bit, AREA_BYTES / 2, 512 << bit);
  }
  return { flips: flips.slice(), pairs: 2 ** 15 };
}

/** How many samples are really taken when this many are asked for. */
export function wholeBatches(samples: number): number {
  return Math.ceil(samples / BATCH) * BATCH;
}

/** Over random inputs of a 32-bit function. The same seed gives the same inputs. */
export function sampledAvalanche(hash: HashFunction, samples: number, seed: string): Avalanche {
  const simd = kernel();
  const flips = simd.resetCounts(32);
  const inputs = simd.words(Area.inputs, 32);
  const { int32 } = new Random(seed);
  for (let taken = 0; taken < samples; taken += BATCH) {
    for (let index = 0; index < BATCH; index++) inputs[index] = int32();
    simd.hash(hash, Area.inputs, Area.hashes, BATCH_BYTES);
    for (let bit = 0; bit < 32; bit++) {
      simd.hash(hash, Area.inputs, Area.hashes + BATCH_BYTES, BATCH_BYTES, 1 << bit);
      simd.countDifferences(32, bit, BATCH_BYTES, BATCH_BYTES);
    }
  }
  return { flips: flips.slice(), pairs: wholeBatches(samples) };
}

/** 1000 times the root mean square of how far each flip is from an even chance: 0 is ideal, 1000 the worst. */
export function biasOf({ flips, pairs }: Avalanche): number {
  let squares = 0;
  for (let cell = 0; cell < flips.length; cell++) {
    const excess = 2 * flips[cell] - pairs;
    squares += excess * excess;
  }
  return (1000 * Math.sqrt(squares / flips.length)) / pairs;
}

/** The bias that a sample of this size shows for an ideal function. */
export function noiseFloor(samples: number): number {
  return 1000 / Math.sqrt(samples);
}
