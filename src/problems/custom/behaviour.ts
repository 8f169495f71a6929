import { constantOf, type ReadonlyGenome } from '../../engine/genome.js';

// Hashes of what a program returns, by which `diversity` knows programs that behave alike.

// Single precision, so that rounding errors do not tell equal functions apart.
const rounded = new Float32Array(1);
const roundedBits = new Int32Array(rounded.buffer);

function mix(hash: number, bits: number): number {
  const product = Math.imul(hash ^ bits, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function mixNumber(hash: number, value: number): number {
  rounded[0] = value + 0;
  // NaN has many bit patterns, and which one arises depends on the processor.
  return mix(hash + 1, Number.isNaN(value) ? -1 : roundedBits[0]);
}

export function mixText(hash: number, text: string): number {
  let mixed = mix(hash + 1, text.length);
  for (let index = 0; index < text.length; index++) mixed = mix(mixed, text.charCodeAt(index));
  return mixed;
}

/** For a program whose values cannot be hashed. */
export function hashOfGenes({ genes, length }: ReadonlyGenome): number {
  let hash = length;
  for (let index = 0; index < length; index++) hash = mix(mix(hash, genes[index]), constantOf(genes[index]));
  return hash;
}
