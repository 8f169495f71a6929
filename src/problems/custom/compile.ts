import { readProgram } from '../../engine/representations/postfix.js';
import { DEFINITION, type Definition, type Entry, type Program, vocabularyOf } from './definition.js';
import { lacksVariables } from './machine.js';
import { Literals } from './writer.js';

/** Gives a node's value from a program's variables. */
type Evaluate = (variables: unknown[]) => unknown;

function nodeOf({ run }: Entry, operands: Evaluate[]): Evaluate {
  const [first, second] = operands;
  if (operands.length === 1) return (variables) => run(first(variables));
  if (operands.length === 2) return (variables) => run(first(variables), second(variables));
  return (variables) => run(...operands.map((operand) => operand(variables)));
}

/**
 * A stored program as nested closures, which need no `new Function`. Its constants are taken as written,
 * whether or not a gene could make them.
 */
export function compileProgram(rpn: string, language: Definition): Program<unknown> {
  const { entries, returns, variables: names } = vocabularyOf(language);
  const literals = new Literals(entries, DEFINITION);
  const values: unknown[] = [];
  const geneOf = (token: string): number | undefined => {
    const literal = literals.read(token);
    values.push(literal?.value);
    return literal?.primitive;
  };
  const stack: Evaluate[] = [];
  for (const gene of readProgram(rpn, { primitives: entries, returns, geneOf }).genes) {
    const entry = entries[gene];
    const value = entry.constant && values.shift();
    if (entry.kind === 'variable') stack.push((variables) => variables[gene]);
    else if (entry.kind === 'constant') stack.push(() => value);
    else stack.push(nodeOf(entry, stack.splice(stack.length - entry.arity)));
  }
  const [root] = stack;
  return (...variables) => {
    if (variables.length < names.length) throw lacksVariables(names);
    return root(variables);
  };
}
