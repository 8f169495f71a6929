import type { ReadonlyGenome } from '../../engine/genome.js';
import { type Answer, ModuleCaller, type Role } from './answers.js';
import { type CustomInstance, type Definition, instancesOf } from './definition.js';
import type { Writer } from './writer.js';

/** One call of a costly module, as data. */
export interface Question {
  ticket: number;
  /** As messages name it. */
  module: string;
  instance: string;
  role: Role;
  sample?: readonly number[];
  cache?: boolean;
  programs: (ReadonlyGenome & { rpn: string; expression: string })[];
}

export type Reply = { ticket: number; calls: number; answers: Answer[]; failure?: string };

/** The way to a costly module. It blocks, so that a search can stay a plain generator. */
export interface ScoreChannel {
  send(question: Question): void;
  /** Waits for the next reply, in whatever order they come. */
  receive(): Reply;
}

/** Its name among a run's attachments. */
export const SCORE_CHANNEL = 'score channel';

export function callerFor(definition: Definition, { module, instance: name }: Question): ModuleCaller {
  const instance = instancesOf(definition).find((each) => each.name === name) as { name: string };
  return new ModuleCaller({ definition, instance, module });
}

/** Makes each call on the spot, and keeps its cache in memory. */
export function directChannel(definition: Definition): ScoreChannel {
  const known = new Map<string, Answer>();
  const questions: Question[] = [];
  return {
    send: (question) => questions.push(question),
    receive() {
      const question = questions.shift() as Question;
      const { ticket, instance, role, sample, cache, programs } = question;
      const caller = callerFor(definition, question);
      const idOf = ({ rpn }: { rpn: string }): string => JSON.stringify([instance, role, sample, rpn]);
      const missing = programs.filter((program) => !known.has(idOf(program)));
      const fresh = caller.atOnce(role, caller.answers(role, missing, sample));
      if (cache) for (const [position, each] of missing.entries()) known.set(idOf(each), fresh[position]);
      const answers = cache ? programs.map((each) => known.get(idOf(each)) as Answer) : fresh;
      return { ticket, calls: caller.calls, answers };
    },
  };
}

interface Call {
  question: Question;
  reply?: Reply;
}

/** A program's place in a call. */
type Turn = { rpn: string; call: Call; position: number };

/** A run that has failed may leave replies in a channel, so no ticket is given twice. */
let tickets = 0;

/**
 * Keeps up to `concurrency` calls under way for the programs that a run will ask about next. The run hears of each
 * answer, and of each failure, only in its turn, so the order in which they come changes nothing.
 */
export class CallQueue {
  private calls = 0;
  private turns: Turn[] = [];
  private unsent: Call[] = [];
  private readonly underWay = new Map<number, Call>();

  constructor(
    private readonly problem: CustomInstance,
    private readonly channel: ScoreChannel,
    private readonly writer: Writer,
  ) {}

  prepare(programs: readonly ReadonlyGenome[], sample?: readonly number[]): void {
    this.turns = this.turnsOf('score', programs, sample);
    this.unsent = [...new Set(this.turns.map(({ call }) => call))].reverse();
    this.turns.reverse();
  }

  answer(role: Role, program: ReadonlyGenome, sample?: readonly number[]): Answer {
    const next = this.turns.at(-1);
    const isNext =
      role === 'score' &&
      next?.call.question.sample === sample &&
      next?.rpn === this.writer.write(program).rpn;
    const { call, position } = isNext ? (this.turns.pop() as Turn) : this.turnsOf(role, [program], sample)[0];
    if (!isNext) this.unsent.push(call);
    const { concurrency = 1 } = this.problem.definition;
    while (!call.reply) {
      while (this.underWay.size < concurrency && this.unsent.length > 0) this.send(this.unsent.pop() as Call);
      this.receive();
    }
    if (call.reply.failure) throw new Error(call.reply.failure);
    return call.reply.answers[position];
  }

  /** Waits for the calls that a run which met its goal has left under way, and counts all. */
  tally(): number {
    while (this.underWay.size > 0) this.receive();
    return this.calls;
  }

  private turnsOf(role: Role, programs: readonly ReadonlyGenome[], sample?: readonly number[]): Turn[] {
    const { definition, instance, module } = this.problem;
    const { cache, scoreAll } = definition;
    const byRpn = new Map<string, Turn>();
    let call: Call | undefined;
    return programs.map((program) => {
      const text = this.writer.write(program);
      const same = cache && byRpn.get(text.rpn);
      if (same) return same;
      if (!call || !scoreAll)
        call = {
          question: { ticket: ++tickets, module, instance: instance.name, role, sample, cache, programs: [] },
        };
      const { length } = program;
      const genes = Array.from({ length }, (_, index) => program.genes[index]);
      const position = call.question.programs.push({ genes, length, ...text }) - 1;
      const turn = { rpn: text.rpn, call, position };
      byRpn.set(text.rpn, turn);
      return turn;
    });
  }

  private send(call: Call): void {
    this.underWay.set(call.question.ticket, call);
    this.channel.send(call.question);
  }

  private receive(): void {
    const reply = this.channel.receive();
    const call = this.underWay.get(reply.ticket);
    if (call) call.reply = reply;
    this.underWay.delete(reply.ticket);
    this.calls += reply.calls;
  }
}
