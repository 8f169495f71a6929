import { InputError } from '../../errors.js';
import type { Gene } from '../genome.js';
import type { Child, Crossover, Mutation, OperatorContext } from '../operators.js';
import type { Representation } from '../representation.js';
import { DepthControlled } from './depth-controlled.js';
import { Grammar } from './grammar.js';
import { Grower } from './grower.js';
import type { RepresentationOptions } from './postfix.js';
import { Rpn } from './rpn.js';
import { RPN_CROSSOVERS, RPN_MUTATIONS } from './rpn-operators.js';
import type { BuiltIn, MutationName } from './shared-operators.js';
import { Tree } from './tree.js';
import { TREE_CROSSOVERS, TREE_MUTATIONS } from './tree-operators.js';
import { type TypedOptions, TypedRpn, TypedTree } from './typed.js';
import { TYPED_CROSSOVERS, TYPED_MUTATIONS, TYPED_RPN_MUTATIONS } from './typed-operators.js';

type RepresentationName = 'tree' | 'rpn';

/** A representation with the operators that suit it. */
export interface Encoding {
  representation: Representation;
  crossovers: Record<string, BuiltIn<Crossover>>;
  mutations: Record<MutationName, BuiltIn<Mutation>>;
  typeOf(gene: Gene): string;
  growSubtree(child: Child, operators: number, type?: string): void;
}

function untypedEncoding(name: RepresentationName, options: TypedOptions): Encoding {
  const representation = name === 'tree' ? new Tree(options) : new Rpn(options);
  const { postfix } = representation;
  return {
    representation,
    crossovers: name === 'tree' ? TREE_CROSSOVERS : RPN_CROSSOVERS,
    mutations: name === 'tree' ? TREE_MUTATIONS : RPN_MUTATIONS,
    typeOf: () => options.grammar.typeNames[0],
    growSubtree: (child, operators) => postfix.grow(child, operators),
  };
}

function typedEncoding(name: RepresentationName, options: TypedOptions): Encoding {
  const { grammar, grower } = options;
  const bound = <Name extends string, Operator>(
    table: Record<Name, (context: OperatorContext<unknown>, options: TypedOptions) => Operator>,
  ): Record<Name, BuiltIn<Operator>> => {
    const names = Object.keys(table) as Name[];
    const entries = names.map((key): [Name, BuiltIn<Operator>] => [
      key,
      (context) => table[key](context, options),
    ]);
    return Object.fromEntries(entries) as Record<Name, BuiltIn<Operator>>;
  };
  return {
    representation: name === 'tree' ? new TypedTree(options) : new TypedRpn(options),
    crossovers: name === 'tree' ? bound(TYPED_CROSSOVERS) : RPN_CROSSOVERS,
    mutations: bound(name === 'tree' ? TYPED_MUTATIONS : TYPED_RPN_MUTATIONS),
    typeOf: (gene) => grammar.typeNames[grammar.typeOf(gene)],
    growSubtree(child, operators, typeName = grammar.typeNames[grammar.root]): void {
      const type = grammar.typeNames.indexOf(typeName);
      if (type < 0)
        throw new Error(`growSubtree takes one of ${grammar.typeNames.join(', ')}, not ${typeName}`);
      grower.bySize(child, type, Math.max(grammar.leastSize(type), 2 * operators + 1));
    },
  };
}

function checkRoom({ grammar, primitives, maxDepth }: TypedOptions, largest: number): void {
  const type = grammar.typeNames[grammar.root];
  const least = grammar.leastSize(grammar.root, maxDepth ?? Infinity);
  if (least === Infinity)
    throw new InputError(`No program of type "${type}" is within maxDepth ${maxDepth}.`);
  if (least > largest) {
    const shallow = least > grammar.leastSize(grammar.root) ? ` within maxDepth ${maxDepth}` : '';
    throw new InputError(
      `The smallest program of type "${type}"${shallow} has ${least} nodes, past maxSize ${largest}.`,
    );
  }
  const { required, maxArity } = primitives;
  if (maxDepth != null && required.length > Math.max(1, maxArity) ** maxDepth) {
    throw new InputError(
      `A program must use all ${required.length} numbers, which maxDepth ${maxDepth} has no room for.`,
    );
  }
}

/** Types and depth have classes of their own, so that a run with neither pays nothing for them. */
export function createEncoding(name: RepresentationName, given: RepresentationOptions): Encoding {
  const { primitives, random, returns, creation, maxDepth, maxProgramSize } = given;
  const grammar = new Grammar(primitives.all, returns);
  const options = { ...given, grammar, grower: new Grower(grammar, primitives, random) };
  const encoding = (returns === undefined ? untypedEncoding : typedEncoding)(name, options);
  // A chain's RPN genome leaves out the terminal that it starts from.
  const unwritten = name === 'rpn' && primitives.isChain ? 1 : 0;
  const largest = Math.min(encoding.representation.maxSize + unwritten, maxProgramSize);
  checkRoom(options, largest);
  if (creation !== 'half-and-half' && maxDepth == null) return encoding;
  return { ...encoding, representation: new DepthControlled(encoding.representation, options, largest) };
}
