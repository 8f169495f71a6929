import { appendFileSync, closeSync, existsSync, fstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { messageOf } from '../../errors.js';
import { formatCount } from '../../format.js';
import type { Answer } from '../../problems/custom/answers.js';
import type { Question } from '../../problems/custom/calls.js';

/** The most that a Map holds. */
const MAX_SCORES = 2 ** 24;
const NEWLINE = 0x0a;
/** A line begins with its id, which says what was asked, and its answer follows from here on. */
const ANSWER = ',"errors":';

/** JSON has null for NaN and Infinity, which rank alike. */
const error = z.union([z.number().min(0), z.null().transform(() => Infinity)]);
const answerSchema = z.object({
  errors: z.union([error, z.array(error).min(1)]),
  key: z.int().optional(),
  thrown: z.string().optional(),
});

export function scoreId(digest: string, { instance, role, sample }: Question, rpn: string): string {
  return JSON.stringify({ module: digest.slice(0, 16), instance, role, sample, rpn }).slice(0, -1);
}

export function scoreLine(id: string, answer: Answer): string {
  return `${id},${JSON.stringify(answer).slice(1)}`;
}

function idIn(line: string): string {
  return line.slice(0, line.indexOf(ANSWER));
}

/** Nothing for a line that is torn or damaged, whose program is simply scored again. */
function answerIn(line: string): Answer | undefined {
  try {
    return answerSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** FNV-1a, cut to the integers that a Map holds unboxed. */
function hashOf(id: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < id.length; index++) hash = Math.imul(hash ^ id.charCodeAt(index), 0x01000193);
  return hash >> 1;
}

/** The cache of a costly module: a file of JSON lines. Memory holds only where each line starts, however long it is. */
export class ScoreFile {
  /** By the hash of a line's id, or by the next number that was free. */
  private readonly starts = new Map<number, number>();
  /** Lines that wait for `writeTo`, by id. */
  private readonly held = new Map<string, string>();
  private descriptor: number | undefined;
  private written: string | undefined;

  constructor(file?: string) {
    if (file && existsSync(file)) this.descriptor = openSync(file, 'r');
    for (const [line, start] of this.lines()) this.index(idIn(line), start);
  }

  /** From now on lines are written as they come, to the file that was read or to a new one. */
  writeTo(file: string): void {
    this.close();
    mkdirSync(dirname(file), { recursive: true });
    this.descriptor = openSync(file, 'a+');
    this.written = file;
    const last = Buffer.from([NEWLINE]);
    readSync(this.descriptor, last, 0, 1, Math.max(this.size - 1, 0));
    if (last[0] !== NEWLINE) this.append('');
    for (const [id, line] of this.held) this.index(id, this.append(line));
    this.held.clear();
  }

  get size(): number {
    return this.descriptor === undefined ? 0 : fstatSync(this.descriptor).size;
  }

  get(id: string): Answer | undefined {
    const held = this.held.get(id);
    if (held) return answerIn(held);
    for (let hash = hashOf(id); this.starts.has(hash); hash++) {
      const [[line] = ['']] = this.lines(this.starts.get(hash));
      const answer = idIn(line) === id && answerIn(line);
      if (answer) return answer;
    }
    return undefined;
  }

  /** Passes over a line that is known or damaged. */
  add(line: string): void {
    const id = idIn(line);
    if (this.get(id) || !answerIn(line)) return;
    if (this.starts.size + this.held.size >= MAX_SCORES)
      throw new Error(
        `The cache is full at ${formatCount(MAX_SCORES)} scores. Leave out cache, or split the experiment.`,
      );
    if (this.written) this.index(id, this.append(line));
    else this.held.set(id, line);
  }

  /** Each line of the file from a byte on, with its start. */
  *lines(from: number = 0): Generator<[line: string, start: number]> {
    let buffer = Buffer.allocUnsafe(2048);
    for (let start = from; this.descriptor !== undefined; ) {
      const chunk = buffer.subarray(0, readSync(this.descriptor, buffer, 0, buffer.length, start));
      let next = 0;
      for (let end = chunk.indexOf(NEWLINE); end >= 0; next = end + 1, end = chunk.indexOf(NEWLINE, next))
        yield [chunk.toString('utf8', next, end), start + next];
      if (chunk.length < buffer.length) break;
      if (next === 0) buffer = Buffer.allocUnsafe(4 * buffer.length);
      start += next;
    }
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }

  private index(id: string, start: number): void {
    let hash = hashOf(id);
    while (this.starts.has(hash)) hash++;
    this.starts.set(hash, start);
  }

  /** Gives the line's start. */
  private append(line: string): number {
    try {
      appendFileSync(this.descriptor as number, `${line}\n`);
    } catch (cause) {
      throw new Error(`Cannot write ${this.written}: ${messageOf(cause)}.`, { cause });
    }
    return this.size - Buffer.byteLength(line) - 1;
  }
}
