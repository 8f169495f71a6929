import { InputError } from '../../errors.js';
import { plural } from '../../format.js';
import { Genome, primitiveOf } from '../genome.js';
import type { Primitive, Task } from '../task.js';

const LONGEST_QUOTED = 40;

/** The program that a stored `rpn` stands for. Throws an InputError unless it is one well-typed tree. */
export function readProgram(rpn: string, task: Pick<Task, 'primitives' | 'returns' | 'geneOf'>): Genome {
  const tokens = rpn.match(/\S+/g);
  if (!tokens) throw new InputError('the program is empty.');
  const program = Genome.withCapacity(tokens.length);
  const stack: (string | undefined)[] = [];
  const usesLeft = task.primitives.map(({ maxUses = Infinity }) => maxUses);
  for (const [position, token] of tokens.entries()) {
    const place = `"${token.slice(0, LONGEST_QUOTED)}" (token ${position + 1})`;
    const isNamed = ({ name, constant }: Primitive): boolean => name === token && !constant;
    // A puzzle may have one number twice, as two primitives.
    const named = task.primitives.findIndex(
      (primitive, index) => isNamed(primitive) && usesLeft[index]-- > 0,
    );
    if (named < 0 && task.primitives.some(isNamed)) throw new InputError(`${place} is used too often.`);
    const gene = named >= 0 ? named : task.geneOf?.(token);
    if (gene === undefined)
      throw new InputError(`${place} is no variable, primitive or constant of the problem.`);
    const { arity, takes, returns } = task.primitives[primitiveOf(gene)];
    if (stack.length < arity) {
      throw new InputError(`${place} takes ${plural(arity, 'operand')}, but finds ${stack.length}.`);
    }
    const given = stack.splice(stack.length - arity);
    if (takes?.some((type, operand) => type !== given[operand])) {
      throw new InputError(`${place} takes (${takes.join(', ')}), but is given (${given.join(', ')}).`);
    }
    stack.push(returns);
    program.push(gene);
  }
  if (stack.length > 1) throw new InputError(`the program leaves ${stack.length} values, not one.`);
  if (stack[0] !== task.returns) {
    throw new InputError(`the program returns ${stack[0]}, but the problem asks for ${task.returns}.`);
  }
  return program;
}
