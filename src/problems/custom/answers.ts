import type { ReadonlyGenome } from '../../engine/genome.js';
import { InputError, messageOf } from '../../errors.js';
import { plural, shortened } from '../../format.js';
import { isList } from '../../type-guards.js';
import { type CustomInstance, type Errors, testOf, vocabularyOf } from './definition.js';
import { Execution, type Machine, machineFor, type Throw } from './machine.js';
import { Writer } from './writer.js';

const LONGEST_MESSAGE = 200;

export type Role = 'score' | 'test';

/** On all cases, or on those of the sample. */
export function totalOf(errors: Errors, sample?: readonly number[]): number {
  if (typeof errors === 'number') return errors;
  let total = 0;
  for (let index = 0; index < (sample ?? errors).length; index++)
    total += errors[sample ? sample[index] : index];
  return total;
}

/** A module may fill the same array each time. */
export function copyOf(errors: Errors): Errors {
  return typeof errors === 'number' ? errors : Array.from(errors, Number);
}

/** What `score` or `test` made of a program. */
export interface Answer {
  errors: Errors;
  /** A hash of how the program behaved, unless only its genes tell it from others. */
  key?: number;
  /** What a primitive threw, as a sentence. */
  thrown?: string;
}

/** A promise came where nothing can wait for it. */
export class NotAwaited extends InputError {}

function isError(value: unknown): value is number {
  return typeof value === 'number' && !(value < 0);
}

function faultIn(value: unknown, place: string = ''): string {
  if (typeof value === 'number') return `returned ${value}${place}, but an error is 0 or more`;
  return `returned ${value === undefined ? 'nothing' : `a value of type ${typeof value}`}${place}, not a number`;
}

/** Calls a module's `score`, `scoreAll` and `test` on one instance, and checks what comes back. */
export class ModuleCaller {
  readonly writer = new Writer(vocabularyOf(this.problem.definition), this.problem.module);
  readonly machine: Machine = machineFor(this.writer.vocabulary, this.problem.definition);
  /** Of `score` or `scoreAll`, so far. */
  calls = 0;

  constructor(private readonly problem: CustomInstance) {}

  /** A program that throws, where the module lets that pass, gets Infinity. Any other error is the module's fault. */
  answer(role: Role, program: ReadonlyGenome, sample?: readonly number[]): Answer {
    const execution = new Execution(program, this.writer, false);
    let returned: unknown;
    try {
      returned = this.call(role, [execution], sample);
    } catch (cause) {
      return this.atOnce(role, this.explain(role, [execution], cause, sample))[1];
    }
    return { errors: this.checked(role, program, returned, sample), key: execution.key };
  }

  /**
   * The same for a costly module: for one program, or for all that `scoreAll` is to get. It yields what each call
   * returns, so that it can be driven with waiting or without.
   */
  *answers(role: Role, programs: ReadonlyGenome[], sample?: readonly number[]): Generator<unknown, Answer[]> {
    if (programs.length === 0) return [];
    const executions = programs.map((program) => new Execution(program, this.writer, false, true));
    let returned: unknown;
    try {
      returned = yield this.call(role, executions, sample);
    } catch (cause) {
      const [position, answer] = yield* this.explain(role, executions, cause, sample);
      // Those before it are asked apart, or each later throw would have them scored once more.
      const before = yield* this.answers(role, programs.slice(0, position), sample);
      return [...before, answer, ...(yield* this.answers(role, programs.slice(position + 1), sample))];
    }
    const name = this.nameOf(role);
    const list = name === 'scoreAll' ? returned : [returned];
    if (!isList<unknown>(list) || list.length !== programs.length) {
      const given = isList(list) ? `a list of ${list.length}` : 'no list';
      const fault = `scoreAll returned ${given} for ${plural(programs.length, 'program')}`;
      throw this.writer.blame(programs, fault);
    }
    return executions.map((execution, position) => ({
      errors: copyOf(this.checked(name, execution, list[position], sample)),
      key: execution.key,
    }));
  }

  /** Drives those steps where nothing can wait. */
  atOnce<Result>(role: Role, steps: Generator<unknown, Result>): Result {
    let step = steps.next();
    while (!step.done) step = steps.next(this.refusePromise(this.nameOf(role), step.value));
    return step.value;
  }

  /** What a function returned, if it holds an error for all cases, or for those of the sample. */
  private checked(
    name: string,
    program: ReadonlyGenome,
    returned: unknown,
    sample?: readonly number[],
  ): Errors {
    const { writer } = this;
    if (isError(returned)) return returned;
    if (!isList(returned))
      throw writer.blame([program], `${name} ${faultIn(this.refusePromise(name, returned))}`);
    if (returned.length === 0) throw writer.blame([program], `${name} returned an empty list`);
    for (let index = 0; index < (sample ?? returned).length; index++) {
      const position = sample ? sample[index] : index;
      const each: unknown = returned[position];
      if (!isError(each)) throw writer.blame([program], `${name} ${faultIn(each, ` for case ${position}`)}`);
    }
    return returned;
  }

  throwText(program: ReadonlyGenome, { cause, primitive }: Throw): string {
    const { writer } = this;
    const culprit =
      primitive === undefined
        ? 'A primitive'
        : `The primitive "${writer.vocabulary.entries[primitive].name}"`;
    return `${culprit} threw in ${writer.quote(program)}: ${shortened(messageOf(cause), LONGEST_MESSAGE)}`;
  }

  private nameOf(role: Role): string {
    return role === 'score' && this.problem.definition.scoreAll ? 'scoreAll' : role;
  }

  private call(role: Role, executions: Execution[], sample?: readonly number[]): unknown {
    const { definition, instance } = this.problem;
    const { machine } = this;
    const first = executions[0].candidate(machine);
    if (role === 'test') return testOf(definition, instance)?.(first, instance);
    this.calls++;
    if (definition.score) return definition.score(first, instance, sample);
    const others = executions.slice(1).map((execution) => execution.candidate(machine));
    return definition.scoreAll?.([first, ...others], instance, sample);
  }

  /** Finds the program that threw. If one returned a function or an object, a second call watches what that throws. */
  private *explain(
    role: Role,
    executions: Execution[],
    cause: unknown,
    sample?: readonly number[],
  ): Generator<unknown, [position: number, Answer]> {
    let [suspects, seen] = [executions, cause];
    if (!suspects.some((each) => each.thrownAs(cause)) && suspects.some((each) => each.returnedCode)) {
      suspects = executions.map((execution) => new Execution(execution, this.writer, true));
      try {
        yield this.call(role, suspects, sample);
      } catch (again) {
        seen = again;
      }
    }
    for (const [position, suspect] of suspects.entries()) {
      const thrown = suspect.thrownAs(seen);
      if (thrown) return [position, { errors: Infinity, key: 0, thrown: this.throwText(suspect, thrown) }];
    }
    throw this.writer.blame(executions, `${this.nameOf(role)} threw: ${messageOf(cause)}`, cause);
  }

  private refusePromise(name: string, returned: unknown): unknown {
    if (typeof (returned as PromiseLike<unknown> | undefined)?.then !== 'function') return returned;
    // Left unhandled, its rejection would end the thread in place of this message.
    Promise.resolve(returned).catch(() => {});
    throw new NotAwaited(
      `The problem ${this.writer.module}: ${name} returned a promise. The library's evolve cannot wait for one, but runExperiment and the commands run and evolve --config wait for an async function. Name the module in a config, and use one of those.`,
    );
  }
}
