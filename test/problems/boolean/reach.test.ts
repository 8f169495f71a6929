import { expect, test } from 'vitest';
import { GATE_NAMES } from '../../../src/problems/boolean/gates.js';
import { obstacleTo } from '../../../src/problems/boolean/reach.js';

const INPUTS = [0xaa, 0xcc, 0xf0];

/** Every table of three inputs that the gates make. An `if` needs no condition but an input. */
function closureOf(gates) {
  const has = Object.fromEntries(gates.map((gate) => [gate, true]));
  const made = new Set(INPUTS);
  // A Set's iterator also visits what is added on the way.
  for (const a of made) {
    if (made.size === 256) break;
    if (has.not) made.add(255 - a);
    for (const b of [...made]) {
      if (has.and) made.add(a & b);
      if (has.or) made.add(a | b);
      if (has.nand) made.add(255 - (a & b));
      if (has.nor) made.add(255 - (a | b));
      if (has.xor) made.add(a ^ b);
      if (has.if) for (const c of INPUTS) made.add((c & a) | (~c & b)).add((c & b) | (~c & a));
    }
  }
  return made;
}

test('an obstacle is named exactly where no formula exists, under every set of gates', () => {
  for (let subset = 1; subset < 2 ** GATE_NAMES.length; subset++) {
    const gates = GATE_NAMES.filter((_, gate) => subset & (1 << gate));
    const unhindered = Array.from({ length: 256 }, (_, table) => table).filter(
      (table) => obstacleTo({ inputs: 3, gates, outputs: Int32Array.of(table) }) === undefined,
    );
    expect(unhindered, gates.join()).toEqual([...closureOf(gates)].sort((a, b) => a - b));
  }
});
