import type { Instance } from './problem.js';

/**
 * Data that is too large to be part of an instance, by digest. It is stored once in a results folder, and
 * sent once to each process that needs it.
 */
export type Tables = ReadonlyMap<string, Uint8Array>;

export const TABLE_FOLDER = 'data';
export const TABLE_EXTENSION = '.table';

export const isDigest = (text: string): boolean => /^[0-9a-f]{64}$/.test(text);

/** Within a results folder. */
export function tablePathOf(digest: string): string {
  return `${TABLE_FOLDER}/${digest}${TABLE_EXTENSION}`;
}

/** Its SHA-256. */
export async function digestOfTable(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function tablesNamedBy(instances: readonly Instance[]): string[] {
  return [...new Set(instances.flatMap(({ table }) => table ?? []))];
}
