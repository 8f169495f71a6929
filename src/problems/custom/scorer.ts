import type { Genome, ReadonlyGenome } from '../../engine/genome.js';
import { Score, type Scorer, type Thrown } from '../../engine/task.js';
import { InputError } from '../../errors.js';
import { plural } from '../../format.js';
import { type Answer, copyOf, ModuleCaller, type Role, totalOf } from './answers.js';
import { CallQueue } from './calls.js';
import { type CustomInstance, type Errors, testOf } from './definition.js';
import { hashOfGenes } from './values.js';
import type { Writer } from './writer.js';

/** The `best` of a run. */
export interface CustomBest {
  expression: string;
  rpn: string;
  error: number;
  operations: number;
  /** What `test` gave, or null if that was not finite. */
  testError?: number | null;
}

/** After so many lone numbers, and no list, a score is taken to have no cases. */
const NUMBERS_BEFORE_NO_CASES = 10;

/** What scoring by `cases` and by `score` share: it asks the module, counts throws and describes programs. */
export abstract class ModuleScorer implements Scorer<CustomBest> {
  behaviour = Number.NaN;
  /** Set where the module is costly. */
  prepare?: (programs: readonly ReadonlyGenome[]) => void;
  protected readonly caller = new ModuleCaller(this.problem);
  readonly writer: Writer = this.caller.writer;
  protected readonly queue =
    this.problem.channel && new CallQueue(this.problem, this.problem.channel, this.writer);
  /** The programs scored so far, and those of them that threw. */
  protected scored = 0;
  private thrown: Thrown | undefined;
  /** The best program is described again and again while it lasts, and a test may be slow. */
  private tested: { rpn: string; testError: number | null } | undefined;

  constructor(private readonly problem: CustomInstance) {}

  abstract score(program: ReadonlyGenome, score: Float64Array): void;

  /** What a program gets on all cases, for a check of the module. */
  abstract errorsOf(program: ReadonlyGenome): Errors;

  confirm(program: ReadonlyGenome, error: number): void {
    this.checkScore(program, error);
  }

  checkScore(program: ReadonlyGenome, error: number): void {
    const again = totalOf(this.errorsOf(program));
    if (again === error) return;
    throw new InputError(
      `The problem ${this.writer.module} gave one program two scores, ${error} and ${again}: ${this.writer.quote(program)}. ` +
        'A program must always get the same score, so use no Math.random, no clock and no state that outlives a call.',
    );
  }

  protected ask(role: Role, program: ReadonlyGenome, sample?: readonly number[]): Answer {
    const answer = (this.queue ?? this.caller).answer(role, program, sample);
    if (role === 'test') return answer;
    this.scored++;
    if (answer.thrown) this.countThrow(() => answer.thrown as string);
    return answer;
  }

  protected countThrow(text: () => string): void {
    this.thrown ??= { programs: 0, first: text() };
    this.thrown.programs++;
  }

  tallyThrown(): Thrown | undefined {
    const { thrown, scored, writer } = this;
    if (thrown?.programs === scored)
      throw new Error(`The problem ${writer.module}: every program threw. ${thrown.first}`);
    return thrown && { ...thrown };
  }

  describe(program: ReadonlyGenome, _root: number, error: number): CustomBest {
    const best = { ...this.writer.write(program), error, operations: this.writer.operationsIn(program) };
    if (!testOf(this.problem.definition, this.problem.instance)) return best;
    if (this.tested?.rpn !== best.rpn) {
      const testError = totalOf(this.ask('test', program).errors);
      this.tested = { rpn: best.rpn, testError: Number.isFinite(testError) ? testError : null };
    }
    return { ...best, testError: this.tested.testError };
  }
}

/** Scores by the module's `score`, for one run. */
export class FunctionScorer extends ModuleScorer {
  /** Set where `findCases` has seen a list of errors. */
  caseErrors: Float64Array | undefined;
  /** Only a score that is told the sample can skip the other cases, and so cost less than an evaluation. */
  readonly sampleCases?: (cases: Int32Array | null) => void;
  /** The programs that were scored ahead of their turn, in their order. */
  private readonly ahead: (Answer & { rpn: string })[] = [];
  private sample: readonly number[] | undefined;
  private first: [program: ReadonlyGenome, error: number] | undefined;

  constructor(problem: CustomInstance) {
    super(problem);
    const { score, scoreAll } = problem.definition;
    const { queue, ahead, writer } = this;
    if (queue) {
      const isNew = (program: ReadonlyGenome, position: number): boolean =>
        position >= ahead.length || ahead[position].rpn !== writer.write(program).rpn;
      this.prepare = (programs) => queue.prepare(programs.filter(isNew), this.sample);
    }
    if (((score ?? scoreAll)?.length ?? 0) < 3) return;
    this.sampleCases = (cases) => {
      this.sample = cases ? Object.freeze(Array.from(cases)) : undefined;
    };
  }

  /** Scores programs ahead of their turn, until one shows the count of cases or enough show that there are none. */
  findCases(programs: Iterable<ReadonlyGenome>): number | undefined {
    let loneNumbers = 0;
    for (const program of programs) {
      const { errors, key } = this.ask('score', program);
      this.ahead.push({ rpn: this.writer.write(program).rpn, errors: copyOf(errors), key });
      if (typeof errors !== 'number') return errors.length;
      // A lone Infinity or NaN turns a program down, and says nothing of the cases.
      if (Number.isFinite(errors) && ++loneNumbers === NUMBERS_BEFORE_NO_CASES) break;
    }
    return undefined;
  }

  score(program: Genome, score: Float64Array): void {
    const { sample } = this;
    const { errors, key } = this.takeAhead(program) ?? this.ask('score', program, sample);
    score[Score.error] = totalOf(errors, sample);
    score[Score.length] = this.writer.operationsIn(program);
    score[Score.root] = program.length - 1;
    score[Score.key] = key ?? hashOfGenes(program);
    this.behaviour = key ?? Number.NaN;
    if (this.caseErrors) this.keepErrors(program, errors, score[Score.error], this.caseErrors);
    if (!this.first && !sample && score[Score.error] < Infinity)
      this.first = [program.clone(), score[Score.error]];
  }

  /** Noise that is cut off at 0 may spare the best program twice, so the run's first is scored again too. */
  override confirm(program: ReadonlyGenome, error: number): void {
    this.prepare?.(this.first ? [program, this.first[0]] : [program]);
    this.checkScore(program, error);
    if (this.first) this.checkScore(...this.first);
  }

  tallyCalls(): number {
    return this.queue?.tally() ?? this.caller.calls;
  }

  errorsOf(program: ReadonlyGenome): Errors {
    return copyOf(this.ask('score', program).errors);
  }

  private takeAhead(program: ReadonlyGenome): Answer | undefined {
    const next = this.ahead.shift();
    // A user's search need not begin with them.
    return next && next.rpn === this.writer.write(program).rpn ? next : undefined;
  }

  private keepErrors(
    program: ReadonlyGenome,
    returned: Errors,
    error: number,
    caseErrors: Float64Array,
  ): void {
    const { sample } = this;
    if (typeof returned === 'number' || (returned.length !== caseErrors.length && !sample)) {
      // A lone number, such as a penalty, is shared out among the cases, and so is a list of another length.
      caseErrors.fill(Number.isNaN(error) ? Infinity : error / caseErrors.length);
    } else if (returned.length === caseErrors.length) {
      for (let index = 0; index < (sample ?? returned).length; index++) {
        const each = returned[sample ? sample[index] : index];
        caseErrors[index] = Number.isNaN(each) ? Infinity : each;
      }
    } else {
      const fault = `score returned a list of ${plural(returned.length, 'error')}, but ${caseErrors.length} errors before`;
      throw this.writer.blame([program], `${fault}. Return their sum, or leave out downsample`);
    }
  }
}
