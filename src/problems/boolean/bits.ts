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
