import type { ReadonlyGenome } from '../../../engine/genome.js';
import type { Child, Crossover, Mutation, OperatorContext } from '../../../engine/operators.js';
import type { DataSet } from '../data/data-set.js';
import { Op } from '../kernel/code.js';
import type { Alphabet } from './alphabet.js';
import { Factors, type Genes } from './factors.js';
import { P } from './p.js';

/** Varies a sum one term at a time, so that the columns of the others are used again. */
export class TermOperators {
  private readonly alphabet: Alphabet;
  private readonly context: OperatorContext<unknown>;
  private readonly factors: Factors;
  private readonly changes: { weight: number; change(terms: Genes[]): void }[];
  private readonly totalWeight: number;

  constructor(alphabet: Alphabet, data: DataSet, context: OperatorContext<unknown>) {
    const { random } = context;
    const factors = new Factors(alphabet, data, context);
    const inOneTerm = (edit: (subtree: Genes) => Genes) => (terms: Genes[]) => this.editTerm(terms, edit);
    const multiplied = (subtree: Genes): Genes =>
      factors.times(subtree, random.chance(0.1) ? subtree : factors.factor());
    const added = (subtree: Genes): Genes =>
      random.chance(0.5) ? factors.shifted(subtree) : factors.plus(subtree, factors.factor());
    this.alphabet = alphabet;
    this.context = context;
    this.factors = factors;
    this.changes = [
      { weight: P.add, change: (terms) => terms.push(factors.term()) },
      { weight: P.alone, change: (terms) => terms.splice(0, terms.length, factors.term()) },
      { weight: P.drop, change: (terms) => this.takeTerm(terms) },
      { weight: P.merge, change: (terms) => this.merge(terms) },
      { weight: P.grow, change: inOneTerm(multiplied) },
      { weight: P.replace, change: inOneTerm(() => factors.factor()) },
      { weight: P.wrap, change: inOneTerm((subtree) => factors.wrapped(subtree)) },
      { weight: P.shift, change: inOneTerm(added) },
      { weight: P.cut, change: inOneTerm((subtree) => this.operandOf(subtree)) },
      { weight: P.point, change: inOneTerm((subtree) => this.withOtherRoot(subtree)) },
    ];
    this.totalWeight = this.changes.reduce((total, { weight }) => total + weight, 0);
  }

  readonly mutation: Mutation = (parent, child) => {
    const terms = this.termsOf(parent);
    let draw = this.context.random.fraction() * this.totalWeight;
    let chosen = 0;
    while (chosen < this.changes.length - 1 && draw >= this.changes[chosen].weight)
      draw -= this.changes[chosen++].weight;
    this.changes[chosen].change(terms);
    this.write(terms, child);
  };

  /** The mother gains a term or two of the father's, or one of her terms gains a piece of one. */
  readonly crossover: Crossover = (mother, father, child) => {
    const { random } = this.context;
    const [terms, donated] = [this.termsOf(mother), this.termsOf(father)];
    if (random.chance(P.cross)) {
      do terms.push(this.takeTerm(donated));
      while (donated.length > 0 && random.chance(0.5));
    } else {
      const donor = random.pick(donated);
      const root = random.below(donor.length);
      const piece = donor.slice(this.startOf(donor, root), root + 1);
      this.editTerm(terms, (subtree) => (random.chance(0.5) ? piece : this.factors.times(subtree, piece)));
    }
    this.write(terms, child);
  };

  private startOf(genes: Genes, root: number): number {
    return this.context.subtreeStart({ genes, length: genes.length }, root);
  }

  /** At least one term. Of an RPN string that is no sum yet, a new one. */
  private termsOf(genome: ReadonlyGenome): Genes[] {
    const { alphabet, context } = this;
    const { genes, length } = genome;
    const terms: Genes[] = [];
    for (let root = length - 1; root >= 0; root--) {
      if (alphabet.opOf(genes[root]) <= Op.subtract) continue;
      let start = root + 1;
      let open = 1;
      while (open > 0 && start > 0) open += context.arityOf(genes[--start]) - 1;
      if (open > 0) break;
      const term: number[] = [];
      for (let index = start; index <= root; index++) term.push(genes[index]);
      if (term.length > 1 || alphabet.opOf(term[0]) === Op.variable) terms.push(term);
      root = start;
    }
    return terms.length > 0 ? terms.reverse() : [this.factors.term()];
  }

  private takeTerm(terms: Genes[]): Genes {
    return terms.splice(this.context.random.below(terms.length), 1)[0];
  }

  /** Edits a subtree of a term, often the whole. The old term may stay, for least squares to choose. */
  private editTerm(terms: Genes[], edit: (subtree: Genes) => Genes): void {
    const { random } = this.context;
    const term = random.chance(P.both) ? random.pick(terms) : this.takeTerm(terms);
    const root = random.chance(0.25) ? term.length - 1 : random.below(term.length);
    const start = this.startOf(term, root);
    terms.push([...term.slice(0, start), ...edit(term.slice(start, root + 1)), ...term.slice(root + 1)]);
  }

  /** Two terms become one. */
  private merge(terms: Genes[]): void {
    const { factors } = this;
    const first = this.takeTerm(terms);
    const second = terms.length > 0 ? this.takeTerm(terms) : factors.factor();
    const draw = this.context.random.fraction();
    if (draw < 0.3) terms.push(factors.times(first, factors.shifted(second)));
    else if (draw < 0.5) terms.push(factors.wrapped(factors.plus(first, second)));
    else terms.push(factors.times(factors.plus(first, second), factors.factor()));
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

  /** As a balanced sum, which keeps the tree shallow. Where it is too long, older terms give way. */
  private write(terms: Genes[], child: Child): void {
    const plus = this.alphabet.geneFor(Op.add);
    if (terms.length === 0) terms.push(this.factors.term());
    let size = terms.reduce((total, { length }) => total + length + 1, -1);
    while (size > this.context.maxSize && terms.length > 1)
      size -= terms.splice(this.context.random.below(terms.length - 1), 1)[0].length + 1;
    const writeSum = (from: number, to: number): void => {
      if (to - from === 1) {
        for (const gene of terms[from]) child.push(gene);
        return;
      }
      writeSum(from, (from + to) >> 1);
      writeSum((from + to) >> 1, to);
      child.push(plus);
    };
    writeSum(0, terms.length);
  }
}
