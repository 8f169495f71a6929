import { Evaluator, type EvaluatorOptions } from '../engine/evaluator.js';
import type { BuiltInContext, Crossover, Mutation, Selection } from '../engine/operators.js';
import { PrimitiveSet } from '../engine/primitive-set.js';
import type { Random } from '../engine/random.js';
import { subtreeStart } from '../engine/representations/postfix.js';
import { Rpn } from '../engine/representations/rpn.js';
import { RPN_CROSSOVERS, RPN_MUTATIONS } from '../engine/representations/rpn-operators.js';
import { mixedMutation } from '../engine/representations/shared-operators.js';
import { Tree } from '../engine/representations/tree.js';
import { TREE_CROSSOVERS, TREE_MUTATIONS } from '../engine/representations/tree-operators.js';
import type { SearchKit } from '../engine/searches/search.js';
import { SELECTIONS } from '../engine/selections/selections.js';
import type { Task } from '../engine/task.js';
import { InputError } from '../errors.js';
import { formatCount } from '../format.js';
import type { LoadedModules, ModuleReference } from '../problems/problem.js';
import type { AlgorithmSettings } from './algorithm.js';
import { OperatorGuard, type OwnOperator } from './own-operators.js';

/** Population times genome size. Two generations of these take 160 MB. */
const MAX_GENES = 10_000_000;

const REPRESENTATIONS = { tree: Tree, rpn: Rpn };
const MUTATIONS = { tree: TREE_MUTATIONS, rpn: RPN_MUTATIONS };
const CROSSOVERS = { ...TREE_CROSSOVERS, ...RPN_CROSSOVERS };

function operatorContext(
  settings: AlgorithmSettings,
  random: Random,
  primitives: PrimitiveSet,
  { postfix, maxSize }: Tree | Rpn,
): BuiltInContext<AlgorithmSettings> {
  const { arities } = primitives;
  return {
    random,
    options: settings,
    representation: settings.representation,
    maxSize,
    arityOf: (gene) => primitives.arityOf(gene),
    subtreeStart: (genome, root) => subtreeStart(arities, genome, root),
    randomTerminal: () => primitives.randomTerminal(),
    randomOperator: () => primitives.randomOperator(),
    randomToken: () => primitives.randomToken(),
    neighbourOf: (gene) => primitives.neighbourOf(gene),
    growSubtree: (child, operators) => postfix.grow(child, operators),
  };
}

function operatorsOf(
  context: BuiltInContext<AlgorithmSettings>,
  guard: OperatorGuard,
  modules: LoadedModules,
): { selection: Selection; crossover: Crossover; mutation: Mutation } {
  const { selection, crossover, mutation, mutationWeights, representation } = context.options;
  const own = ({ module, digest, options = {} }: ModuleReference): OwnOperator => ({
    name: module,
    factory: modules.get(digest),
    // A copy, so that an operator cannot leave anything behind for the next run.
    options: structuredClone(options),
  });
  const builtInMutation = (name: Extract<typeof mutation, string>): Mutation =>
    name === 'mixed'
      ? mixedMutation(MUTATIONS[representation], mutationWeights, context)
      : MUTATIONS[representation][name](context);
  return {
    selection:
      typeof selection === 'string' ? SELECTIONS[selection](context) : guard.selection(own(selection)),
    crossover:
      typeof crossover === 'string' ? CROSSOVERS[crossover](context) : guard.crossover(own(crossover)),
    mutation: typeof mutation === 'string' ? builtInMutation(mutation) : guard.mutation(own(mutation)),
  };
}

/** Turns an algorithm's options into the parts that its search works with. */
export function assemble<Best>(
  task: Task<Best>,
  settings: AlgorithmSettings,
  run: { random: Random; modules: LoadedModules } & Pick<
    EvaluatorOptions,
    'maxEvaluations' | 'onImprovement'
  >,
): SearchKit & { evaluator: Evaluator<Best> } {
  const { random, modules, maxEvaluations, onImprovement } = run;
  const { lenientDecoding, subexpressions, backpropagation, shortening, population } = settings;
  const primitives = new PrimitiveSet(task.primitives, random);
  const usualCreation = task.prefersSmall ? 'ramped' : 'full';
  const representation = new REPRESENTATIONS[settings.representation]({
    primitives,
    random,
    maxProgramSize: task.maxProgramSize,
    maxSize: settings.maxSize,
    creation: settings.creation === 'auto' ? usualCreation : settings.creation,
    lenient: lenientDecoding,
  });
  if (population * representation.maxSize > MAX_GENES) {
    throw new InputError(
      `population ${formatCount(population)} × maxSize ${representation.maxSize} passes the limit of ${formatCount(MAX_GENES)} genes.`,
    );
  }
  const scorer = task.createScorer({ lenientDecoding, subexpressions, backpropagation, shortening }, random);
  const { compareErrors } = task;
  const context = operatorContext(settings, random, primitives, representation);
  return {
    settings,
    random,
    representation,
    evaluator: new Evaluator(representation, scorer, {
      maxEvaluations,
      shortening,
      onImprovement,
      compareErrors,
    }),
    ...operatorsOf(context, new OperatorGuard(context, primitives, representation), modules),
  };
}
