import { max } from 'd3-array';
import { Genome } from '../../engine/genome.js';
import { PrimitiveSet } from '../../engine/primitive-set.js';
import { Random } from '../../engine/random.js';
import { createEncoding } from '../../engine/representations/encoding.js';
import { ON_A_SAMPLE } from '../../engine/settings.js';
import { InputError } from '../../errors.js';
import type { SuitedSelection, TuningOf } from '../problem.js';
import { totalOf } from './answers.js';
import type { ScoreChannel } from './calls.js';
import { CaseScorer } from './case-scorer.js';
import {
  type CustomInstance,
  casesOf,
  type Definition,
  type Errors,
  instancesOf,
  type Vocabulary,
} from './definition.js';
import { FunctionScorer } from './scorer.js';

/** How many programs choose the selection, are scored twice, and may be turned down in finding them. */
const FIRST_PROGRAMS = 10;
const SCORED_TWICE = 3;
const MOST_TURNED_DOWN = 200;
/** Past this, a large population's errors by case would not fit in memory. */
const MOST_CASES_FOR_LEXICASE = 10_000;

function* randomPrograms({ entries, returns, maxSize }: Vocabulary): Generator<Genome> {
  const random = new Random('first programs');
  const primitives = new PrimitiveSet(entries, random, returns);
  const { representation } = createEncoding('tree', {
    primitives,
    random,
    maxProgramSize: maxSize,
    maxSize,
    creation: 'ramped',
    lenient: false,
  });
  for (let count = 0; count < FIRST_PROGRAMS + MOST_TURNED_DOWN; count++) {
    const program = Genome.withCapacity(maxSize, primitives.hasConstants);
    representation.create(program);
    yield program;
  }
}

/** The errors of a few random programs. A module that disagrees with itself on them is refused. */
function firstErrors(problem: CustomInstance, count: number): Errors[] {
  const cases = casesOf(problem.definition, problem.instance);
  const scorer = cases ? new CaseScorer(problem, cases) : new FunctionScorer(problem);
  const first = new Map<Genome, Errors>();
  const programs = randomPrograms(scorer.writer.vocabulary);
  let wanted = Math.min(count, SCORED_TWICE);
  while (first.size < wanted) {
    const batch: Genome[] = Array.from({ length: wanted - first.size }, () => programs.next().value).filter(
      Boolean,
    );
    if (batch.length === 0) break;
    scorer.prepare?.(batch);
    for (const program of batch) {
      const errors = scorer.errorsOf(program);
      if (Number.isFinite(totalOf(errors))) first.set(program, errors);
    }
    // One number settles the choice of selection.
    const areLists = first.size > 0 && [...first.values()].every((errors) => typeof errors === 'object');
    wanted = areLists ? count : Math.min(count, SCORED_TWICE);
  }
  const twice = [...first].slice(0, SCORED_TWICE);
  scorer.prepare?.(twice.map(([program]) => program));
  for (const [program, errors] of twice) scorer.checkScore(program, totalOf(errors));
  return [...first.values()];
}

function lengthOf(errors: Errors | undefined): number {
  return typeof errors === 'object' ? errors.length : 0;
}

/** The count of errors that a random program gets, or 0 for one number. */
export function casesShownBy(problem: CustomInstance): number {
  return casesOf(problem.definition, problem.instance)?.length ?? lengthOf(firstErrors(problem, 1)[0]);
}

function suitedSelection(definition: Definition, module: string, channel?: ScoreChannel): SuitedSelection {
  const problem = { definition, module, channel };
  const [first, ...others] = instancesOf(definition).map((instance) => ({ ...problem, instance }));
  const errors = firstErrors(first, FIRST_PROGRAMS);
  const count = lengthOf(errors[0]);
  if (count < 2 || errors.some((each) => lengthOf(each) !== count)) return { selection: 'tournament' };
  const counts = others.map(casesShownBy);
  const cases = max([count, ...counts]) ?? count;
  if (counts.includes(0) || cases > MOST_CASES_FOR_LEXICASE) return { selection: 'tournament' };
  // Errors in real numbers are hardly ever equal, so plain lexicase would pick by one case alone.
  const areWhole = errors.every((each) => Array.from(each as ArrayLike<number>).every(Number.isInteger));
  return { selection: areWhole ? 'lexicase' : 'epsilon-lexicase', cases };
}

/** Its calls of a module's `score` belong to no run. No search sees them, so they are no evaluations. */
export function probe(definition: Definition, module: string, channel?: ScoreChannel): SuitedSelection {
  try {
    return suitedSelection(definition, module, channel);
  } catch (error) {
    // Any other fault belongs to a run, and is reported with its id. But a costly call may fail only this
    // once, and that must not choose the selection.
    if (error instanceof InputError || channel) throw error;
    return { selection: 'tournament' };
  }
}

/** One number says little, so a tournament does best to keep many programs and mutate them. */
const BY_ONE_NUMBER = { elites: 25, tournament: 5, crossoverRate: 0.5, mutationRate: 0.8 };
const BY_CASE = { tree: { elites: 10 }, rpn: { elites: 10, crossoverRate: 0.9, mutationRate: 0.6 } };

/** The `best` preset for users' problems, tuned on those of bench/modules/problems.ts. */
export function customTuning({ selection, cases }: SuitedSelection): TuningOf {
  return (representation) => ({
    selection,
    cases,
    population: 100,
    // Under lexicase too, where it solves about a quarter more runs.
    preferShorter: true,
    restartAfter: 40,
    crossover: representation === 'tree' ? 'subtree' : 'splice',
    ...(selection === 'tournament' ? BY_ONE_NUMBER : BY_CASE[representation]),
    ...(selection === 'lexicase' && { sampled: { ...ON_A_SAMPLE, population: 500, elites: 1 } }),
  });
}
