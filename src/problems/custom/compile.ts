import { constantOf, primitiveOf, type ReadonlyGenome } from '../../engine/genome.js';

/** Gives a node's value from a program's variables. */
type Evaluate = (variables: unknown[]) => unknown;

/** Makes a node from a gene's constant and the nodes of its operands, which it pops. */
export type Builder = (stack: Evaluate[], constant: number) => Evaluate;

export function variableBuilder(position: number): Builder {
  const read: Evaluate = (variables) => variables[position];
  return () => read;
}

export function constantBuilder(toValue: (constant: number) => unknown): Builder {
  return (_, constant) => {
    const value = toValue(constant);
    return () => value;
  };
}

export function primitiveBuilder(apply: (...operands: unknown[]) => unknown): Builder {
  const arity = apply.length;
  if (arity === 0) return () => () => apply();
  return (stack) => {
    const last = stack.pop() as Evaluate;
    if (arity === 1) return (variables) => apply(last(variables));
    if (arity === 2) {
      const first = stack.pop() as Evaluate;
      return (variables) => apply(first(variables), last(variables));
    }
    const operands = [...stack.splice(1 - arity), last];
    return (variables) => apply(...operands.map((operand) => operand(variables)));
  };
}

/** Nested closures, built once for a program that a score will run many times. */
export function compile({ genes, length }: ReadonlyGenome, builders: readonly Builder[]): Evaluate {
  const stack: Evaluate[] = [];
  for (let index = 0; index < length; index++) {
    stack.push(builders[primitiveOf(genes[index])](stack, constantOf(genes[index])));
  }
  return stack[0];
}
