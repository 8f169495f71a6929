import * as z from 'zod';
import { OPTIONS } from '../../engine/settings.js';
import { type ModulePaths, modulePathsOf } from '../../experiment/algorithm.js';
import { algorithmSchema, configSchema } from '../../experiment/config/schema.js';
import { checkSize, parseWith } from '../../experiment/config/validate.js';
import { ENGINE_VERSION, type Run } from '../../experiment/records.js';
import { commandLine } from '../../format.js';
import { problemKindOf } from '../../problems/kinds.js';
import { type Batch, type BatchResult, runIdIn } from '../runners/batch.js';
import { faultInRun, goalSchema } from '../store/journal.js';

// What comes out of Redis is checked on both sides before it is run or stored.

const position = z.int().min(0);

/** An option that a preset would fill in must be written out, so that a worker's presets never count. */
const writtenOut = Object.fromEntries(['name', ...Object.keys(OPTIONS)].map((key) => [key, true]));
const writtenOutSchema = algorithmSchema.omit({ sweep: true }).required(writtenOut as object);

const batchSchema = z
  .strictObject({
    seed: configSchema.shape.seed.unwrap(),
    budget: configSchema.shape.budget.unwrap(),
    stop: configSchema.shape.stop.unwrap(),
    countRevisits: configSchema.shape.countRevisits,
    problem: configSchema.shape.problem,
    engineVersion: z.literal(ENGINE_VERSION),
    algorithms: z.array(writtenOutSchema),
    truths: z.array(z.looseObject({ instance: z.looseObject({ id: z.string() }), goal: goalSchema })),
    runs: z.array(z.tuple([position, position, position])).min(1),
    timeLimitMs: z.number().positive(),
  })
  .refine(({ budget }) => Object.keys(budget).length > 0, 'its budget is empty')
  .refine(
    ({ algorithms, truths, runs }) =>
      runs.every(([algorithm, truth]) => algorithms[algorithm] && truths[truth]),
    'a run names an algorithm or an instance that is not there',
  );

const resultSchema = z.object({
  outcomes: z
    .array(
      z.union([
        z.strictObject({ line: z.string() }),
        z.strictObject({ failure: z.string(), isBadInput: z.boolean().optional() }),
      ]),
    )
    .min(1),
  ms: z.number().min(0),
});

/** Why a worker that was started with the modules `own` cannot do some work, if it cannot. */
export function refusalOf(engineVersion: number, needed: ModulePaths, own: ModulePaths): string | undefined {
  if (engineVersion !== ENGINE_VERSION) {
    return `the experiment has engine version ${engineVersion}, and the worker has ${ENGINE_VERSION}`;
  }
  const missing = Object.keys(needed).find((digest) => !Object.hasOwn(own, digest));
  if (missing === undefined) return undefined;
  return `the worker was not started with ${commandLine([], { module: needed[missing] })}, or its copy of that file or of one that it imports differs`;
}

/** Throws unless a job is a batch, within the limits of a config, that needs only the modules `own`. */
export function readBatch(job: unknown, own: ModulePaths): Batch {
  checkSize(job, 'the batch');
  parseWith(batchSchema, job, 'the batch');
  // Parsing reorders keys, which would show in the runs.
  const batch = job as Batch;
  const { engineVersion, problem, algorithms, truths } = batch;
  const refusal = refusalOf(engineVersion, modulePathsOf(problem, algorithms), own);
  if (refusal) throw new Error(refusal);
  const kind = problemKindOf(problem);
  const instances = truths.map(({ instance }) => instance);
  parseWith(kind.schema, kind.writeOut(problem, instances), "the batch's problem");
  return batch;
}

/** Throws unless a reply holds the first runs of this very batch, each as one line. */
export function readResult(reply: unknown, batch: Batch): BatchResult {
  const result = parseWith(resultSchema, reply, 'the reply');
  if (result.outcomes.length > batch.runs.length) throw new Error('the reply has more runs than the batch');
  for (const [index, outcome] of result.outcomes.entries()) {
    if (!('line' in outcome)) continue;
    const id = runIdIn(batch, index);
    const run: Run = JSON.parse(outcome.line);
    if (faultInRun(run) || run.id !== id || outcome.line.includes('\n')) {
      throw new Error(`the reply does not hold the run ${id}`);
    }
  }
  return result;
}
