import { primitiveOf, type ReadonlyGenome } from '../genome.js';

const depths: number[] = [];

/** The steps from the root of well-formed postfix to its farthest leaf, so a lone leaf has depth 0. */
export function depthOf(arities: Uint8Array, { genes, length }: ReadonlyGenome): number {
  let height = 0;
  for (let index = 0; index < length; index++) {
    let depth = 0;
    for (let operands = arities[primitiveOf(genes[index])]; operands > 0; operands--) {
      depth = Math.max(depth, depths[--height] + 1);
    }
    depths[height++] = depth;
  }
  return length > 0 ? depths[0] : 0;
}
