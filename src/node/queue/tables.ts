import type { Redis } from 'ioredis';
import { digestOfTable, type Tables, tablesNamedBy } from '../../problems/data-tables.js';
import type { Instance } from '../../problems/problem.js';
import { inSharedMemory } from '../runners/threads.js';
import { tablesKey } from './directory.js';

/** Sends the tables that Redis lacks: all at first, and again any that it has lost. */
export async function offerTables(redis: Redis, queue: string, tables: Tables): Promise<void> {
  if (tables.size === 0) return;
  const held = new Set(await redis.hkeys(tablesKey(queue)));
  for (const [digest, bytes] of tables) {
    if (!held.has(digest))
      await redis.hset(tablesKey(queue), digest, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  }
}

/** A worker's copies of one experiment's tables. Each is fetched once, when a batch first needs it. */
export class FetchedTables {
  private readonly fetched = new Map<string, Promise<Uint8Array>>();

  constructor(
    private readonly redis: Redis,
    private readonly queue: string,
  ) {}

  async of(instances: readonly Instance[]): Promise<Tables> {
    const tables = new Map<string, Uint8Array>();
    for (const digest of tablesNamedBy(instances)) {
      const fetching = this.fetched.get(digest) ?? this.fetch(digest);
      this.fetched.set(digest, fetching);
      try {
        tables.set(digest, await fetching);
      } catch (error) {
        this.fetched.delete(digest);
        throw error;
      }
    }
    return tables;
  }

  private async fetch(digest: string): Promise<Uint8Array> {
    const bytes = new Uint8Array((await this.redis.hgetBuffer(tablesKey(this.queue), digest)) ?? []);
    if (digestOfTable(bytes) !== digest)
      throw new Error('its table of data is missing from Redis, or damaged');
    return inSharedMemory(bytes);
  }
}
