import type { Random } from './random.js';

export function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function bitAt(words: Int32Array, position: number): number {
  return (words[position >>> 5] >>> position) & 1;
}

/** `count` bits, 32 to a word and the lowest first. The rest of the last word is 0. */
export function packBits(count: number, isSet: (position: number) => boolean): Int32Array {
  const words = new Int32Array(Math.ceil(count / 32));
  for (let position = 0; position < count; position++) {
    if (isSet(position)) words[position >>> 5] |= 1 << position;
  }
  return words;
}

export function countBits(words: Int32Array): number {
  let count = 0;
  for (let word = 0; word < words.length; word++) count += bitCount(words[word]);
  return count;
}

/** The position of the lowest bit of `bits`, which are that word of a set. */
export function lowestOf(word: number, bits: number): number {
  return word * 32 + 31 - Math.clz32(bits & -bits);
}

/** The position of one of the set bits, each as likely as the next, or -1 if there is none. */
export function randomSetBit(words: Int32Array, random: Random): number {
  const count = countBits(words);
  if (count === 0) return -1;
  let skipped = random.below(count);
  let word = 0;
  while (skipped >= bitCount(words[word])) skipped -= bitCount(words[word++]);
  let bits = words[word];
  for (; skipped > 0; skipped--) bits &= bits - 1;
  return lowestOf(word, bits);
}

/** One step of a 32-bit hash. */
export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}
