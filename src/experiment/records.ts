import type { History } from '../engine/history.js';
import type { Distinct } from '../engine/revisits.js';
import type { Thrown } from '../engine/task.js';
import type { GroundTruth, Instance, ProblemSettings } from '../problems/problem.js';
import type { AlgorithmSettings } from './algorithm.js';

/** Raised when the layout of a results folder changes. */
export const FORMAT_VERSION = 2;
/** Raised when the same seed gives another run. */
export const ENGINE_VERSION = 2;

export interface Budget {
  evaluations?: number;
  /** Generations bred after the first population, which is generation 0. */
  generations?: number;
  seconds?: number;
}

/** A budget that sets no limit gets the default. */
export function budgetOrDefault(budget: Budget): Budget {
  return (budget.evaluations ?? budget.generations ?? budget.seconds) ? budget : { evaluations: 50_000 };
}

export const STOP_RULES = ['optimal', 'closest', 'budget'] as const;
export type StopRule = (typeof STOP_RULES)[number];

/** An algorithm with every option written out. */
export interface Algorithm extends AlgorithmSettings {
  name: string;
  /** Where a sweep made it: the swept algorithm's name, and this variant's values. */
  variantOf?: { name: string; values: Record<string, unknown> };
}

/** A line of instances.jsonl. */
export interface InstanceRecord<Best = unknown> extends GroundTruth<Best> {
  instance: Instance;
  /** Set by a migration, where the solver was timed without warming up. */
  timedCold?: true;
}

/** What all the runs of an experiment share. */
export interface RunConditions {
  seed: number | string;
  budget: Budget;
  stop: StopRule;
  countRevisits?: boolean;
  problem: ProblemSettings;
}

/** All that one run needs. Plain JSON, so that it can go to a thread or another machine. */
export interface RunJob extends RunConditions {
  truth: InstanceRecord;
  algorithm: Algorithm;
  repeat: number;
}

/** A line of runs.jsonl. */
export interface Run<Best = unknown> {
  id: string;
  algorithm: string;
  repeat: number;
  seed: string;
  instance: Instance;
  /** Its error and length are those of the last row of `history.improvements`. */
  best: Best | null;
  /** Shortest first; none is beaten on both error and length. */
  front?: Best[];
  optimum: Best | null;
  evaluations: number;
  generations: number;
  evaluationsToClosest: number | null;
  generationsToClosest: number | null;
  evaluationsToOptimal: number | null;
  /** Operator applications, look-ups included. Null where they were not counted. */
  applications: number | null;
  applicationsToClosest: number | null;
  /** Present where a module's primitives threw. */
  thrown?: Thrown;
  /** Present under `countRevisits`. */
  distinct?: Distinct;
  /** Marks a run from another framework's table, which is never stored. It has no program, and NaN for what is not known. */
  isRival?: true;
  /** Never stored. Where several folders are compared, the settings that its program is read by. */
  problem?: ProblemSettings;
  history: History;
  /** `node` is the version that made a stored run, and `calls` counts those of a module's score. */
  timing: { ms: number; calls?: number; node?: string };
}

/** An experiment with nothing left implicit. */
export interface Experiment extends RunConditions {
  name: string;
  repeats: number;
  baseline?: string;
  /** Whether to count each instance's solutions. Undefined where that is left to their cost. */
  density?: boolean;
  algorithms: Algorithm[];
}

/** A results folder, opened for reading. It may be unfinished. */
export interface Results<Best = unknown> {
  experiment: Experiment;
  engineVersion: number;
  instances: InstanceRecord<Best>[];
  /** Streams the stored runs, in no particular order, anew on each call. */
  runs(): AsyncIterable<Run<Best>>;
}

export function runId(algorithm: string, instanceId: string, repeat: number): string {
  return `${algorithm}/${instanceId}/${repeat}`;
}
