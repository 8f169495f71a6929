import { Genome, primitiveOf, type ReadonlyGenome, type Representation } from '../genome.js';
import { type RepresentationOptions, Tree } from './tree.js';

/** Room for dead code, as a multiple of the largest program. */
const SLACK = 1.5;

/**
 * A genome is any string of tokens, run as in the Push language on a stack for each type, and so with one type
 * as in Forth. A token that cannot apply does nothing, and the program is whatever computed the top of its own
 * type's stack. A chain starts with its terminal on the stack.
 */
export class Rpn implements Representation {
  readonly maxSize: number;
  private readonly trees: Tree;
  private readonly program: Genome;
  /** All stacks are kept as one, whose items lie in `program` one after another. Each has its start and type. */
  private readonly starts: Int32Array;
  private readonly types: Int32Array;

  constructor(private readonly options: RepresentationOptions) {
    const { primitives, maxSize, maxProgramSize } = options;
    const usualSize = primitives.isChain
      ? Math.max(1, maxProgramSize - 1)
      : Math.ceil(maxProgramSize * SLACK);
    this.maxSize = maxSize === 'auto' ? usualSize : maxSize;
    this.trees = new Tree(options);
    // The second half is room to move an item through.
    this.program = Genome.withCapacity(2 * (this.maxSize + 1), primitives.hasConstants);
    this.starts = new Int32Array(this.maxSize + 2);
    this.types = new Int32Array(this.maxSize + 1);
  }

  create(genome: Genome): void {
    const { primitives, random, creation, initialSize = Infinity } = this.options;
    // Random tokens seldom find operands of several types.
    if ((creation === 'full' && !primitives.isChain) || !primitives.grammar.hasOneType) {
      this.trees.create(genome);
      return;
    }
    const largest = Math.min(this.maxSize, initialSize);
    const length = creation === 'full' ? largest : 1 + random.below(largest);
    genome.length = 0;
    while (genome.length < length) genome.push(primitives.randomToken());
    this.repair(genome);
  }

  repair(genome: Genome): boolean {
    const { limits, counts, completes } = this.trees;
    // Where no unused number is left, the spent one stays and does nothing.
    if (this.options.lenient) limits?.enforce(genome);
    if (completes) {
      const program = this.express(genome);
      counts.enforce(program);
      if (program.length > 0 && counts.isIncomplete()) {
        genome.copy(program);
        counts.complete(genome);
      }
    }
    return (this.options.primitives.grammar.hasOneType ? genome : this.express(genome)).length > 0;
  }

  express({ genes, length }: Genome): Genome {
    const { program, starts, types } = this;
    const { primitives, maxProgramSize } = this.options;
    const { arities, grammar } = primitives;
    const { hasOneType } = grammar;
    const usesLeft = this.trees.counts.freshUses();
    const applied = program.genes;
    let written = 0;
    let height = 0;
    if (primitives.isChain) {
      applied[written++] = primitives.terminals[0];
      usesLeft[primitives.terminals[0]] = 0;
      starts[height++] = 0;
    }
    for (let index = 0; index < length; index++) {
      const primitive = primitiveOf(genes[index]);
      const below = height - arities[primitive];
      if (below < 0 || usesLeft[primitive] === 0) continue;
      starts[height] = written;
      if (!hasOneType && !this.raiseOperands(grammar.takes[primitive], below)) continue;
      if (written - starts[below] >= maxProgramSize) continue;
      usesLeft[primitive]--;
      applied[written++] = genes[index];
      if (!hasOneType) types[below] = grammar.returns[primitive];
      height = below + 1;
    }
    starts[height] = written;
    const top = this.topmost(grammar.root, height - 1);
    const start = top < 0 ? 0 : starts[top];
    program.length = top < 0 ? 0 : starts[top + 1] - start;
    if (start > 0)
      for (let index = 0; index < program.length; index++) applied[index] = applied[start + index];
    return program;
  }

  adopt(program: ReadonlyGenome, genome: Genome): void {
    genome.length = 0;
    genome.append(program, this.options.primitives.isChain ? 1 : 0, program.length);
  }

  /** The highest item of this type at or below `from`, or -1. */
  private topmost(type: number, from: number): number {
    let item = from;
    while (item >= 0 && this.types[item] !== type) item--;
    return item;
  }

  /** Moves an item of each of these types to the places from `first` up, or gives false. No type's order changes. */
  private raiseOperands(takes: number[], first: number): boolean {
    const { starts, types } = this;
    const { genes } = this.program;
    for (let operand = takes.length - 1; operand >= 0; operand--) {
      const place = first + operand;
      const found = this.topmost(takes[operand], place);
      if (found < 0) return false;
      if (found === place) continue;
      const size = starts[found + 1] - starts[found];
      const aside = genes.length - size;
      genes.copyWithin(aside, starts[found], starts[found + 1]);
      genes.copyWithin(starts[found], starts[found + 1], starts[place + 1]);
      genes.copyWithin(starts[place + 1] - size, aside);
      for (let item = found; item < place; item++) {
        starts[item + 1] = starts[item + 2] - size;
        types[item] = types[item + 1];
      }
      types[place] = takes[operand];
    }
    return true;
  }
}
