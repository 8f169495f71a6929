import { DuplicateFinder } from '../engine/diversity.js';
import type { Evaluator } from '../engine/evaluator.js';
import {
  type GenerationSample,
  type Improvement,
  nextSampledGeneration,
  recordSample,
} from '../engine/history.js';
import type { Population } from '../engine/population.js';
import { Random } from '../engine/random.js';
import { sampleOf } from '../engine/sample.js';
import { hillClimbing, randomSearch, simulatedAnnealing } from '../engine/searches/baselines.js';
import { geneticProgramming } from '../engine/searches/gp.js';
import type { Search } from '../engine/searches/search.js';
import type { Task } from '../engine/task.js';
import type { LoadedModules } from '../problems/problem.js';
import type { AlgorithmSettings } from './algorithm.js';
import { assemble } from './assemble.js';
import type { Run, RunJob } from './records.js';

const SEARCHES: Record<AlgorithmSettings['search'], Search> = {
  gp: geneticProgramming,
  random: randomSearch,
  'hill-climb': hillClimbing,
  anneal: simulatedAnnealing,
};

export function runId(algorithm: string, instanceId: string, repeat: number): string {
  return `${algorithm}/${instanceId}/${repeat}`;
}

/** One run, a generation at a time. It keeps the history, and alone knows the goal. */
export class LiveRun<Best = unknown> {
  readonly job: RunJob;
  private readonly id: string;
  private readonly seed: string;
  private readonly task: Task<Best>;
  private readonly evaluator: Evaluator<Best>;
  private readonly generations: Generator<Population, void>;
  private readonly duplicates: DuplicateFinder;
  private readonly samples: GenerationSample[] = [];
  private population: Population | undefined;
  private nextSampled: number = 0;
  private closest: Improvement | undefined;
  private optimal: Improvement | undefined;
  private milliseconds: number;

  /** In an experiment, each run's `seed` is made from the experiment's seed and the run's id. */
  constructor(job: RunJob, task: Task<Best>, modules: LoadedModules, seed?: string) {
    const started = performance.now();
    this.job = job;
    this.task = task;
    this.id = runId(job.algorithm.name, job.truth.instance.id, job.repeat);
    this.seed = seed ?? `${job.seed}/${this.id}`;
    const kit = assemble(task, job.algorithm, {
      random: new Random(this.seed),
      modules,
      maxEvaluations: job.budget.evaluations ?? Infinity,
      onImprovement: (improvement) => this.judge(improvement),
    });
    this.evaluator = kit.evaluator;
    this.generations = SEARCHES[job.algorithm.search](kit);
    this.duplicates = new DuplicateFinder(job.algorithm.population);
    this.milliseconds = performance.now() - started;
  }

  get finished(): boolean {
    const { finished, generation } = this.evaluator;
    return finished || (this.population !== undefined && generation === this.job.budget.generations);
  }

  get generation(): number {
    return this.evaluator.generation;
  }

  get evaluations(): number {
    return this.evaluator.evaluations;
  }

  /** Infinity until a program is legal. */
  get bestError(): number {
    return this.lastImprovement?.[2] ?? Infinity;
  }

  /** The best answer so far. */
  get best(): Best | null {
    return this.evaluator.best;
  }

  get lastImprovement(): Improvement | undefined {
    return this.evaluator.improvements.at(-1);
  }

  /** Makes the next generation. */
  step(): void {
    const started = performance.now();
    if (this.population) this.evaluator.generation++;
    this.population = this.generations.next().value as Population;
    if (this.generation === this.nextSampled) {
      recordSample(this.samples, this.sample());
      this.nextSampled = nextSampledGeneration(this.generation);
    }
    this.milliseconds += performance.now() - started;
  }

  /** Measures the generation made last. */
  sample(): GenerationSample {
    return sampleOf(this.population as Population, this.duplicates, this.evaluator);
  }

  /** The run as it stands. */
  result(): Run<Best> {
    const { job, evaluator } = this;
    const generations = [...this.samples];
    if (generations.at(-1)?.[0] !== this.generation) recordSample(generations, this.sample());
    return {
      id: this.id,
      algorithm: job.algorithm.name,
      repeat: job.repeat,
      seed: this.seed,
      instance: job.truth.instance,
      best: this.best,
      optimum: job.truth.optimum as Best | null,
      evaluations: evaluator.evaluations,
      generations: this.generation,
      evaluationsToClosest: this.closest?.[0] ?? null,
      generationsToClosest: this.closest?.[1] ?? null,
      evaluationsToOptimal: this.optimal?.[0] ?? null,
      history: { improvements: [...evaluator.improvements], generations },
      timing: { ms: Math.round(this.milliseconds * 1000) / 1000 },
    };
  }

  /** Whether the best answer is farther than the optimum, by too little to show in its rounded error. */
  private onlyLooksOptimal(): boolean {
    const { compareErrors } = this.task;
    const { optimum } = this.job.truth;
    if (!compareErrors || optimum === null) return false;
    return compareErrors(this.best as Best, optimum as Best) > 0;
  }

  /** Holds a new best against the goal, and says whether the run is over. */
  private judge(improvement: Improvement): boolean {
    const [, , error, length] = improvement;
    const { goal } = this.job.truth;
    if (error > (goal.error ?? 0) || (error > 0 && this.onlyLooksOptimal())) return false;
    this.closest ??= improvement;
    if (goal.length !== null && length <= goal.length) this.optimal ??= improvement;
    if (this.job.stop === 'budget') return false;
    return this.job.stop === 'closest' || goal.length === null || this.optimal !== undefined;
  }
}
