import type { Genome, ReadonlyGenome } from '../../engine/genome.js';
import { Score, type Scorer, type Thrown } from '../../engine/task.js';
import { InputError } from '../../errors.js';
import { plural } from '../../format.js';
import { isList } from '../../type-guards.js';
import { type Answer, ModuleCaller, type Role } from './answers.js';
import { CallQueue } from './calls.js';
import { type CustomInstance, testOf } from './definition.js';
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

/** One number, or an error for each case. */
export type Errors = number | Float64Array;

export function totalOf(errors: Errors): number {
  return typeof errors === 'number' ? errors : errors.reduce((sum, error) => sum + error, 0);
}

/** What scoring by `cases` and by `score` share: it asks the module, counts throws and describes programs. */
export abstract class ModuleScorer implements Scorer<CustomBest> {
  readonly writer: Writer;
  behaviour = Number.NaN;
  /** Set where the module is costly. */
  prepare?: (programs: readonly ReadonlyGenome[]) => void;
  protected readonly caller: ModuleCaller;
  protected readonly queue: CallQueue | undefined;
  /** The programs scored so far, and those of them that threw. */
  protected scored = 0;
  private thrown: Thrown | undefined;
  /** The best program is described again and again while it lasts, and a test may be slow. */
  private tested: { rpn: string; testError: number | null } | undefined;

  constructor(private readonly problem: CustomInstance) {
    this.caller = new ModuleCaller(problem);
    this.writer = this.caller.writer;
    this.queue = problem.channel && new CallQueue(problem, problem.channel, this.writer);
  }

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

  protected ask(role: Role, program: ReadonlyGenome, sample?: readonly number[]): Answer<unknown> {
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
      const testError = this.caller.errorIn('test', program, this.ask('test', program).errors);
      this.tested = { rpn: best.rpn, testError: Number.isFinite(testError) ? testError : null };
    }
    return { ...best, testError: this.tested.testError };
  }
}

/** Scores by the module's `score`, for one run. */
export class FunctionScorer extends ModuleScorer {
  /** Set once `scoreAhead` has seen a list of errors. */
  caseErrors: Float64Array | undefined;
  /** Only a score that is told the sample can skip the other cases, and so cost less than an evaluation. */
  readonly sampleCases?: (cases: Int32Array | null) => void;
  /** The programs that were scored ahead of their turn, in their order. */
  private readonly ahead: (Answer<unknown> & { rpn: string })[] = [];
  private sample: readonly number[] | undefined;
  private loneNumbers = 0;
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

  scoreAhead(program: ReadonlyGenome): boolean {
    const { rpn } = this.writer.write(program);
    const { errors: returned, key } = this.ask('score', program);
    const error = this.caller.errorIn('score', program, returned);
    // A copy, since a module may fill the same array each time.
    this.ahead.push({ rpn, errors: isList(returned) ? Array.from(returned) : returned, key });
    if (isList(returned)) this.caseErrors = new Float64Array(returned.length);
    // A lone Infinity or NaN turns a program down, and says nothing of the cases.
    return isList(returned) || (Number.isFinite(error) && ++this.loneNumbers === NUMBERS_BEFORE_NO_CASES);
  }

  score(program: Genome, score: Float64Array): void {
    const { sample } = this;
    const { errors: returned, key } = this.takeAhead(program) ?? this.ask('score', program, sample);
    score[Score.error] = this.caller.errorIn('score', program, returned, sample);
    score[Score.length] = this.writer.operationsIn(program);
    score[Score.root] = program.length - 1;
    score[Score.key] = key ?? hashOfGenes(program);
    this.behaviour = key ?? Number.NaN;
    if (this.caseErrors) this.keepErrors(program, returned, score[Score.error], this.caseErrors);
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
    const returned = this.ask('score', program).errors;
    const error = this.caller.errorIn('score', program, returned);
    return isList(returned) ? Float64Array.from(returned) : error;
  }

  private takeAhead(program: ReadonlyGenome): Answer<unknown> | undefined {
    const next = this.ahead.shift();
    // A user's search need not begin with them.
    return next && next.rpn === this.writer.write(program).rpn ? next : undefined;
  }

  private keepErrors(
    program: ReadonlyGenome,
    returned: unknown,
    error: number,
    caseErrors: Float64Array,
  ): void {
    const { sample } = this;
    if (!isList(returned) || (returned.length !== caseErrors.length && !sample)) {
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
