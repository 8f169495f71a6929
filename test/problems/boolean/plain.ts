// A row at a time, sharing nothing with the scorer.
export const PLAIN_GATES = {
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  nand: (a, b) => 1 - (a & b),
  nor: (a, b) => 1 - (a | b),
  not: (a) => 1 - a,
  xor: (a, b) => a ^ b,
  if: (c, a, b) => (c ? a : b),
};

export function outputOf(rpn: string, row: number) {
  const stack = [];
  for (const token of rpn.split(' ')) {
    const gate = PLAIN_GATES[token];
    stack.push(gate ? gate(...stack.splice(-gate.length)) : (row >> Number(token.slice(1))) & 1);
  }
  if (stack.length !== 1) throw new Error(`${rpn} is no formula`);
  return stack[0];
}

export function wrongRows(rpn: string, table: string) {
  return [...table].flatMap((output, row) => (Number(output) === outputOf(rpn, row) ? [] : [row]));
}
