import { greatest, max, mean } from 'd3-array';
import type { Genome } from '../../engine/genome.js';
import { readProgram } from '../../engine/representations/postfix.js';
import { InputError, withPlace } from '../../errors.js';
import { Enumerator } from '../../exact/enumerator.js';
import { type Leaf, type Operator, OutOfRoom, type Target } from '../../exact/language.js';
import { type Proven, prove } from '../../exact/prove.js';
import { checkReach, type ExactSetting, maxOperationsOf } from '../../exact/reach.js';
import { CountingTable, type Space } from '../../exact/space.js';
import { HashTable } from '../../exact/table.js';
import { type GroundTruth, withoutProof, withProof } from '../problem.js';
import { totalOf } from './answers.js';
import { CaseScorer } from './case-scorer.js';
import {
  type Case,
  type CustomInstance,
  casesOf,
  type Definition,
  type Entry,
  type Vocabulary,
  vocabularyOf,
} from './definition.js';
import type { CustomBest } from './scorer.js';
import { optimumOf } from './validate.js';
import { ValueCodes } from './value-codes.js';
import { caseError, partCountOf } from './values.js';

type Cases = readonly Case<unknown>[];

/** A call of a primitive, by the `typeof` of the dearest value in the first case. */
const CELL_COSTS: Record<string, number> = { number: 20, boolean: 20, string: 80 };
const OBJECT_CELL_COST = 300;
/** Large values cost more, by the parts of the largest in a case. */
const PART_COST = 30;
const NO_CASES = 'it has a score in place of cases';
const TOO_LARGE = 'its cases are too many or too large';
const IMPURE = 'its primitives do not always give the same value for the same operands';

/** False where the primitive throws: such a program ranks last in a run, and so does all that is built on it. */
function succeeds(compute: () => void): boolean {
  try {
    compute();
    return true;
  } catch (error) {
    if (error instanceof OutOfRoom) throw error;
    return false;
  }
}

function operatorOf({ name, takes, returns, run }: Entry, codes: ValueCodes): Operator<Float64Array> {
  const operandCodes = new Array<number>(takes.length);
  const apply: Operator<Float64Array>['apply'] = (cells, result, operands, from, to) =>
    succeeds(() => {
      for (let cell = from; cell < to; cell++) {
        for (let index = 0; index < takes.length; index++)
          operandCodes[index] = cells[operands[index] + cell];
        cells[result + cell] = codes.codeOfCall(run, operandCodes);
      }
    });
  return { name, takes, gives: returns, apply };
}

function leavesOf({ entries }: Vocabulary, cases: Cases, codes: ValueCodes): Leaf<Float64Array>[] {
  return entries.flatMap(({ kind, arity, name, returns, run }) => {
    if (arity > 0 || kind === 'constant') return [];
    const outputs = new Float64Array(cases.length);
    const isDefined = cases.every(({ inputs }, cell) =>
      succeeds(() => {
        outputs[cell] = codes.codeOfCall(kind === 'variable' ? () => run(...inputs) : run, []);
      }),
    );
    return isDefined ? [{ name, gives: returns, outputs }] : [];
  });
}

/** A leaf that returns a new object or function each time may still be pure. */
function isUnsteadyLeaf({ kind, arity, run }: Entry): boolean {
  const values: unknown[] = [];
  if (kind === 'primitive' && arity === 0) succeeds(() => values.push(run(), run()));
  return Object(values[0]) !== values[0] && !Object.is(values[0], values[1]);
}

function cellCostOf(cases: Cases): number {
  const [{ inputs, output }] = cases;
  const parts = mean(cases, (each) => max([...each.inputs, each.output], partCountOf)) as number;
  const costs = [...inputs, output].map((value) => CELL_COSTS[typeof value] ?? OBJECT_CELL_COST);
  return Math.max(PART_COST * parts, ...costs);
}

/** It adds in the order that runs do, so that equal programs get the very same error. */
function targetOf(cases: Cases, codes: ValueCodes): Target<Float64Array> {
  const expected = cases.map(({ output }) => output);
  return {
    error(cells, at, count) {
      let error = 0;
      for (let index = 0; index < count; index++)
        error += caseError(codes.valueOf(cells[at + index]), expected[index]);
      return error;
    },
  };
}

function cannotProve(module: string, reason: string): InputError {
  return new InputError(`problem.exact: the exact solver cannot take ${module}, since ${reason}.`);
}

/** Refuses a request that the module, or its instance with the most cases, cannot meet. */
export function checkExact(
  definition: Definition,
  instances: readonly { name: string }[],
  module: string,
  exact: ExactSetting,
): void {
  if (!exact) return;
  if (definition.score || definition.scoreAll) throw cannotProve(module, NO_CASES);
  if (exact === true) return;
  const instance = greatest(instances, (each) => casesOf(definition, each)?.length) ?? instances[0];
  const space = moduleSpace({ definition, instance, module }, exact);
  if (typeof space === 'string') throw cannotProve(module, space);
  const enumerator = new Enumerator(new HashTable(space.table.language));
  withPlace('problem.exact.maxOperations', () => checkReach(enumerator, exact.maxOperations));
}

/** The programs without evolved constants, or why there is nothing to enumerate. */
export function moduleSpace(
  problem: CustomInstance,
  exact: ExactSetting,
): Space<CustomBest, Float64Array> | string {
  const cases = casesOf(problem.definition, problem.instance);
  if (!cases) return NO_CASES;
  const vocabulary = vocabularyOf(problem.definition);
  const { entries, returns, maxSize } = vocabulary;
  if (entries.some(isUnsteadyLeaf)) return IMPURE;
  const codes = new ValueCodes();
  let leaves: Leaf<Float64Array>[];
  try {
    leaves = leavesOf(vocabulary, cases, codes);
  } catch {
    return TOO_LARGE;
  }
  if (leaves.length === 0) return 'it has no leaves but evolved constants and ones that throw';
  const operators = entries.filter(({ arity }) => arity > 0).map((entry) => operatorOf(entry, codes));
  const scorer = new CaseScorer(problem, cases);
  const hasConstants = entries.some(({ constant }) => constant);
  return {
    table: new CountingTable({ leaves, operators, returns, maxSize, cellCost: cellCostOf(cases) }),
    target: targetOf(cases, codes),
    enough: optimumOf(problem)?.error ?? 0,
    maxOperations: maxOperationsOf(exact),
    among: hasConstants ? 'programs without evolved constants' : undefined,
    describe: (tokens, error) => scorer.describe(programOf(tokens, vocabulary), 0, error),
  };
}

function programOf(tokens: string[], { entries, returns }: Vocabulary): Genome {
  return readProgram(tokens.join(' '), { primitives: entries, returns });
}

export function proveInstance(problem: CustomInstance, exact: ExactSetting): GroundTruth<CustomBest> {
  const { definition, instance, module } = problem;
  const cases = casesOf(definition, instance);
  const known = optimumOf(problem);
  const threshold = known?.error ?? 0;
  const unproven: GroundTruth<CustomBest> = {
    ...withoutProof(known?.error ?? (cases ? 0 : null), known?.operations),
    ...(threshold > 0 && { threshold }),
  };
  if (!cases || exact === false) return unproven;
  const maxOperations = maxOperationsOf(exact);
  const giveUp = (reason: string): GroundTruth<CustomBest> => {
    if (maxOperations !== undefined) throw cannotProve(module, reason);
    return { ...unproven, noProof: reason };
  };

  const space = moduleSpace(problem, exact);
  if (typeof space === 'string') return giveUp(space);
  const enumerator = new Enumerator(new HashTable(space.table.language));
  const proof = prove(enumerator, { targets: [space.target], maxOperations, enough: threshold });
  if (proof.upTo < 0) return giveUp(TOO_LARGE);

  const scorer = new CaseScorer(problem, cases);
  const scoresAlike = ({ tokens, error }: Proven): boolean =>
    totalOf(scorer.errorsOf(programOf(tokens, vocabularyOf(definition)))) === error;
  if (!proof.front.every(scoresAlike)) return giveUp(IMPURE);
  const truth = withProof(unproven, proof, ({ tokens, error }) => space.describe(tokens, error), space.among);
  const least = truth.optimum?.error ?? 0;
  // Past the threshold, the solver has tried every program, and the goal is its optimum.
  if (least > threshold) delete truth.threshold;
  // Within it, the solver has stopped at the shortest program, which a longer one may beat.
  else if (least > 0) truth.optimum = null;
  return truth;
}
