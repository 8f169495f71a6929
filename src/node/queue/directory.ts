import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import * as z from 'zod';
import { digestOfTable, type Tables } from '../../problems/digests.js';
import type { ScoreService } from '../modules/score-service.js';

// Each experiment has a BullMQ queue of its own, so a worker never takes a batch that it cannot run. Here the
// two sides find each other. Every engine version must be able to read these entries, if only to refuse.

export const KEY_PREFIX = 'countdown-gp';
const EXPERIMENTS_KEY = `${KEY_PREFIX}:experiments`;

/** How often each side renews its entry. */
export const HEARTBEAT_MS = 500;
const WORKER_GONE_MS = 10_000;
const COORDINATOR_GONE_MS = 30_000;
const SCORES_AT_ONCE = 10_000;

const experimentSchema = z.object({
  name: z.string(),
  /** Stands for its machine and results folder. */
  owner: z.string(),
  engineVersion: z.number(),
  /** File names, by digest. */
  modules: z.record(z.string(), z.string()),
});
export type ExperimentEntry = z.infer<typeof experimentSchema>;

const workerSchema = z.object({
  name: z.string(),
  threads: z.int().min(1),
  refusal: z.string().optional(),
});
export type WorkerEntry = z.infer<typeof workerSchema>;

const stampedSchema = z.object({ at: z.number(), entry: z.unknown() });

// One step, or a worker could write its key just after the experiment had cleared up.
const ANSWER_IF_LISTED = `
  if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then redis.call('HSET', KEYS[2], ARGV[2], ARGV[3]) end`;

function keyOf(queue: string, part: 'workers' | 'tables' | 'scores'): string {
  return `${KEY_PREFIX}:${queue}:${part}`;
}

function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The experiments on one Redis, by the names of their queues, and the workers that have answered each. */
export class Directory {
  constructor(private readonly redis: Redis) {}

  async announce(queue: string, entry: ExperimentEntry): Promise<void> {
    await this.redis.hset(EXPERIMENTS_KEY, queue, await this.stamped(entry));
  }

  async answer(queue: string, workerId: string, entry: WorkerEntry): Promise<void> {
    const keys = [EXPERIMENTS_KEY, keyOf(queue, 'workers')];
    await this.redis.eval(ANSWER_IF_LISTED, keys.length, ...keys, queue, workerId, await this.stamped(entry));
  }

  /** Also removes what coordinators that died have left. One that was only away sends its batches again. */
  async experiments(): Promise<Map<string, ExperimentEntry>> {
    const { live, gone } = await this.read(EXPERIMENTS_KEY, experimentSchema, COORDINATOR_GONE_MS);
    // Where several do this at once, all but one may fail.
    await Promise.allSettled(gone.map((queue) => this.remove(queue)));
    return live;
  }

  async workers(queue: string): Promise<Map<string, WorkerEntry>> {
    const { live, gone } = await this.read(keyOf(queue, 'workers'), workerSchema, WORKER_GONE_MS);
    for (const workerId of gone) await this.leave(queue, workerId);
    return live;
  }

  async leave(queue: string, workerId: string): Promise<void> {
    await this.redis.hdel(keyOf(queue, 'workers'), workerId);
  }

  /** Sends the tables that Redis lacks: all at first, and again any that it has lost. */
  async offerTables(queue: string, tables: Tables): Promise<void> {
    if (tables.size === 0) return;
    const held = new Set(await this.redis.hkeys(keyOf(queue, 'tables')));
    for (const [digest, { buffer, byteOffset, length }] of tables) {
      if (held.has(digest)) continue;
      await this.redis.hset(keyOf(queue, 'tables'), digest, Buffer.from(buffer, byteOffset, length));
    }
  }

  async fetchTable(queue: string, digest: string): Promise<Uint8Array> {
    const bytes = new Uint8Array((await this.redis.hgetBuffer(keyOf(queue, 'tables'), digest)) ?? []);
    if (digestOfTable(bytes) === digest) return bytes;
    throw new Error('its table of data is missing from Redis, or damaged');
  }

  /**
   * Gives a function that brings a cache of scores into step with all others of the experiment, by way of a list
   * of their lines. Only the coordinator makes that list, so that no worker writes it after the end.
   */
  scoreSharer(queue: string, scores: ScoreService, isCoordinator: boolean): () => Promise<void> {
    const key = keyOf(queue, 'scores');
    let taken = 0;
    let sharing = Promise.resolve();
    const share = async (): Promise<void> => {
      const length = await this.redis.llen(key);
      if (length === 0 && isCoordinator) await this.redis.rpush(key, '');
      // Redis has lost the list.
      if (length < taken) taken = 0;
      for (let isInStep = false; !isInStep; ) {
        const lines = await this.redis.lrange(key, taken, taken + SCORES_AT_ONCE - 1);
        taken += lines.length;
        const own = await scores.exchange(lines);
        if (own.length > 0) await this.redis.rpushx(key, ...own);
        isInStep = own.length === 0 && lines.length < SCORES_AT_ONCE;
      }
    };
    return () => (sharing = sharing.then(share, share));
  }

  /** Deletes every key of an experiment. Its entry goes last, so that another can finish the job. */
  async remove(name: string): Promise<void> {
    const queue = this.openQueue(name);
    await queue.obliterate({ force: true }).finally(() => queue.close());
    await this.redis
      .multi()
      .hdel(EXPERIMENTS_KEY, name)
      .del(keyOf(name, 'workers'), keyOf(name, 'tables'), keyOf(name, 'scores'))
      .exec();
  }

  /** Opening it writes no key. */
  openQueue(name: string): Queue {
    const queue = new Queue(name, { connection: this.redis, prefix: KEY_PREFIX, skipMetasUpdate: true });
    // It only repeats the connection's errors.
    return queue.on('error', () => {});
  }

  /** By Redis's clock, since the machines' own may differ. */
  private async now(): Promise<number> {
    const [seconds, microseconds] = await this.redis.time();
    return seconds * 1000 + Math.round(microseconds / 1000);
  }

  private async stamped(entry: object): Promise<string> {
    return JSON.stringify({ at: await this.now(), entry });
  }

  private async read<Entry>(
    key: string,
    schema: z.ZodType<Entry>,
    goneAfterMs: number,
  ): Promise<{ live: Map<string, Entry>; gone: string[] }> {
    const [now, fields] = await Promise.all([this.now(), this.redis.hgetall(key)]);
    const live = new Map<string, Entry>();
    const gone: string[] = [];
    for (const [field, text] of Object.entries(fields)) {
      const stamped = stampedSchema.safeParse(jsonOrNothing(text)).data;
      const entry = schema.safeParse(stamped?.entry).data;
      if (stamped && now - stamped.at > goneAfterMs) gone.push(field);
      else if (entry) live.set(field, entry);
    }
    return { live, gone };
  }
}
