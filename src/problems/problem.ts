import type { ZodType } from 'zod';
import type { Tree } from '../engine/program-tree.js';
import type { AlgorithmOptions } from '../engine/settings.js';
import type { Task } from '../engine/task.js';
import type { Proof, Proven } from '../exact/prove.js';
import type { Density, Space } from '../exact/space.js';
import type { InputFile } from '../tables/file.js';

/** One puzzle, or its like in another problem. Plain JSON; `id` depends on the content alone. */
export interface Instance {
  id: string;
  /** The digest of its data, where that is too large to be repeated in every run. */
  dataDigest?: string;
}

/** A user's module. `digest` is the SHA-256 of its text and relative imports, by which results and workers know it. */
export interface ModuleReference {
  module: string;
  options?: Record<string, unknown>;
  digest: string;
}

export interface LoadedModule {
  /** Its absolute path. */
  module: string;
  digest: string;
  /** Its default export. */
  exported: unknown;
  /** Scores the first programs of a module that is a problem, and gives the selection that suits their errors. */
  probe(): Promise<SuitedSelection & { costly?: boolean }>;
}

export type SuitedSelection = { selection: 'tournament' | 'lexicase' | 'epsilon-lexicase'; cases?: number };

/** All that a job's JSON names only by digest: the default exports of modules, and the bytes of instances' data tables. */
export type Attachments = ReadonlyMap<string, unknown>;

export interface SolverCost {
  method: string;
  /** Operator applications tried. */
  expressions: number;
  timing: { ms: number };
}

/** What is known about an instance before any search. */
export interface GroundTruth<Best = unknown, Proven = Best> {
  /** The proven best answer. */
  optimum: Best | null;
  /**
   * What counts as success. Both are numbers where the optimum is proven. An error alone is one that
   * cannot be beaten, such as distance 0 past the solver's limit. Without an error, rates are unknown.
   */
  goal: { error: number | null; length: number | null };
  /** The cost of each method of the exact solver that ran. The answer is that of the first. */
  solvers: SolverCost[];
  /** The best program at each length where the error falls, shortest first. Countdown's hold no steps. */
  provenFront?: Proven[];
  /** The count of operations up to which `provenFront` is complete. */
  provenUpTo?: number;
  /**
   * Set where the search can make programs that the proof leaves out, so that a run may beat `provenFront`.
   * It names those that it covers, to follow "proven among".
   */
  provenAmong?: string;
  /** The loss that the proof holds for, where a problem has several. */
  provenLoss?: string;
  /**
   * Set, to `goal.error`, where that is a module's threshold, which a program may beat. A `goal.length` from the
   * solver is then that of the shortest program within it, the last of `provenFront`.
   */
  threshold?: number;
  /** Why a module with cases got no proof, to follow "since". */
  noProof?: string;
  /** How many programs reach the goal's error, where an experiment has counted them. */
  density?: Density;
}

export interface ExpandContext {
  /** The contents of a file that the config names. */
  openFile(path: string): InputFile;
  /** Reads and imports a module that the config names. */
  loadModule(path: string): Promise<LoadedModule>;
  /** The experiment's seed. */
  seed: string;
  warn(message: string): void;
}

/** A program for people. */
export interface ProgramView {
  text: string;
  tree: Tree;
  /** Other forms of it, such as its steps and its RPN. */
  forms: { label: string; lines: string[] }[];
}

/** Something that a problem has to say about an experiment's winner, for the table and the page. */
export interface Finding {
  title: string;
  sentences: string[];
  heatMap?: { xLabel: string; yLabel: string; valueLabel: string; ideal: number; rows: number[][] };
}

/** How results are shown. It works from stored JSON alone, and never runs a user's module. */
export interface Presenter<Item extends Instance = Instance, Best = unknown> {
  /** `distance`, `bias`, `error`. */
  errorName: string;
  /** A sentence on what that measures. */
  errorMeaning?: string;
  /** What a proof depends on beside the instance, to follow "proven best": `with the gates and, or`. */
  conditions?(instance: Item): string | undefined;
  /** `puzzle`, `instance`. */
  instanceName: string;
  label(instance: Item): string;
  /** How big an instance is, such as its count of numbers, for charts of scaling. */
  size?: { name: string; of(instance: Item): number };
  view(best: Best): ProgramView;
  /** For answers that do not hold `error` and `operations` by those names. */
  fitnessOf?(best: Best): { error: number; operations: number };
  /** Errors to draw as lines on the convergence chart, such as those of published functions. */
  references: { label: string; error: number }[];
  findings?(winner: { best: Best; instance: Item; algorithm: string; seed: string }): Finding[];
}

/** The options that a problem sets in the `best` preset. */
export type Tuning = AlgorithmOptions & {
  /** What `best` changes under `downsample`. */
  sampled?: AlgorithmOptions;
  /** What the problem sets in the `standard` preset. */
  standard?: AlgorithmOptions;
  /** The most errors by case that its selection keeps of a program. If they do not fit, tournaments select. */
  cases?: number;
};

export type TuningOf = (representation: 'tree' | 'rpn') => Tuning | undefined;

/**
 * A kind of problem. `Config` is a config's `problem` as a user writes it; `Settings` is the JSON that
 * every run needs beside its instance, with every default written out.
 */
export interface ProblemKind<
  Config = unknown,
  Settings = unknown,
  Item extends Instance = Instance,
  Best = unknown,
> {
  schema: ZodType<Config>;
  /** Names among `tree`, `rpn` and `random`. */
  defaultAlgorithms: readonly string[];
  /** Its `best` preset. Without one, that has the sizes and rates of `standard`. */
  tuning?(config: Config, representation: 'tree' | 'rpn'): Tuning;
  /** The same, where it depends on a file that the config names. */
  loadTuning?(config: Config, context: ExpandContext): Promise<TuningOf>;
  /** Reads files, deals puzzles and drops repeated instances. */
  expand(
    config: Config,
    context: ExpandContext,
  ): Promise<{ settings: Settings; instances: Item[]; tables?: ReadonlyMap<string, Uint8Array> }>;
  /** The same without reading a file, for the library's `evolve`, which takes the kinds that have it. */
  expandAtOnce?(config: Config): { settings: Settings; instances: Item[] };
  /** A config that expands to exactly these, with no deal, and no file but a results folder's tables. */
  writeOut(settings: Settings, instances: Item[]): Config;
  /** `timed` says that the solver's time will be reported, and so is worth some repeats to warm it up. */
  groundTruth(
    settings: Settings,
    instance: Item,
    attachments: Attachments,
    options?: { timed: boolean },
  ): GroundTruth<Best, unknown>;
  /** The programs that the exact solver can count, or why there are none, to follow "since". */
  space?(settings: Settings, instance: Item, attachments: Attachments): Space<Best> | string;
  task(settings: Settings, instance: Item, attachments: Attachments): Task<Best>;
  /** A stored program as a function of its variables. `problem` is as the library was given it, unchecked. */
  compile?(rpn: string, problem: object): (...variables: unknown[]) => unknown;
  presenter(settings: Settings): Presenter<Item, Best>;
}

/** Which kind reads these settings: `type` for a built-in one, `module` for a user's. */
export type ProblemSettings = ({ type: string } | ModuleReference) & Record<string, unknown>;

/** The ground truth where nothing is proven. `error` and `length` are what counts as success all the same. */
export function withoutProof(error: number | null = null, length: number | null = null): GroundTruth<never> {
  return { optimum: null, goal: { error, length }, solvers: [] };
}

/**
 * What a proof of the enumerator adds to `unproven`, the ground truth that holds without it. `provenAmong`
 * names the programs that it covers where the search can make others, and then nothing is called optimal.
 */
export function withProof<Best extends { error: number; operations: number }>(
  unproven: GroundTruth<Best>,
  { front, upTo, settled, expressions, ms }: Proof,
  describe: (proven: Proven) => Best,
  provenAmong?: string,
): GroundTruth<Best> {
  if (upTo < 0) return unproven;
  const provenFront = front.map(describe);
  const optimum = (settled && provenAmong === undefined && provenFront.at(-1)) || null;
  const error = optimum && Math.max(optimum.error, unproven.goal.error ?? 0);
  return {
    ...unproven,
    optimum,
    goal: optimum ? { error, length: optimum.operations } : unproven.goal,
    solvers: [{ method: 'bfs', expressions, timing: { ms: Number(ms.toPrecision(4)) } }],
    provenFront,
    provenUpTo: upTo,
    ...(provenAmong !== undefined && { provenAmong }),
  };
}
