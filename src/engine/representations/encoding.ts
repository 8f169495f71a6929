import { InputError } from '../../errors.js';
import { Genome, primitiveOf, type Representation } from '../genome.js';
import type { BuiltIn, BuiltInContext, Crossover, Mutation, MutationName } from '../operators.js';
import { ANY_TYPE, UNLIMITED } from '../primitive-set.js';
import { Grower } from './grower.js';
import { depthOf, subtreeStart } from './postfix.js';
import { Rpn } from './rpn.js';
import { RPN_CROSSOVERS, RPN_MUTATIONS } from './rpn-operators.js';
import { type RepresentationOptions, Tree } from './tree.js';
import { TREE_CROSSOVERS, TREE_MUTATIONS } from './tree-operators.js';

/** A representation with the operators that suit it, and all that they are given but an algorithm's options. */
export interface Encoding {
  representation: Representation;
  crossovers: Record<string, BuiltIn<Crossover>>;
  mutations: Record<MutationName, BuiltIn<Mutation>>;
  context: Omit<BuiltInContext, 'options'>;
}

/** Repair may add required terminals or refuse a tree, so a new tree within the depth can take some tries. */
const ATTEMPTS = 50;

/**
 * Adds Koza's half-and-half creation and a limit on depth, so that other runs pay nothing for them.
 * `largest` is the most nodes in a program that `inner` can hold.
 */
function withDepthControl(
  inner: Representation,
  options: RepresentationOptions,
  largest: number,
): Representation {
  const { grower, creation, primitives } = options;
  const { grammar, arities } = primitives;
  const maxDepth = options.maxDepth ?? UNLIMITED;
  const grown = Genome.withCapacity(largest, primitives.hasConstants);
  const isShallow = (genome: Genome): boolean =>
    genome.length < maxDepth || depthOf(arities, inner.express(genome)) <= maxDepth;
  const repair = (genome: Genome): boolean => inner.repair(genome) && isShallow(genome);

  function create(genome: Genome): void {
    let size = largest;
    if (creation !== 'half-and-half') {
      inner.create(genome);
      if (isShallow(genome)) return;
      size = Math.max(inner.express(genome).length, grammar.leastSize(grammar.root, maxDepth));
    }
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      grown.length = 0;
      if (creation === 'half-and-half') grower.halfAndHalf(grown, size, maxDepth);
      else grower.grow(grown, grammar.root, primitives.operatorsFitting(size), size, maxDepth);
      inner.adopt(grown, genome);
      if (repair(genome)) return;
    }
    // The smallest program uses nothing twice. The scorer judges it for what it leaves out.
    grown.length = 0;
    grower.grow(grown, grammar.root, primitives.isChain ? 1 : 0, size, maxDepth);
    inner.adopt(grown, genome);
  }

  return {
    maxSize: inner.maxSize,
    create,
    repair,
    express: (genome) => inner.express(genome),
    adopt: (program, genome) => inner.adopt(program, genome),
  };
}

function checkRoom({ primitives, maxDepth }: RepresentationOptions, largest: number): void {
  const { grammar, required, maxArity } = primitives;
  const type = grammar.typeNames[grammar.root];
  const least = grammar.leastSize(grammar.root, maxDepth ?? UNLIMITED);
  if (least === Infinity)
    throw new InputError(`No program of type "${type}" is within maxDepth ${maxDepth}.`);
  if (least > largest) {
    const shallow = least > grammar.leastSize(grammar.root) ? ` within maxDepth ${maxDepth}` : '';
    throw new InputError(
      `The smallest program of type "${type}"${shallow} has ${least} nodes, past maxSize ${largest}.`,
    );
  }
  if (maxDepth != null && required.length > Math.max(1, maxArity) ** maxDepth) {
    throw new InputError(
      `A program must use all ${required.length} numbers, which maxDepth ${maxDepth} has no room for.`,
    );
  }
}

export function createEncoding(name: 'tree' | 'rpn', given: Omit<RepresentationOptions, 'grower'>): Encoding {
  const { primitives, random, creation, maxDepth, maxProgramSize } = given;
  const { grammar, arities } = primitives;
  const { typeNames } = grammar;
  const isUntyped = grammar.hasOneType && typeNames[0] === ANY_TYPE;
  const grower = new Grower(primitives, random);
  const options = { ...given, grower };
  const plain = name === 'tree' ? new Tree(options) : new Rpn(options);
  // A chain's RPN genome leaves out the terminal that it starts from.
  const unwritten = name === 'rpn' && primitives.isChain ? 1 : 0;
  const largest = Math.min(plain.maxSize + unwritten, maxProgramSize);
  checkRoom(options, largest);
  const controlsDepth = creation === 'half-and-half' || maxDepth != null;
  return {
    representation: controlsDepth ? withDepthControl(plain, options, largest) : plain,
    crossovers: name === 'tree' ? TREE_CROSSOVERS : RPN_CROSSOVERS,
    mutations: name === 'tree' ? TREE_MUTATIONS : RPN_MUTATIONS,
    context: {
      random,
      primitives,
      grower,
      representation: name,
      maxSize: plain.maxSize,
      arityOf: (gene) => arities[primitiveOf(gene)],
      subtreeStart: (genome, root) => subtreeStart(arities, genome, root),
      randomTerminal: () => primitives.randomTerminal(),
      randomOperator: () => primitives.randomOperator(),
      randomToken: () => primitives.randomToken(),
      neighbourOf: (gene) => primitives.neighbourOf(gene),
      typeOf: (gene) => typeNames[grammar.typeOf(gene)],
      growSubtree(child, operators, typeName = typeNames[grammar.root]): void {
        const type = isUntyped ? grammar.root : typeNames.indexOf(typeName);
        if (type < 0) throw new Error(`growSubtree takes one of ${typeNames.join(', ')}, not ${typeName}`);
        grower.grow(child, type, operators);
      },
    },
  };
}
