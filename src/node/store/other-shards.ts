import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { InstanceRecord } from '../../experiment/records.js';
import { sharedDifferences } from './differences.js';
import { INSTANCES_FILE } from './files.js';
import { instanceJournal } from './journals.js';
import { type Manifest, readManifest } from './manifest.js';

async function holdsShardOf(manifest: Manifest, folder: string): Promise<boolean> {
  if (!existsSync(join(folder, INSTANCES_FILE))) return false;
  const other = await readManifest(folder);
  return other.shard !== undefined && sharedDifferences(other, manifest).length === 0;
}

/** What other shards of the experiment have solved by now, in the folders beside this one. It only reads. */
export async function* solvedByOtherShards(
  folder: string,
  manifest: Manifest,
): AsyncGenerator<InstanceRecord> {
  const own = resolve(folder);
  for (const name of await readdir(dirname(own)).catch(() => [])) {
    const other = join(dirname(own), name);
    try {
      if (other !== own && (await holdsShardOf(manifest, other))) yield* instanceJournal(other).entries();
    } catch {
      // What a damaged or vanishing folder cannot give is solved here.
    }
  }
}
