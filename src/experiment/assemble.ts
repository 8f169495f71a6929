import { Breeder, type BreederParts } from '../engine/breeder.js';
import { CaseSample, MaskingEvaluator, SamplingEvaluator, sampleSize } from '../engine/downsampling.js';
import { type Budget, Evaluator, type EvaluatorOptions, type Improvement } from '../engine/evaluator.js';
import { Genome, type Representation } from '../engine/genome.js';
import type { Lineage } from '../engine/lineage.js';
import { PrimitiveSet } from '../engine/primitive-set.js';
import type { Random } from '../engine/random.js';
import { createEncoding } from '../engine/representations/encoding.js';
import { readProgram } from '../engine/representations/postfix.js';
import type { Revisits } from '../engine/revisits.js';
import type { Generations } from '../engine/searches/search.js';
import { SEARCHES } from '../engine/settings.js';
import { rowLengthOf } from '../engine/standings.js';
import type { Scorer, Task } from '../engine/task.js';
import { InputError, withPlace } from '../errors.js';
import { formatCount } from '../format.js';
import type { Attachments } from '../problems/problem.js';
import { MAX_CASE_ERRORS, programsHeld, type RunSettings, reads, selectionOf } from './algorithm.js';
import { valueText } from './config/validate.js';
import { operatorsOf } from './operators.js';

/** Programs times genome size. Two generations of these take 160 MB. */
const MAX_GENES = 10_000_000;

interface RunParts {
  random: Random;
  modules: Attachments;
  budget: Budget;
  onImprovement(improvement: Improvement): boolean;
  lineage?: Lineage;
  revisits?: Revisits;
}

export interface Assembly<Best> extends BreederParts {
  evaluator: Evaluator<Best>;
  generations: Generations;
}

/** A `start` program as a genome. One that the search could not have made is refused. */
function genomeOf(rpn: string, task: Task, representation: Representation): Genome {
  const program = readProgram(rpn, task);
  const genome = Genome.withCapacity(representation.maxSize);
  representation.adopt(program, genome);
  if (genome.overflows || program.length > task.maxProgramSize) {
    const limit = Math.min(representation.maxSize, task.maxProgramSize);
    throw new InputError(`it has ${program.length} tokens, and the limit is ${limit}.`);
  }
  if (!representation.repair(genome)) throw new InputError('it is deeper than maxDepth.');
  return genome;
}

/** The programs of the first population. Those that have to be created early are added to `start`. */
function* firstPrograms(
  representation: Representation,
  start: Genome[],
  population: number,
): Generator<Genome> {
  for (let member = 0; member < population; member++) {
    if (member === start.length) {
      start.push(Genome.withCapacity(representation.maxSize));
      representation.create(start[member]);
    }
    const program = representation.express(start[member]);
    if (program.length > 0) yield program;
  }
}

/** How many of the `total` cases a generation is scored on, and whether selection is told the error on each. */
function caseUse(
  task: Task,
  settings: RunSettings,
  first: Iterable<Genome>,
): { total: number; cases: number; byCase: boolean } {
  const { selection, search } = settings;
  const selectsByCase = selectionOf(settings)?.byCase ?? false;
  const share = reads(settings, 'downsample') ? settings.downsample : 1;
  const required = selectsByCase || share < 1;
  const ownReader =
    typeof search !== 'string' || (typeof selection !== 'string' && reads(settings, 'selection'));
  const total = required || ownReader ? (task.cases ?? task.findCases?.(first, required)) : 0;
  if (!total && required) {
    throw new InputError(
      `${selectsByCase ? `selection ${selection}` : 'downsample'} needs an error for each case, and this problem has no cases. ` +
        'Boolean functions and regression have them, and so has a module that gives `cases` or whose score returns an array.',
    );
  }
  if (!total) return { total: 0, cases: 0, byCase: false };
  const cases = sampleSize(total, share);
  const affordable = cases * programsHeld(settings) <= MAX_CASE_ERRORS;
  return { total, cases, byCase: selectsByCase || (ownReader && affordable) };
}

function checkMemory(settings: RunSettings, maxSize: number, errorsEach: number): void {
  const programs = programsHeld(settings);
  const held = `${programs === settings.population ? 'population' : 'programs'} ${formatCount(programs)}`;
  if (programs * maxSize > MAX_GENES) {
    throw new InputError(`${held} × maxSize ${maxSize} passes the limit of ${formatCount(MAX_GENES)} genes.`);
  }
  if (programs * errorsEach > MAX_CASE_ERRORS) {
    throw new InputError(
      `${held} × ${formatCount(errorsEach)} errors by case passes the limit of ${formatCount(MAX_CASE_ERRORS)}. Lower population, or set downsample.`,
    );
  }
}

function evaluatorOf<Best>(
  scorer: Scorer<Best>,
  options: EvaluatorOptions,
  sample?: CaseSample,
): Evaluator<Best> {
  if (!sample) return new Evaluator(scorer, options);
  if (!scorer.sampleCases) return new MaskingEvaluator(scorer, options, sample);
  // A budget of one evaluation has no room for a sample.
  return options.budget.left > 1
    ? new SamplingEvaluator(scorer, options, sample)
    : new Evaluator(scorer, options);
}

/** Turns an algorithm's options into a search that is ready to make its first generation. */
export function assemble<Best>(task: Task<Best>, settings: RunSettings, run: RunParts): Assembly<Best> {
  const { random, budget, lineage } = run;
  const { lenientDecoding, subexpressions, backpropagation, shortening, preferShorter } = settings;
  const primitives = new PrimitiveSet(task.primitives, random, task.returns);
  const usualCreation = task.prefersSmall ? 'ramped' : 'full';
  const encoding = createEncoding(settings.representation, {
    primitives,
    random,
    maxProgramSize: task.maxProgramSize,
    initialSize: task.initialSize,
    maxSize: settings.maxSize,
    maxDepth: settings.maxDepth,
    creation: settings.creation === 'auto' ? usualCreation : settings.creation,
    lenient: lenientDecoding,
  });
  const { representation } = encoding;
  const { maxSize } = representation;
  const { search, ...operators } = operatorsOf(task, settings, encoding, {
    ...run,
    maxCapacity: Math.floor(MAX_GENES / maxSize),
    front: () => evaluator.archive?.members ?? [],
  });
  const start = settings.start.map((rpn, index) =>
    withPlace(`start[${index}], ${valueText(rpn)}`, () => genomeOf(rpn, task, representation)),
  );

  const first = firstPrograms(representation, start, settings.population);
  const { total, cases, byCase } = caseUse(task, settings, first);
  const sample = cases < total ? new CaseSample(total, cases, random) : undefined;
  const scorer = task.createScorer(
    {
      lenientDecoding,
      subexpressions,
      backpropagation,
      shortening,
      reading: settings.reading,
      maxSize: settings.maxSize === 'auto' ? undefined : settings.maxSize,
      byCase: byCase || sample !== undefined,
      countsRevisits: run.revisits !== undefined,
      spend: (evaluations) => budget.spend(evaluations),
    },
    random,
  );
  checkMemory(settings, maxSize, byCase ? rowLengthOf(scorer.caseErrors, cases) : 0);
  const builtIn = typeof settings.search === 'string' ? SEARCHES[settings.search] : undefined;
  const evaluator: Evaluator<Best> = evaluatorOf(
    scorer,
    {
      budget,
      arities: primitives.arities,
      shortening,
      byCase,
      revisits: run.revisits,
      keepsFront: Boolean(task.keepsFront || builtIn?.keepsFront),
      onImprovement(improvement, program) {
        lineage?.noteBest(program, evaluator.score);
        return run.onImprovement(improvement);
      },
    },
    sample,
  );

  const parts: BreederParts = {
    settings,
    random,
    representation,
    evaluator,
    ...operators,
    layout: { maxSize, hasConstants: primitives.hasConstants, preferShorter, cases },
    start,
    resamples: sample !== undefined,
    lineage,
  };
  return { ...parts, evaluator, generations: search(new Breeder(parts)) };
}
