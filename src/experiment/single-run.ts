import * as z from 'zod';
import type { Task } from '../engine/task.js';
import { InputError } from '../errors.js';
import { type Space, type Survey, type SurveyRequest, survey } from '../exact/space.js';
import { indentedList } from '../format.js';
import { problemKindOf } from '../problems/kinds.js';
import type { Attachments, Instance, ProblemSettings, TuningOf } from '../problems/problem.js';
import { algorithmOptionsSchema, defaultNameOf, resolveOptions } from './algorithm.js';
import { suggestion } from './config/validate.js';
import { LiveRun } from './live-run.js';
import { type Algorithm, budgetOrDefault, type InstanceRecord, type RunJob, STOP_RULES } from './records.js';

/** One instance of a problem, ready for a run outside any experiment. */
export interface PreparedInstance<Best = unknown> {
  problem: ProblemSettings;
  task: Task<Best>;
  /** Asked last, since a proof takes time and the options may be wrong. */
  truth(): InstanceRecord;
  /** The programs that the exact solver can count, or why there are none. */
  space?(): Space | string | undefined;
  tuning: TuningOf;
}

export function prepareInstance(
  { settings, instance }: { settings: ProblemSettings; instance: Instance },
  attachments: Attachments = new Map(),
): PreparedInstance {
  const kind = problemKindOf(settings);
  return {
    problem: settings,
    task: kind.task(settings, instance, attachments),
    truth: () => ({ instance, ...kind.groundTruth(settings, instance, attachments) }),
    space: () => kind.space?.(settings, instance, attachments),
    tuning: (representation) => kind.tuning?.(kind.writeOut(settings, [instance]), representation),
  };
}

/** The item that `wanted` names, or the first. An item's first name is the one that messages show. */
export function choose<Item>(
  items: readonly Item[],
  wanted: string | undefined,
  namesOf: (item: Item) => string[],
  refusal: string,
): Item {
  if (wanted === undefined) return items[0];
  const found =
    items.find((item) => namesOf(item)[0] === wanted) ?? items.find((item) => namesOf(item).includes(wanted));
  if (found) return found;
  const names = items.map((item) => namesOf(item)[0]);
  const help = suggestion(wanted, names) || ` It has:\n${indentedList(names)}`;
  throw new InputError(`${refusal} "${wanted}".${help}`);
}

/** `reason` says why the problem has no space, as its proof may have found. */
export function spaceOf({ space }: PreparedInstance, reason?: string): Space {
  const found = reason ?? space?.() ?? 'the exact solver does not take this problem';
  if (typeof found === 'string') throw new InputError(`The programs cannot be counted, since ${found}.`);
  return found;
}

/** The exact solver's answer for any problem. Without a proof the front is empty, and `provenUpTo` null. */
export interface Solution<Best = unknown>
  extends Omit<InstanceRecord<Best>, 'provenUpTo'>,
    Partial<Survey<Best>> {
  provenFront: Best[];
  provenUpTo: number | null;
}

export function solutionOf(prepared: PreparedInstance, request: SurveyRequest): Solution {
  const { provenFront = [], provenUpTo = null, ...truth } = prepared.truth();
  const surveyed = (request.space || request.best) && survey(spaceOf(prepared, truth.noProof), request);
  return { ...truth, provenFront, provenUpTo, ...surveyed };
}

export const singleRunSchema = algorithmOptionsSchema.extend({
  seed: z.union([z.int(), z.string().min(1)]).default(1),
  evaluations: z.int().min(1).optional(),
  generations: z.int().min(1).optional(),
  seconds: z.number().gt(0).optional(),
  stop: z.enum(STOP_RULES).default('optimal'),
  countRevisits: z.boolean().optional(),
});

type SingleRunOptions = z.infer<typeof singleRunSchema>;

/** One run outside any experiment. Its seed is used as it is, so a stored run's seed repeats that run. */
export function startSingleRun<Best>(
  { problem, task, truth, tuning }: PreparedInstance<Best>,
  { seed, evaluations, generations, seconds, stop, countRevisits, ...options }: SingleRunOptions,
  modules: Attachments = new Map(),
): LiveRun<Best> {
  const settings = resolveOptions(options, tuning);
  const job: RunJob = {
    seed,
    budget: budgetOrDefault({ evaluations, generations, seconds }),
    stop,
    countRevisits,
    problem,
    truth: truth(),
    algorithm: { name: defaultNameOf(settings), ...settings } as Algorithm,
    repeat: 0,
  };
  return new LiveRun(job, task, modules, { seed: String(seed) });
}
