import { Area, kernel } from './kernel/kernel.js';
import type { HashFunction } from './steps.js';

/** Counts the keys that land in a bucket already taken, where a key's bucket is its hash modulo the size. */
export class CollisionCounter {
  /** The number of the last set that used each bucket, so that the table is never cleared. */
  private readonly lastUsers: Uint32Array;
  private setsCounted: number = 0;

  constructor(tableSize: number) {
    this.lastUsers = new Uint32Array(tableSize);
  }

  mean(hash: HashFunction, sets: readonly Uint32Array[]): number {
    let collisions = 0;
    for (const keys of sets) collisions += this.count(hash, keys);
    return collisions / sets.length;
  }

  private count(hash: HashFunction, keys: Uint32Array): number {
    if (this.setsCounted === 2 ** 32 - 1) [this.setsCounted] = this.lastUsers.fill(0);
    const user = ++this.setsCounted;
    const { lastUsers } = this;
    const simd = kernel();
    const words = simd.words(Area.inputs, hash.bits);
    let collisions = 0;
    for (let start = 0; start < keys.length; start += words.length) {
      const batch = keys.subarray(start, start + words.length);
      words.set(batch);
      simd.hash(hash, Area.inputs, Area.inputs, batch.length * words.BYTES_PER_ELEMENT);
      for (let index = 0; index < batch.length; index++) {
        const bucket = words[index] % lastUsers.length;
        collisions += Number(lastUsers[bucket] === user);
        lastUsers[bucket] = user;
      }
    }
    return collisions;
  }
}

/** The mean collisions when each key goes to a bucket drawn at random. */
export function randomCollisions(keys: number, tableSize: number): number {
  return keys + tableSize * Math.expm1(keys * Math.log1p(-1 / tableSize));
}
