import { Genome, type ReadonlyGenome } from '../../engine/genome.js';
import { PrimitiveSet } from '../../engine/primitive-set.js';
import { Random } from '../../engine/random.js';
import { Grammar } from '../../engine/representations/grammar.js';
import { Grower } from '../../engine/representations/grower.js';
import { Score, type Scorer } from '../../engine/task.js';
import { plural } from '../../format.js';
import type { CustomBest, Judge } from './judge.js';

const MAX_PROBES = 100;

/**
 * How many errors `score` returns, or undefined if it returns one number. It is shown a small program
 * from a random stream of its own, and nothing is kept but the length of its answer.
 */
export function countCases(judge: Judge): number | undefined {
  const { entries, returns, maxSize } = judge.vocabulary;
  const random = new Random('cases');
  const grammar = new Grammar(entries, returns);
  const grower = new Grower(grammar, new PrimitiveSet(entries, random), random);
  const program = Genome.withCapacity(maxSize);
  for (let probe = 0; probe < MAX_PROBES; probe++) {
    program.length = 0;
    grower.bySize(program, grammar.root, Math.min(grammar.leastSize(grammar.root) + probe, maxSize));
    const { error, errors } = judge.ask('score', program);
    // A lone Infinity or NaN turns a program down, and says nothing of the cases.
    if (errors || Number.isFinite(error)) return errors?.length;
  }
  return undefined;
}

/** Scores by the module's `score`. */
export class FunctionScorer implements Scorer<CustomBest> {
  readonly caseErrors: Float64Array | undefined;
  private readonly judge: Judge;
  private sample: readonly number[] | undefined;

  /** `cases` is given where selection reads the error of each. */
  constructor(judge: Judge, cases: number | undefined) {
    this.judge = judge;
    this.caseErrors = cases === undefined ? undefined : new Float64Array(cases);
  }

  score(program: ReadonlyGenome, score: Float64Array): void {
    const { judge, caseErrors, sample } = this;
    const { error, errors, key } = judge.ask('score', program, sample);
    score[Score.error] = error;
    score[Score.length] = judge.writer.operationsIn(program);
    score[Score.root] = program.length - 1;
    score[Score.key] = key;
    if (!caseErrors) return;
    if (!errors && !Number.isFinite(error)) {
      caseErrors.fill(Infinity);
      return;
    }
    if (errors?.length !== caseErrors.length) {
      const returned = errors ? `a list of ${plural(errors.length, 'error')}` : 'one number';
      throw judge.writer.blame(program, `score returned ${returned}, but ${caseErrors.length} errors before`);
    }
    for (let index = 0; index < (sample ?? errors).length; index++) {
      const each = errors[sample ? sample[index] : index];
      caseErrors[index] = Number.isNaN(each) ? Infinity : each;
    }
  }

  sampleCases(cases: Int32Array | null): void {
    this.sample = cases ? Object.freeze(Array.from(cases)) : undefined;
  }

  describe(program: ReadonlyGenome, _root: number, error: number): CustomBest {
    return this.judge.describe(program, error);
  }
}
