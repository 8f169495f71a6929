import type { Gene, ReadonlyGenome } from '../../engine/genome.js';
import type { Child, OperatorContext } from '../../engine/operators.js';
import type { PrimitiveSet } from '../../engine/primitive-set.js';
import type { Standings } from '../../engine/standings.js';
import { formatCount } from '../../format.js';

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

export function checkedContext(
  context: OperatorContext<unknown>,
  primitives: PrimitiveSet,
): OperatorContext<unknown> {
  const { random } = context;
  const checkGene = (helper: string, gene: Gene): Gene => {
    if (primitives.isGene(gene)) return gene;
    throw new Error(`${helper} takes a gene, not ${String(gene)}`);
  };
  return {
    ...context,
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
export function checkedChild(genes: Gene[]): Child {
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

export function checkedStandings(standings: Standings): Standings {
  const { size, cases } = standings;
  const errorOf = (member: number, caseIndex: number): number => {
    checkPosition('errorOf', member, size);
    checkWhole('errorOf', 'a case', caseIndex, 0, (cases?.count ?? 0) - 1);
    return standings.errors[member] === Infinity ? Infinity : (cases?.errorOf(member, caseIndex) as number);
  };
  return Object.freeze({
    size,
    errors: frozenCopy(standings.errors, size),
    lengths: frozenCopy(standings.lengths, size),
    ...(cases && { cases: { count: cases.count, rows: cases.rows, rowLength: cases.rowLength, errorOf } }),
    isBetter: (index: number, other: number): boolean =>
      standings.isBetter(checkPosition('isBetter', index, size), checkPosition('isBetter', other, size)),
  });
}
