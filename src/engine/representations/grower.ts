import type { Genome } from '../genome.js';
import { type Grammar, type PrimitiveSet, UNLIMITED } from '../primitive-set.js';
import type { Random } from '../random.js';

/** The depths of Koza's first population. */
const RAMP = { from: 2, to: 6 };

/** Grows random well-typed trees within limits of size and depth. A leaf has depth 0. */
export class Grower {
  private readonly grammar: Grammar = this.primitives.grammar;
  /** By primitive: the last of its operands that can be more than a leaf. */
  private readonly lastGrowing: number[] = this.grammar.takes.map((types) =>
    types.findLastIndex((type) => this.grammar.operators[type].length > 0),
  );

  constructor(
    private readonly primitives: PrimitiveSet,
    private readonly random: Random,
  ) {}

  /**
   * Adds a tree with that many operators: more where its types need them, and fewer where `room` nodes or
   * `depth` would be passed. There must be room for the least tree of its type.
   */
  grow(
    child: Pick<Genome, 'push' | 'length'>,
    type: number,
    operators: number,
    room: number = UNLIMITED,
    depth: number = UNLIMITED,
  ): void {
    const { grammar, primitives, random } = this;
    const terminals = grammar.terminals[type];
    const size = operators > 0 ? room : grammar.leastSize(type, depth);
    const operator = size > 1 ? this.drawOperator(type, size, depth) : -1;
    if (operator < 0) {
      child.push(primitives.geneOf(terminals[random.below(terminals.length)]));
      return;
    }
    const gene = primitives.geneOf(operator);
    const takes = grammar.takes[operator];
    // The length that the child may reach with the operand in hand, leaving the least room for those after it.
    let end = child.length + room - grammar.leastSizeUnder(operator, depth);
    let unspent = Math.max(0, operators - 1);
    for (let operand = 0; operand < takes.length; operand++) {
      const taken = takes[operand];
      const grows = grammar.operators[taken].length > 0;
      const share = operand === this.lastGrowing[operator] ? unspent : grows ? random.below(unspent + 1) : 0;
      end += grammar.leastSize(taken, depth - 1);
      this.grow(child, taken, share, end - child.length, depth - 1);
      unspent -= share;
    }
    child.push(gene);
  }

  /** The same tree where there is one type and no limit. It makes random search a fifth faster. */
  growFreely(child: Genome, operators: number): void {
    const { primitives } = this;
    if (operators <= 0 || primitives.maxArity === 0) {
      child.push(primitives.randomTerminal());
      return;
    }
    const operator = primitives.randomOperator();
    let unspent = operators - 1;
    for (let operands = primitives.arityOf(operator); operands > 1; operands--) {
      const share = this.random.below(unspent + 1);
      this.growFreely(child, share);
      unspent -= share;
    }
    this.growFreely(child, unspent);
    child.push(operator);
  }

  /**
   * Koza's ramped half-and-half: a depth from the ramp, and with even odds a full tree or a grown one.
   * The ramp ends early where its trees would pass `maxSize`.
   */
  halfAndHalf(program: Genome, maxSize: number, maxDepth: number): void {
    const { grammar, random } = this;
    const full = random.chance(0.5);
    let shallowest = 0;
    while (grammar.leastSize(grammar.root, shallowest) > maxSize) shallowest++;
    for (let deepest = Math.min(Math.max(RAMP.to, shallowest), maxDepth); deepest >= shallowest; ) {
      const from = Math.max(Math.min(RAMP.from, deepest), shallowest);
      const depth = from + random.below(deepest - from + 1);
      program.length = 0;
      if (this.byDepth(program, depth, full, maxSize)) return;
      deepest = depth - 1;
    }
    program.length = 0;
    this.grow(program, grammar.root, 0, maxSize, shallowest);
  }

  /** False once the tree passes `maxSize`. As in Koza's, the root is an operator wherever it can be. */
  private byDepth(program: Genome, depth: number, full: boolean, maxSize: number): boolean {
    const { grammar, primitives, random } = this;
    const add = (type: number, depthLeft: number): boolean => {
      const operators = this.operatorsWithin(type, maxSize, depthLeft);
      const branches = (full || depthLeft === depth) && operators.length > 0;
      const choices = branches ? operators : [...operators, ...grammar.terminals[type]];
      if (choices.length === 0) return false;
      const primitive = random.pick(choices);
      if (!grammar.takes[primitive].every((taken) => add(taken, depthLeft - 1))) return false;
      program.push(primitives.geneOf(primitive));
      return program.length <= maxSize;
    };
    return add(grammar.root, depth);
  }

  /** Any operator of this type that fits, or -1. Most do, so one is tried before all are looked at. */
  private drawOperator(type: number, room: number, depth: number): number {
    const { grammar, random } = this;
    const operators = grammar.operators[type];
    if (operators.length === 0) return -1;
    const drawn = operators[random.below(operators.length)];
    if (grammar.leastSizeUnder(drawn, depth) <= room) return drawn;
    return random.pick(this.operatorsWithin(type, room, depth)) ?? -1;
  }

  private operatorsWithin(type: number, room: number, depth: number): number[] {
    const { grammar } = this;
    return grammar.operators[type].filter((operator) => grammar.leastSizeUnder(operator, depth) <= room);
  }
}
