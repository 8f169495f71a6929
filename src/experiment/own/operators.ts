import type { Gene, ReadonlyGenome } from '../../engine/genome.js';
import type {
  Child,
  Crossover,
  Mutation,
  OperatorContext,
  OperatorFactory,
  Selection,
} from '../../engine/operators.js';
import type { Encoding } from '../../engine/representations/encoding.js';
import type { OperatorKey } from '../../engine/settings.js';
import type { Standings } from '../../engine/standings.js';
import { InputError, messageOf } from '../../errors.js';
import { formatCount } from '../../format.js';
import type { Attachments, ModuleReference } from '../../problems/problem.js';

// The engine's own helpers trust their arguments, for speed. A user's operator gets these, which do not.

/** Far past any `maxSize`: only a loop that never ends writes so much. */
const MAX_DRAFT_GENES = 100_000;

export function checkWhole(helper: string, noun: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new Error(`${helper} takes ${noun} from ${min} to ${formatCount(max)}, not ${String(value)}`);
}

export function checkPosition(helper: string, position: number, size: number): number {
  if (size === 0) throw new Error(`${helper} takes a member, and the population is empty`);
  return checkWhole(helper, 'a position', position, 0, size - 1);
}

function checkGenome(helper: string, genome: ReadonlyGenome): ReadonlyGenome {
  if (genome?.genes === undefined) throw new Error(`${helper} takes a whole parent, as { genes, length }`);
  return genome;
}

function checkedContext(
  { random, primitives, grower: _, ...context }: Encoding['context'],
  options: OperatorContext['options'],
): OperatorContext {
  const checkGene = (helper: string, gene: Gene): Gene => {
    if (primitives.isGene(gene)) return gene;
    throw new Error(`${helper} takes a gene, not ${String(gene)}`);
  };
  return {
    ...context,
    options,
    random: {
      fraction: () => random.fraction(),
      below: (bound) => random.below(checkWhole('random.below', 'a bound', bound, 0, 2 ** 31)),
      chance(probability): boolean {
        if (typeof probability === 'number' && !Number.isNaN(probability)) return random.chance(probability);
        throw new Error(`random.chance takes a number, not ${String(probability)}`);
      },
      pick: (items) => random.pick(items),
      shuffle: (items) => random.shuffle(items),
    },
    arityOf: (gene) => context.arityOf(checkGene('arityOf', gene)),
    neighbourOf: (gene) => context.neighbourOf(checkGene('neighbourOf', gene)),
    subtreeStart(genome, root): number {
      const { length } = checkGenome('subtreeStart', genome);
      return context.subtreeStart(genome, checkPosition('subtreeStart', root, length));
    },
    typeOf: (gene) => context.typeOf(checkGene('typeOf', gene)),
    growSubtree: (child, operators, type) =>
      context.growSubtree(child, checkWhole('growSubtree', 'a count', operators, 0, MAX_DRAFT_GENES), type),
  };
}

/** A child that writes into `genes`. */
function checkedChild(genes: Gene[]): Child {
  const add = (gene: Gene): void => {
    if (genes.push(gene) <= MAX_DRAFT_GENES) return;
    throw new Error(`it wrote more than ${formatCount(MAX_DRAFT_GENES)} genes into one child`);
  };
  const append: Child['append'] = (source, from, to) => {
    const { length } = checkGenome('child.append or child.splice', source);
    if (!(Number.isInteger(from) && Number.isInteger(to) && from >= 0 && from <= to && to <= length)) {
      throw new Error(`it took genes ${from} to ${to} of a genome that has ${length}`);
    }
    for (let index = from; index < to; index++) add(source.genes[index]);
  };
  return Object.freeze<Child>({
    genes,
    get length(): number {
      return genes.length;
    },
    push(gene, ...others: unknown[]): void {
      if (others.length > 0) throw new Error('child.push takes one gene at a time');
      add(gene);
    },
    append,
    splice(host, start, end, donor, from, to): void {
      append(host, 0, start);
      append(donor, from, to);
      append(host, end, host.length);
    },
    set(position, gene): void {
      if (!(position in genes))
        throw new Error(`it set gene ${position} of a child that has ${genes.length}`);
      genes[position] = gene;
    },
  });
}

function frozenCopy(values: ArrayLike<number>, length: number): readonly number[] {
  const copy: number[] = [];
  for (let index = 0; index < length; index++) copy.push(values[index]);
  return Object.freeze(copy);
}

export function frozenGenome({ genes, length }: ReadonlyGenome): ReadonlyGenome {
  return Object.freeze({ genes: frozenCopy(genes, length), length });
}

export function checkedCases(standings: Standings): Standings['cases'] {
  const { cases, errors } = standings;
  if (!cases) return undefined;
  const errorOf = (member: number, caseIndex: number): number => {
    checkPosition('errorOf', member, standings.size);
    checkWhole('errorOf', 'a case', caseIndex, 0, cases.count - 1);
    // An illegal program's row may hold anything.
    return errors[member] === Infinity ? Infinity : cases.errorOf(member, caseIndex);
  };
  return { count: cases.count, rows: cases.rows, rowLength: cases.rowLength, errorOf };
}

export function checkedStandings(standings: Standings): Standings {
  const { size } = standings;
  return Object.freeze({
    size,
    errors: frozenCopy(standings.errors, size),
    lengths: frozenCopy(standings.lengths, size),
    cases: checkedCases(standings),
    isBetter: (index: number, other: number): boolean =>
      standings.isBetter(checkPosition('isBetter', index, size), checkPosition('isBetter', other, size)),
  });
}

/** A user's operator or search, behind a guard: a mistake in it ends in a message that names it, and corrupts nothing. */
export class OwnOperator {
  readonly title: string;
  readonly factory: unknown;
  readonly context: OperatorContext;

  /** `given` names a module, or is the function that the library was handed. */
  constructor(
    role: OperatorKey,
    given: unknown,
    modules: Attachments,
    private readonly engine: Encoding['context'],
  ) {
    const { module = 'function', digest, options = {} } = given as ModuleReference;
    this.title = `The ${role} ${module}`;
    this.factory = typeof given === 'function' ? given : modules.get(digest);
    // A copy, so that an operator cannot leave anything behind for the next run.
    this.context = checkedContext(engine, structuredClone(options));
  }

  asCrossover(): Crossover {
    const crossover = this.start<Crossover>('(mother, father, child)');
    return (mother, father, child) =>
      this.write(child, (draft) => crossover(frozenGenome(mother), frozenGenome(father), draft));
  }

  asMutation(): Mutation {
    const mutation = this.start<Mutation>('(parent, child)');
    return (parent, child) => this.write(child, (draft) => mutation(frozenGenome(parent), draft));
  }

  asSelection(): Selection {
    const selection = this.start<Selection>('(standings)');
    return (standings) => {
      const { size } = standings;
      const select = this.blamed(() => refusePromise(selection(checkedStandings(standings))));
      const pick = (): number => {
        if (typeof select !== 'function')
          throw new Error('given standings, it must return a function that picks');
        const picked = refusePromise(select());
        if (Number.isInteger(picked) && picked >= 0 && picked < size) return picked;
        throw new Error(`it picked ${String(picked)}, which is no position from 0 to ${size - 1}`);
      };
      return () => this.blamed(pick);
    };
  }

  /** A copy of a genome that a user's search wrote. */
  checkedGenome(genome: ReadonlyGenome): ReadonlyGenome {
    const genes: number[] = [];
    checkedChild(genes).append(genome, 0, genome?.length);
    return this.wellFormed('genome', genes);
  }

  failure(cause: unknown): Error {
    return new Error(`${this.title} failed: ${messageOf(cause)}`, { cause });
  }

  private blamed<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw this.failure(error);
    }
  }

  private start<Operator>(parameters: string): Operator {
    const { title, factory } = this;
    try {
      // One with several parameters is the operator itself, without the function around it.
      const isFactory = typeof factory === 'function' && factory.length <= 1;
      const operator = isFactory && refusePromise(factory(this.context));
      if (typeof operator === 'function') return operator;
    } catch (error) {
      throw new InputError(`${title} failed to start: ${messageOf(error)}`);
    }
    throw new InputError(`${title} must be a function that takes a context and returns ${parameters} => ….`);
  }

  private write(child: Child, operator: (draft: Child) => unknown): void {
    const genes: number[] = [];
    this.blamed(() => {
      if (refusePromise(operator(checkedChild(genes))) !== undefined && genes.length === 0)
        throw new Error(
          'it returned its child, but must write it with child.push, child.append or child.splice',
        );
      child.append(this.wellFormed('child', genes), 0, genes.length);
    });
  }

  private wellFormed(noun: string, genes: number[]): ReadonlyGenome {
    const { primitives, representation } = this.engine;
    const malformed = (fault: string): Error => new Error(`it wrote a malformed ${noun}: ${fault}`);
    if (genes.length === 0) throw malformed('it is empty (write to it with child.push or child.append)');
    const isTree = representation === 'tree';
    let trees = 0;
    for (const [position, gene] of genes.entries()) {
      if (!primitives.isGene(gene))
        throw malformed(`${String(gene)} at position ${position} is no gene of this problem`);
      trees += 1 - primitives.arityOf(gene);
      if (isTree && trees < 1) throw malformed(`the operator at position ${position} lacks an operand`);
    }
    if (isTree && trees > 1) throw malformed(`it holds ${trees} trees, not one`);
    return { genes, length: genes.length };
  }
}

function refusePromise<Value>(returned: Value): Value {
  if (!(returned instanceof Promise)) return returned;
  // Left unhandled, its rejection would end the process.
  returned.catch(() => {});
  throw new Error('it must not be async');
}

type Define<Operator> = <Options = Record<string, unknown>>(
  factory: OperatorFactory<Operator, Options>,
) => OperatorFactory<Operator, Options>;

/** Gives types to a crossover of your own, and returns it as it is. */
export const defineCrossover: Define<Crossover> = (factory) => factory;

/** Gives types to a mutation of your own, and returns it as it is. */
export const defineMutation: Define<Mutation> = (factory) => factory;

/** Gives types to a selection of your own, and returns it as it is. */
export const defineSelection: Define<Selection> = (factory) => factory;
