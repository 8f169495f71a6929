import type { Random } from '../../engine/random.js';
import type { ConstantKind } from '../../engine/task.js';
import { type Bits, STEPS, type StepName } from './steps.js';

function shiftKind(bits: Bits): ConstantKind {
  const shifts = bits - 1;
  return {
    create: (random) => 1 + random.below(shifts),
    mutate(shift, random) {
      const move = random.chance(0.7) ? random.pick([1, shifts - 1]) : 1 + random.below(shifts - 1);
      return 1 + ((shift - 1 + move) % shifts);
    },
  };
}

/** An odd word keeps its lowest bit, which `fixed` then holds. */
function wordKind(bits: Bits, fixed: 0 | 1): ConstantKind {
  const toWord = (value: number): number => ((value | fixed) << (32 - bits)) >>> (32 - bits);
  const anyBit = (random: Random): number => 1 << (fixed + random.below(bits - fixed));
  return {
    create: (random) => toWord(random.int32()),
    mutate(word, random) {
      const drawn = random.fraction();
      if (drawn < 0.4) return toWord(word ^ anyBit(random));
      if (drawn < 0.8) return toWord(word ^ anyBit(random) ^ anyBit(random));
      return toWord(random.int32());
    },
  };
}

/** How a step's constant is drawn and mutated, if it has one. */
export function constantKind(name: StepName, bits: Bits): ConstantKind | undefined {
  const takes = STEPS[name];
  if (takes === 'nothing') return undefined;
  return takes === 'shift' ? shiftKind(bits) : wordKind(bits, takes === 'odd' ? 1 : 0);
}
