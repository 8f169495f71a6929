import type { ReadonlyGenome } from '../../engine/genome.js';
import { Score, type Scorer } from '../../engine/task.js';
import { plural } from '../../format.js';
import { isList } from '../../type-guards.js';
import type { CustomBest, Judge, Judgement } from './judge.js';

/** Scores by the module's `score`, for one run. */
export class FunctionScorer implements Scorer<CustomBest> {
  /** Set once `scoreAhead` has seen a list of errors. */
  caseErrors: Float64Array | undefined;
  /** Only a score that is told the sample can skip the other cases, and so cost less than an evaluation. */
  readonly sampleCases?: (cases: Int32Array | null) => void;
  private readonly judge: Judge;
  /** The programs that were scored ahead of their turn, in their order. */
  private readonly ahead: (Judgement & { rpn: string })[] = [];
  private sample: readonly number[] | undefined;

  constructor(judge: Judge, takesSample: boolean) {
    this.judge = judge;
    if (!takesSample) return;
    this.sampleCases = (cases) => {
      this.sample = cases ? Object.freeze(Array.from(cases)) : undefined;
    };
  }

  scoreAhead(program: ReadonlyGenome): boolean {
    const { judge } = this;
    const { rpn } = judge.writer.write(program);
    const { returned, key } = judge.ask('score', program);
    const error = judge.errorIn('score', program, returned);
    // A copy, since a module may fill the same array each time.
    this.ahead.push({ rpn, returned: isList(returned) ? Array.from(returned) : returned, key });
    if (isList(returned)) this.caseErrors = new Float64Array(returned.length);
    // A lone Infinity or NaN turns a program down, and says nothing of the cases.
    return isList(returned) || Number.isFinite(error);
  }

  score(program: ReadonlyGenome, score: Float64Array): void {
    const { judge, sample } = this;
    const { returned, key } = this.takeAhead(program) ?? judge.ask('score', program, sample);
    score[Score.error] = judge.errorIn('score', program, returned, sample);
    score[Score.length] = judge.writer.operationsIn(program);
    score[Score.root] = program.length - 1;
    score[Score.key] = key;
    if (this.caseErrors) this.keepErrors(program, returned, this.caseErrors);
  }

  describe(program: ReadonlyGenome, _root: number, error: number): CustomBest {
    return this.judge.describe(program, error);
  }

  private takeAhead(program: ReadonlyGenome): Judgement | undefined {
    const next = this.ahead.shift();
    // A user's search need not begin with them.
    return next && next.rpn === this.judge.writer.write(program).rpn ? next : undefined;
  }

  private keepErrors(program: ReadonlyGenome, returned: unknown, caseErrors: Float64Array): void {
    const { sample } = this;
    if (isList(returned) && returned.length === caseErrors.length) {
      for (let index = 0; index < (sample ?? returned).length; index++) {
        const each = returned[sample ? sample[index] : index];
        caseErrors[index] = Number.isNaN(each) ? Infinity : each;
      }
    } else if (isList(returned) || Number.isFinite(returned)) {
      const now = isList(returned) ? `a list of ${plural(returned.length, 'error')}` : 'one number';
      throw this.judge.writer.blame(program, `score returned ${now}, but ${caseErrors.length} errors before`);
    } else {
      caseErrors.fill(Infinity);
    }
  }
}
