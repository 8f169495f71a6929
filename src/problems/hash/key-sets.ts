import { Random } from '../../engine/random.js';
import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';
import { type Bits, toWord } from './steps.js';

/** Half of all 16-bit keys. */
export const MAX_SEEDED_KEYS = 2 ** 15;
/** Those of aligned addresses, of records in an array and of round numbers. */
const STRIDES = [2, 4, 8, 10, 12, 16, 24, 32, 48, 64, 100, 128, 256, 1000, 1024, 4096, 65536];
const LONGEST_CLUSTER = 32;

/** Each makes an endless stream of keys. `room` is the widest stride at which a set does not wrap around. */
const PATTERNS = {
  *counting(random: Random): Generator<number> {
    for (let key = random.int32(); ; key++) yield key;
  },
  *strided(random: Random, room: number): Generator<number> {
    const stride = random.pick(STRIDES.filter((candidate) => candidate <= room));
    for (let key = random.int32(); ; key += stride) yield key;
  },
  *clustered(random: Random): Generator<number> {
    for (;;) {
      const start = random.int32();
      for (let offset = random.below(LONGEST_CLUSTER); offset >= 0; offset--) yield start + offset;
    }
  },
};

type Pattern = keyof typeof PATTERNS;
export const PATTERN_NAMES = Object.keys(PATTERNS) as Pattern[];

/** Sets of `size` different keys each. */
export function seededKeySets(
  pattern: Pattern,
  { bits, size, sets, seed }: { bits: Bits; size: number; sets: number; seed: string },
): Uint32Array[] {
  const random = new Random(`${seed}/${pattern}`);
  return Array.from({ length: sets }, () => {
    const keys = new Set<number>();
    for (const key of PATTERNS[pattern](random, 2 ** bits / size)) {
      if (keys.add(toWord(key, bits)).size === size) break;
    }
    return Uint32Array.from(keys);
  });
}

/** A user's key as an unsigned word. A negative one is read as two's complement. */
export function ownKey(key: number, bits: Bits, place: string): number {
  if (key >= -(2 ** (bits - 1)) && key < 2 ** bits) return toWord(key, bits);
  const advice = bits === 16 ? ' Set "bits" to 32.' : '';
  throw new InputError(
    `${place}: the key does not fit in ${bits} bits, which hold up to ${formatCount(2 ** bits - 1)}.${advice}`,
  );
}
