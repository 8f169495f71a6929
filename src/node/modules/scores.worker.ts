import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type MessagePort, parentPort, Worker, workerData } from 'node:worker_threads';
import { messageOf } from '../../errors.js';
import type { Answer } from '../../problems/custom/answers.js';
import type { Question, Reply } from '../../problems/custom/calls.js';
import { programsText } from '../../problems/custom/writer.js';
import type { ModuleReference } from '../../problems/problem.js';
import { builtFile } from '../built-file.js';
import { ScoreFile, scoreId, scoreLine } from '../store/scores.js';
import type { Connection, Order, ServiceOptions } from './score-service.js';

const SLOW_MS = 10_000;
/** A call is only suspect when it takes this many times as long as the slowest that has ended. */
const SLOW_FACTOR = 3;
const LOOK_MS = 500;
const BYTES_PER_EXCHANGE = 2 ** 20;

const { file, holds, notices } = workerData as ServiceOptions & { notices: MessagePort };
let slowestMs = 0;

/** A thread in which the module is called. It serves one run at a time, and is started again if it dies. */
class Host {
  /** Oldest first. Their times are counted in looks, so that a suspended process does not seem to have stalled. */
  readonly underWay = new Map<number, { question: Question; ms: number; settle(reply: Reply): void }>();
  private worker: Worker | undefined = this.start();
  private named: unknown;
  private readonly ticker = setInterval(() => this.look(), LOOK_MS);

  constructor(readonly module: ModuleReference) {}

  call(question: Question): Promise<Reply> {
    this.worker ??= this.start();
    this.worker.postMessage(question);
    return new Promise((settle) => this.underWay.set(question.ticket, { question, ms: 0, settle }));
  }

  end(): void {
    clearInterval(this.ticker);
    this.worker?.terminate();
  }

  private start(): Worker {
    let cause: string | undefined;
    return new Worker(builtFile('host.worker.js'), { workerData: this.module })
      .on('message', (reply: Reply) => {
        const call = this.underWay.get(reply.ticket);
        slowestMs = Math.max(slowestMs, call?.ms ?? 0);
        call?.settle(reply);
        this.underWay.delete(reply.ticket);
      })
      .on('error', (error) => {
        cause = messageOf(error);
      })
      .on('exit', (status) => {
        for (const [ticket, { question, settle }] of this.underWay) {
          const failure = `The problem ${question.module} ended its thread: ${cause ?? `it called process.exit(${status})`}. ${programsText(question.programs)}`;
          settle({ ticket, calls: 1, answers: [], failure });
        }
        this.underWay.clear();
        this.worker = undefined;
      });
  }

  private look(): void {
    for (const call of this.underWay.values()) call.ms += LOOK_MS;
    const [oldest] = this.underWay.values();
    if (!oldest || oldest === this.named || oldest.ms < Math.max(SLOW_MS, SLOW_FACTOR * slowestMs)) return;
    this.named = oldest;
    const { module, role, programs } = oldest.question;
    notices.postMessage(
      `The problem ${module}: still waiting for a ${role} after ${Math.round(oldest.ms / 1000)} s. The call may never end. ${programsText(programs)}`,
    );
  }
}

let opened: ScoreFile | undefined;
let destination = holds ? undefined : file;
let isWriting = false;

/** Opened by whoever needs it, so that a fault of the disk is the failure of a call. */
function cache(): ScoreFile {
  opened ??= new ScoreFile(file);
  if (isWriting || (holds && !destination)) return opened;
  const path = destination ?? join(tmpdir(), `countdown-gp-${randomUUID()}`);
  opened.writeTo(path);
  // It lasts for as long as it is open.
  if (!destination) rmSync(path);
  isWriting = true;
  return opened;
}

/** The call that will bring a score, by its id. Another run that needs it waits for that call. */
const awaited = new Map<string, Promise<unknown>>();

async function replyTo(question: Question, host: Host, isOpen: () => boolean): Promise<Reply> {
  if (!question.cache) return host.call(question);
  const { ticket, programs } = question;
  const ids = programs.map(({ rpn }) => scoreId(host.module.digest, question, rpn));
  const answers: (Answer | undefined)[] = [];
  let calls = 0;
  while (isOpen()) {
    for (const [position, id] of ids.entries()) answers[position] ??= cache().get(id);
    const missing = [...ids.keys()].filter((position) => !answers[position]);
    if (missing.length === 0) break;
    const own = missing.filter((position) => !awaited.has(ids[position]));
    if (own.length === 0) {
      await awaited.get(ids[missing[0]]);
      continue;
    }
    const call = host.call({ ...question, programs: own.map((position) => programs[position]) });
    for (const position of own) awaited.set(ids[position], call);
    // This goes on before any run that waits for the same call, which then finds the scores stored.
    const reply = await call;
    for (const position of own) awaited.delete(ids[position]);
    calls += reply.calls;
    if (reply.failure) return { ...reply, calls };
    for (const [index, position] of own.entries()) {
      answers[position] = reply.answers[index];
      cache().add(scoreLine(ids[position], reply.answers[index]));
    }
  }
  return { ticket, calls, answers: answers as Answer[] };
}

const idleHosts: Host[] = [];
let uncountedCalls = 0;

function serve({ port, bell, module, isCheck }: Connection): void {
  // The first host loads while the check's own thread does.
  let host = isCheck ? new Host(module) : undefined;
  let isOpen = true;
  port.on('message', async (question: Question) => {
    host ??= idleHosts.pop() ?? new Host(module);
    const reply = await replyTo(question, host, () => isOpen).catch(
      (error): Reply => ({ ticket: question.ticket, calls: 0, answers: [], failure: messageOf(error) }),
    );
    uncountedCalls += reply.calls;
    const calls = isCheck || question.role === 'test' ? 0 : uncountedCalls;
    uncountedCalls -= calls;
    port.postMessage({ ...reply, calls });
    Atomics.add(bell, 0, 1);
    Atomics.notify(bell, 0);
  });
  port.on('close', () => {
    isOpen = false;
    if (host?.underWay.size) host.end();
    else if (host) idleHosts.push(host);
  });
}

let bytesGiven = 0;

/** Adds the lines that were scored elsewhere, and gives some of the cache's own that it has not given yet. */
function exchange(lines: string[]): string[] {
  const own: string[] = [];
  const from = bytesGiven;
  for (const [line, start] of cache().lines(from)) {
    if (start - from > BYTES_PER_EXCHANGE) break;
    own.push(line);
    bytesGiven = start + Buffer.byteLength(line) + 1;
  }
  const hasGivenAll = bytesGiven === cache().size;
  for (const line of lines) cache().add(line);
  // What came from elsewhere need not go back there.
  if (hasGivenAll) bytesGiven = cache().size;
  return own;
}

parentPort?.on('message', (order: Order) => {
  if ('module' in order) serve(order);
  else if ('lines' in order) order.port.postMessage(exchange(order.lines));
  else destination = order.writeTo;
});
