import { max, range } from 'd3-array';
import { compileProgram } from '../custom/compile.js';
import type { Program } from '../custom/definition.js';
import type { GateName } from './gates.js';

/** On single values, where the search's own gates work on words of 32 rows. */
const GATES: Record<GateName, Program<unknown>> = {
  and: (a, b) => a && b,
  or: (a, b) => a || b,
  nand: (a, b) => !(a && b),
  nor: (a, b) => !(a || b),
  not: (a) => !a,
  xor: (a, b) => !a !== !b,
  if: (condition, a, b) => (condition ? a : b),
};

/** A formula takes the inputs up to the last one that it uses. */
export function compileGates(rpn: string): Program<unknown> {
  const last = max(rpn.matchAll(/(?<!\S)x(\d\d?)(?!\S)/g), ([, input]) => Number(input)) ?? -1;
  const variables = range(last + 1).map((input) => `x${input}`);
  const formula = compileProgram(rpn, { variables, primitives: GATES });
  return (...inputs) => Boolean(formula(...inputs));
}
