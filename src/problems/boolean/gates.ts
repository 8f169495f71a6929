import type { Primitive } from '../../engine/task.js';

export const GATE_NAMES = ['and', 'or', 'nand', 'nor', 'not', 'xor', 'if'] as const;
export type GateName = (typeof GATE_NAMES)[number];

/** A gate's position in GATE_NAMES, or `input` for a leaf. */
export enum Gate {
  and = 0,
  or = 1,
  nand = 2,
  nor = 3,
  not = 4,
  xor = 5,
  if = 6,
  input = 7,
}

export const DEFAULT_GATES: readonly GateName[] = ['and', 'or', 'nand', 'nor'];

/** The count of operands of a token of an `rpn`: 0 for an input. */
export function arityOf(token: string): number {
  if (token.startsWith('x') && token !== 'xor') return 0;
  return token === 'not' ? 1 : token === 'if' ? 3 : 2;
}

/** The inputs `x0`, `x1`, … and then the gates. A gene is a position in this list. */
export function primitivesOf(inputs: number, gates: readonly GateName[]): Primitive[] {
  const names = [...Array.from({ length: inputs }, (_, input) => `x${input}`), ...gates];
  return names.map((name) => ({ name, arity: arityOf(name) }));
}
