import { appendFileSync, createReadStream, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError, messageOf } from '../../errors.js';
import { keyText } from '../../experiment/config/validate.js';
import { migrateInstance, migrateRun } from '../../experiment/migrate.js';
import { type InstanceRecord, type Run, runId } from '../../experiment/records.js';
import { INSTANCES_FILE, RUNS_FILE } from './files.js';
import type { Manifest } from './manifest.js';

const NEWLINE = 0x0a;
const UTF8 = new TextDecoder();

/** Each line with its line end, which the last may lack. They stay bytes, since a torn one is cut off by offset. */
async function* linesOf(file: string, size: number): AsyncGenerator<Buffer> {
  if (size === 0) return;
  const pieces: Buffer[] = [];
  for await (const chunk of createReadStream(file, { end: size - 1 }) as AsyncIterable<Buffer>) {
    let start = 0;
    for (let stop = chunk.indexOf(NEWLINE); stop >= 0; stop = chunk.indexOf(NEWLINE, start)) {
      yield Buffer.concat([...pieces.splice(0), chunk.subarray(start, stop + 1)]);
      start = stop + 1;
    }
    pieces.push(chunk.subarray(start));
  }
  yield Buffer.concat(pieces);
}

/**
 * An append-only file of JSON lines. It is read as it stood when opened, so that every pass sees the same
 * records while another process adds to it.
 */
export class Journal<Entry> {
  private readonly size: number;
  /** The last whole line, once a pass has reached the end. */
  private lastWhole: { end: number; terminated: boolean } | undefined;

  /** `faultOf` says what is wrong with a parsed and migrated line, if anything. */
  constructor(
    readonly file: string,
    private readonly migrate: (value: unknown) => unknown,
    private readonly faultOf: (value: unknown) => string | undefined,
  ) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new InputError(`${file} is a folder, where a file should be.`);
    this.size = stats?.size ?? 0;
  }

  /** A last line that is no JSON was torn by a crash, and is passed over. Any other damage is an error. */
  async *entries(): AsyncGenerator<Entry> {
    let whole = { end: 0, terminated: true };
    let tornLine: number | undefined;
    let number = 0;
    let end = 0;
    for await (const line of linesOf(this.file, this.size)) {
      number++;
      end += line.length;
      const text = UTF8.decode(line);
      if (text.trim() === '') continue;
      if (tornLine) throw this.damage(tornLine, 'it is not JSON');
      let value: unknown;
      try {
        value = this.migrate(JSON.parse(text));
      } catch {
        // Cutting this off as one torn line would lose every record in it.
        if (text.includes('}\r{'))
          throw new InputError(`${this.file} ends its lines with CR. Save it with LF.`);
        tornLine = number;
        continue;
      }
      const fault = this.faultOf(value);
      if (fault) throw this.damage(number, fault);
      whole = { end, terminated: line.at(-1) === NEWLINE };
      yield value as Entry;
    }
    this.lastWhole = whole;
  }

  /** Cuts off a torn last line, so that new lines start clean. Only after a whole pass of `entries`. */
  mend(): void {
    const { end, terminated } = this.lastWhole ?? { end: this.size, terminated: true };
    if (end < this.size) truncateSync(this.file, end);
    this.write(terminated ? '' : '\n');
  }

  /** Synchronous, so that lines never interleave and none waits in memory when the process is killed. */
  append(lines: readonly string[]): void {
    if (lines.length > 0) this.write(`${lines.join('\n')}\n`);
  }

  private write(text: string): void {
    try {
      appendFileSync(this.file, text);
    } catch (cause) {
      const advice = 'What is stored is safe, and the same command goes on from there.';
      throw new Error(`Cannot write ${this.file}: ${messageOf(cause)}. ${advice}`, { cause });
    }
  }

  private damage(number: number, fault: string): InputError {
    return new InputError(
      `${this.file} is damaged at line ${number}: ${fault}. Delete that line, and "run" makes it again.`,
    );
  }
}

const count = z.int().min(0);
const instance = z.object({ id: z.string() });
const present = z.custom((value) => value !== undefined);
const rows = z.custom((value) => Array.isArray(value) && value.every(Array.isArray));
const timing = z.object({ ms: z.number(), node: z.string().max(40).optional() });

export const goalSchema = z.object({ error: z.number().nullable(), length: z.number().nullable() });
const instanceSchema = z.object({
  instance,
  optimum: present,
  goal: goalSchema,
  solvers: z.array(z.object({ expressions: z.number(), timing })),
});

const runSchema = z.object({
  id: z.string(),
  algorithm: z.string(),
  repeat: count,
  seed: z.string(),
  instance,
  best: present,
  optimum: present,
  evaluations: count,
  generations: count,
  evaluationsToClosest: count.nullable(),
  generationsToClosest: count.nullable(),
  evaluationsToOptimal: count.nullable(),
  history: z.object({ improvements: rows, generations: rows }),
  timing,
});

function faultIn(schema: z.ZodType, value: unknown): string | undefined {
  const path = schema.safeParse(value).error?.issues[0].path;
  return path && (path.length > 0 ? `its "${keyText(path)}" is missing or wrong` : 'it is not an object');
}

/** What is wrong with a value that should be a run, if anything. */
export function faultInRun(value: unknown): string | undefined {
  return faultIn(runSchema, value);
}

export function runJournal(folder: string, { experiment, formerAlgorithms }: Manifest): Journal<Run> {
  const names = new Set([...experiment.algorithms, ...formerAlgorithms].map(({ name }) => name));
  const faultInContent = ({ id, algorithm, instance, repeat }: Run): string | undefined => {
    if (!names.has(algorithm)) return 'its algorithm is no part of this experiment';
    return id === runId(algorithm, instance.id, repeat)
      ? undefined
      : 'its id does not match its other fields';
  };
  return new Journal(
    join(folder, RUNS_FILE),
    migrateRun,
    (value) => faultInRun(value) ?? faultInContent(value as Run),
  );
}

export function instanceJournal(folder: string): Journal<InstanceRecord> {
  return new Journal(join(folder, INSTANCES_FILE), migrateInstance, (value) =>
    faultIn(instanceSchema, value),
  );
}

export async function recordsById(journal: Journal<InstanceRecord>): Promise<Map<string, InstanceRecord>> {
  const records = new Map<string, InstanceRecord>();
  for await (const record of journal.entries()) records.set(record.instance.id, record);
  return records;
}
