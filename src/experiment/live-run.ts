import { Budget, type Evaluator, type Improvement } from '../engine/evaluator.js';
import {
  addThinning,
  type GenerationSample,
  type History,
  nextSampledGeneration,
  recordImprovement,
  recordSample,
  sampleOf,
} from '../engine/history.js';
import type { Lineage } from '../engine/lineage.js';
import type { PopulationTable } from '../engine/population.js';
import { Random } from '../engine/random.js';
import { Revisits } from '../engine/revisits.js';
import type { Task } from '../engine/task.js';
import { problemKindOf } from '../problems/kinds.js';
import type { Attachments } from '../problems/problem.js';
import { type Assembly, assemble } from './assemble.js';
import { type Member, membersOf } from './inspect.js';
import { type Run, type RunJob, runId } from './records.js';

/** Is called after each generation, outside the run's own time. */
export type Observer = (live: LiveRun) => void;

interface LiveRunOptions {
  /** In an experiment, each run's seed is made from the experiment's seed and the run's id. */
  seed?: string;
  /** Is told how each program came about. */
  lineage?: Lineage;
}

/** One run, a generation at a time. It keeps the history, and alone knows the goal. */
export class LiveRun<Best = unknown> {
  readonly seed: string;
  readonly assembly: Assembly<Best>;
  lastImprovement: Improvement | undefined;
  private readonly id: string;
  private readonly evaluator: Evaluator<Best>;
  private readonly revisits: Revisits | undefined;
  private readonly history: History = { improvements: [], generations: [] };
  private readonly observers: Observer[] = [];
  private described: { improvement?: Improvement; best: Best | null } = { best: null };
  private latest: PopulationTable | undefined;
  private nextSampled: number = 0;
  private closest: (Improvement & { applications: number }) | undefined;
  private optimal: Improvement | undefined;
  private milliseconds: number = 0;
  private stepStarted: number = performance.now();

  constructor(
    readonly job: RunJob,
    private readonly task: Task<Best>,
    modules: Attachments,
    { seed, lineage }: LiveRunOptions = {},
  ) {
    this.id = runId(job.algorithm.name, job.truth.instance.id, job.repeat);
    this.seed = seed ?? `${job.seed}/${this.id}`;
    const { evaluations = Infinity, seconds } = job.budget;
    const isOutOfTime = seconds === undefined ? undefined : (): boolean => this.elapsed() >= seconds * 1000;
    this.revisits = job.countRevisits ? new Revisits(task) : undefined;
    this.assembly = assemble(task, job.algorithm, {
      random: new Random(this.seed),
      modules,
      budget: new Budget(evaluations, isOutOfTime),
      onImprovement: (improvement) => this.judge(improvement),
      lineage,
      revisits: this.revisits,
    });
    this.evaluator = this.assembly.evaluator;
    this.milliseconds = this.elapsed();
  }

  get finished(): boolean {
    const { finished, generation } = this.evaluator;
    return finished || (this.latest !== undefined && generation === this.job.budget.generations);
  }

  get generation(): number {
    return this.evaluator.generation;
  }

  get evaluations(): number {
    return this.evaluator.budget.evaluations;
  }

  /** The best answer so far. Describing one can cost more than a generation, so each is described once. */
  get best(): Best | null {
    const improvement = this.lastImprovement;
    if (this.described.improvement !== improvement)
      this.described = { improvement, best: this.evaluator.best };
    return this.described.best;
  }

  /** Infinity until a program is legal. */
  get bestError(): number {
    return this.lastImprovement?.error ?? Infinity;
  }

  /** The generation made last. Its errors and lengths cost nothing to read. */
  get population(): PopulationTable {
    return this.latest as PopulationTable;
  }

  observe(observer: Observer): this {
    this.observers.push(observer);
    return this;
  }

  /** Makes the next generation. */
  step(): void {
    const { evaluator, evaluations } = this;
    this.stepStarted = performance.now();
    if (this.latest) evaluator.generation++;
    evaluator.beginGeneration();
    const { done, value } = this.assembly.generations.next();
    evaluator.endGeneration();
    if (done) {
      // A user's search may end before its budget does.
      this.stop();
      if (this.evaluations === evaluations) evaluator.generation--;
    } else {
      this.latest = value as PopulationTable;
    }
    if (this.generation === this.nextSampled) {
      recordSample(this.history, this.sample());
      this.nextSampled = nextSampledGeneration(this.generation);
    }
    this.milliseconds = this.elapsed();
    for (const observer of this.observers) observer(this);
  }

  /** Ends the run with the generation made last. */
  stop(): void {
    this.evaluator.finished = true;
  }

  /** Makes every generation that is left. */
  finish(): Run<Best> {
    while (!this.finished) this.step();
    return this.result();
  }

  /** Measures the generation made last. */
  sample(): GenerationSample {
    return sampleOf(this.population, this.generation, this.evaluations);
  }

  /** Describes every program of the generation made last. */
  members(): Member<Best>[] {
    return membersOf(this.population, this.assembly);
  }

  /** The run as it stands. */
  result(): Run<Best> {
    const { job, closest } = this;
    const thrown = this.evaluator.scorer.tallyThrown?.();
    this.evaluator.confirmBest();
    const calls = this.evaluator.scorer.tallyCalls?.();
    const history = {
      improvements: [...this.history.improvements],
      generations: [...this.history.generations],
    };
    const [lastSampled] = history.generations.at(-1) ?? [];
    if (lastSampled !== this.generation) recordSample(history, this.sample());
    return {
      id: this.id,
      algorithm: job.algorithm.name,
      repeat: job.repeat,
      seed: this.seed,
      instance: job.truth.instance,
      ...this.answers(),
      optimum: job.truth.optimum as Best | null,
      evaluations: this.evaluations,
      generations: this.generation,
      evaluationsToClosest: closest?.evaluation ?? null,
      generationsToClosest: closest?.generation ?? null,
      evaluationsToOptimal: this.optimal?.evaluation ?? null,
      applications: this.evaluator.applications,
      applicationsToClosest: closest?.applications ?? null,
      ...(thrown && { thrown }),
      ...(this.revisits && { distinct: this.revisits.result() }),
      history,
      timing: { ms: Math.round(this.milliseconds * 1000) / 1000, ...(calls !== undefined && { calls }) },
    };
  }

  /** The time spent on this run, which leaves out the pauses between its generations. */
  private elapsed(): number {
    return this.milliseconds + performance.now() - this.stepStarted;
  }

  private answers(): Pick<Run<Best>, 'best' | 'front'> {
    const { best, front } = this.evaluator;
    if (!front) return { best };
    return best !== null && this.task.conclude ? this.task.conclude({ best, front }) : { best, front };
  }

  /** Whether an answer with the goal's error truly meets it. A rounded error may hide that it is farther. */
  private holdsUp(error: number): boolean {
    const { task } = this;
    const optimum = this.job.truth.optimum as Best | null;
    const isFarther =
      error > 0 && optimum !== null && (task.compareErrors?.(this.best as Best, optimum) ?? 0) > 0;
    return !isFarther && (task.confirms?.(this.best as Best) ?? true);
  }

  /** Holds a new best against the goal, and says whether the run is over. */
  private judge(improvement: Improvement): boolean {
    const { error, length } = improvement;
    const { goal } = this.job.truth;
    this.lastImprovement = improvement;
    recordImprovement(this.history, improvement);
    if (error > (goal.error ?? 0) || !this.holdsUp(error)) return false;
    this.closest ??= { ...improvement, applications: this.evaluator.applications };
    if (goal.length !== null && length <= goal.length) this.optimal ??= improvement;
    if (this.job.stop === 'budget') return false;
    return this.job.stop === 'closest' || goal.length === null || this.optimal !== undefined;
  }
}

/** Threads, shards, the queue, the lab and a replay all start here: the same job always gives the same run. */
export function startRun(job: RunJob, attachments: Attachments, options?: LiveRunOptions): LiveRun {
  const task = problemKindOf(job.problem).task(job.problem, job.truth.instance, attachments);
  return new LiveRun(job, task, attachments, options);
}

/** A generation, beside the least error of the run up to it. */
export type RecordedGeneration = GenerationSample & { bestSoFar: number | null };

/** A finer history than a run stores, for a chart. The list grows with the run, and is thinned past `limit`. */
export function recordGenerations(live: LiveRun, limit: number): RecordedGeneration[] {
  const recorded: RecordedGeneration[] = [];
  live.observe(({ lastImprovement }) => {
    const latest = { ...live.sample(), bestSoFar: lastImprovement?.error ?? null };
    addThinning(recorded, latest, limit, ({ generation }) => generation);
  });
  return recorded;
}
