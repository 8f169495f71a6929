import type { Gene, ReadonlyGenome } from '../../../engine/genome.js';
import type { Child, Crossover, Mutation, OperatorContext } from '../../../engine/operators.js';
import type { DataSet } from '../data/data-set.js';
import { joinsTerms, Op } from '../kernel/code.js';
import type { Alphabet } from './alphabet.js';
import { chooser, Factors, type Genes } from './factors.js';

/** Where the front's error has fallen to this share, the data is likely to follow a short law. */
const NEARLY_NOISELESS = 0.003;
/** The share of mutations that start from the front, and how strongly they lean to its short end. */
const FROM_FRONT = { usual: { share: 0.25, bias: 2 }, noiseless: { share: 0.85, bias: 3 } };

/** The genes from `from` up to `to` of a parent, or of a term that was just made. */
interface Term {
  source: ReadonlyGenome;
  from: number;
  to: number;
}

type Change = (terms: Term[]) => void;

const asTerm = (genes: Genes): Term => ({
  source: { genes, length: genes.length },
  from: 0,
  to: genes.length,
});

function genesOf({ source, from, to }: Term): Genes {
  const genes: number[] = [];
  for (let index = from; index < to; index++) genes.push(source.genes[index]);
  return genes;
}

/** As a balanced sum, which keeps the tree shallow. */
function writeSum(terms: Term[], first: number, end: number, plus: Gene, child: Child): void {
  if (end - first > 1) {
    writeSum(terms, first, (first + end) >> 1, plus, child);
    writeSum(terms, (first + end) >> 1, end, plus, child);
    child.push(plus);
    return;
  }
  const { source, from, to } = terms[first];
  // Genes in a plain array would slow every later `append`, which has met only typed arrays.
  if (Array.isArray(source.genes)) for (const gene of source.genes) child.push(gene);
  else child.append(source, from, to);
}

/** Varies a sum one term at a time, so that the columns of the others are used again. */
export class TermOperators {
  private readonly factors: Factors;
  private readonly drawChange: () => Change;
  private readonly drawMerger: () => (first: Genes, second: Genes) => Genes;

  constructor(
    private readonly alphabet: Alphabet,
    data: DataSet,
    private readonly context: OperatorContext<unknown>,
  ) {
    const { random } = context;
    const factors = new Factors(alphabet, data, context);
    const inOneTerm = (edit: (subtree: Genes) => Genes) => (terms: Term[]) => this.editTerm(terms, edit);
    const multiplied = (subtree: Genes): Genes =>
      random.chance(0.06) ? factors.squared(subtree) : factors.times(subtree, factors.factor());
    const added = (subtree: Genes): Genes =>
      random.chance(0.5) ? factors.shifted(subtree) : factors.plus(subtree, factors.factor());
    this.factors = factors;
    this.drawChange = chooser<Change>(random, {
      addTerm: [6, (terms) => terms.push(asTerm(factors.term()))],
      startAfresh: [1, (terms) => terms.splice(0, terms.length, asTerm(factors.term()))],
      dropTerm: [2, (terms) => this.takeTerm(terms)],
      mergeTerms: [2, (terms) => this.merge(terms)],
      multiply: [12, inOneTerm(multiplied)],
      replace: [6, inOneTerm(() => factors.factor())],
      wrap: [4, inOneTerm((subtree) => factors.wrapped(subtree))],
      add: [5, inOneTerm(added)],
      hoist: [5, inOneTerm((subtree) => this.operandOf(subtree))],
      changeRoot: [4, inOneTerm((subtree) => this.withOtherRoot(subtree))],
    });
    this.drawMerger = chooser(random, {
      product: [3, (first: Genes, second: Genes) => factors.times(first, factors.shifted(second))],
      functionOfSum: [2, (first, second) => factors.wrapped(factors.plus(first, second))],
      sumTimesFactor: [5, (first, second) => factors.times(factors.plus(first, second), factors.factor())],
    });
  }

  /**
   * A population soon holds only sums of the largest size. So that short formulas keep improving, a share of
   * the mutations start from a program of the run's front, most often a short one, in place of the parent.
   */
  mutation(front: () => readonly { program: ReadonlyGenome; error: number }[]): Mutation {
    const { random, maxSize } = this.context;
    return (parent, child) => {
      const members = front();
      const isNoiseless =
        members.length > 1 && members[members.length - 1].error < members[0].error * NEARLY_NOISELESS;
      const { share, bias } = isNoiseless ? FROM_FRONT.noiseless : FROM_FRONT.usual;
      const isFromFront = members.length > 0 && random.chance(share);
      const place = Math.floor(random.fraction() ** bias * members.length);
      let terms = this.termsOf(isFromFront ? members[place].program : parent);
      // A long sum may hold a short law's term, give or take one change, beside others that make up for it.
      if (random.chance(0.1)) terms = [random.pick(terms)];
      // Pruning keeps what helps, so several changes cost little more than one.
      do this.drawChange()(terms);
      while (random.chance(0.35) && terms.length > 0 && terms.every(({ from, to }) => to - from <= maxSize));
      this.write(terms, child);
    };
  }

  /** The mother gains a term or two of the father's, or one of her terms gains a piece of one. */
  readonly crossover: Crossover = (mother, father, child) => {
    const { random } = this.context;
    const [terms, donated] = [this.termsOf(mother), this.termsOf(father)];
    if (random.chance(0.5)) {
      do terms.push(this.takeTerm(donated));
      while (donated.length > 0 && random.chance(0.5));
    } else {
      const donor = genesOf(random.pick(donated));
      const root = random.below(donor.length);
      const piece = donor.slice(this.startOf(donor, root), root + 1);
      this.editTerm(terms, (subtree) => (random.chance(0.5) ? piece : this.factors.times(subtree, piece)));
    }
    this.write(terms, child);
  };

  /** -1 where an operand is missing. */
  private startOf(genes: ArrayLike<Gene>, root: number): number {
    let start = root + 1;
    let open = 1;
    while (open > 0 && start > 0) open += this.context.arityOf(genes[--start]) - 1;
    return open > 0 ? -1 : start;
  }

  /** At least one term. Of an RPN string that is no sum yet, a new one. */
  private termsOf(genome: ReadonlyGenome): Term[] {
    const { alphabet } = this;
    const { genes, length } = genome;
    const terms: Term[] = [];
    for (let root = length - 1; root >= 0; root--) {
      if (joinsTerms(alphabet.opOf(genes[root]))) continue;
      const start = this.startOf(genes, root);
      if (start < 0) break;
      if (alphabet.opOf(genes[root]) !== Op.constant)
        terms.push({ source: genome, from: start, to: root + 1 });
      root = start;
    }
    return terms.length > 0 ? terms.reverse() : [asTerm(this.factors.term())];
  }

  private takeTerm(terms: Term[]): Term {
    return terms.splice(this.context.random.below(terms.length), 1)[0];
  }

  /** Edits a subtree of a term, often the whole. The old term may stay, for least squares to choose. */
  private editTerm(terms: Term[], edit: (subtree: Genes) => Genes): void {
    const { random } = this.context;
    const term = genesOf(random.chance(0.85) ? random.pick(terms) : this.takeTerm(terms));
    const root = random.chance(0.25) ? term.length - 1 : random.below(term.length);
    const start = this.startOf(term, root);
    terms.push(asTerm(term.slice(0, start).concat(edit(term.slice(start, root + 1)), term.slice(root + 1))));
  }

  /** Two terms become one. */
  private merge(terms: Term[]): void {
    const first = genesOf(this.takeTerm(terms));
    const second = terms.length > 0 ? genesOf(this.takeTerm(terms)) : this.factors.factor();
    terms.push(asTerm(this.drawMerger()(first, second)));
  }

  private operandOf(subtree: Genes): Genes {
    const arity = this.context.arityOf(subtree[subtree.length - 1]);
    if (arity === 0) return this.factors.variable();
    const middle = this.startOf(subtree, subtree.length - 2);
    return arity === 2 && this.context.random.chance(0.5)
      ? subtree.slice(0, middle)
      : subtree.slice(middle, -1);
  }

  private withOtherRoot(subtree: Genes): Genes {
    const root = subtree[subtree.length - 1];
    if (this.alphabet.opOf(root) === Op.variable) return this.factors.variable();
    return [...subtree.slice(0, -1), this.context.neighbourOf(root)];
  }

  /** Where the sum is too long, older terms give way. */
  private write(terms: Term[], child: Child): void {
    const { random, maxSize } = this.context;
    if (terms.length === 0) terms.push(asTerm(this.factors.term()));
    let size = -1;
    for (const { from, to } of terms) size += to - from + 1;
    while (size > maxSize && terms.length > 1) {
      const [{ from, to }] = terms.splice(random.below(terms.length - 1), 1);
      size -= to - from + 1;
    }
    writeSum(terms, 0, terms.length, this.alphabet.geneFor(Op.add), child);
  }
}
