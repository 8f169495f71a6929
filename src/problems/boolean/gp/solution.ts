import type { Child } from '../../../engine/operators.js';
import type { Random } from '../../../engine/random.js';
import type { Formula } from './formula.js';

/** A copy of an exact formula, from which the search for a shorter one can start. */
export class Solution {
  private readonly primitives: Uint8Array;
  private readonly starts: Int32Array;

  constructor(formula: Formula, root: number) {
    const start = formula.starts[root];
    this.primitives = formula.primitives.slice(start, root + 1);
    this.starts = formula.starts.slice(start, root + 1).map((node) => node - start);
  }

  /** Writes it with one gate replaced by a node under it: shorter, and right in most rows. */
  writePruned(child: Child, random: Random): void {
    const { primitives, starts } = this;
    let gate = random.below(primitives.length);
    while (starts[gate] === gate) gate = random.below(primitives.length);
    const heir = gate - 1 - random.below(gate - starts[gate]);
    for (let node = 0; node < primitives.length; node++) {
      const isKept = node < starts[gate] || node > gate || (node >= starts[heir] && node <= heir);
      if (isKept) child.push(primitives[node]);
    }
  }
}
