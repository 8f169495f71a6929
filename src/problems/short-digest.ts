import { Random } from '../engine/random.js';

/** 64 bits in 14 characters, to stand for long content in an instance's id. */
export function shortDigest(text: string): string {
  const { int32 } = new Random(text);
  return [int32(), int32()].map((half) => (half >>> 0).toString(36).padStart(7, '0')).join('');
}
