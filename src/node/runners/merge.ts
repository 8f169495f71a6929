import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Summary } from '../../analysis/summary.js';
import { InputError, messageOf } from '../../errors.js';
import { Plan } from '../../experiment/plan.js';
import { ENGINE_VERSION, runId } from '../../experiment/records.js';
import { commandLine, formatCount, indentedList, plural } from '../../format.js';
import { experimentDifferences } from '../store/differences.js';
import { readTables, SCORES_FILE, writeTables } from '../store/files.js';
import { type Manifest, readManifest } from '../store/manifest.js';
import { openResults } from '../store/results.js';
import { ScoreFile } from '../store/scores.js';
import { type Destination, type FolderOptions, fillFolder, type OpenFolder } from './folder.js';

const LINES_PER_WRITE = 1000;
const MISSING_RUNS_NAMED = 5;

function checkSameExperiment(folders: readonly string[], manifests: readonly Manifest[]): void {
  for (const [index, manifest] of manifests.entries()) {
    const changes = experimentDifferences(manifests[0], manifest);
    if (changes.length === 0) continue;
    throw new InputError(
      `${folders[0]} and ${folders[index]} hold different experiments:\n${indentedList(changes)}`,
    );
  }
}

async function copyResults(
  source: string,
  { folder, plan, onWarning }: Destination,
  store: OpenFolder,
): Promise<void> {
  const { instances, runs } = await openResults(source);
  store.addInstances(instances.filter(({ instance }) => !store.solved.has(instance.id)));
  const lines: string[] = [];
  for await (const run of runs()) {
    if (!plan.tick(run)) continue;
    store.noteNodeVersion(run.timing.node);
    if (lines.push(JSON.stringify(run)) === LINES_PER_WRITE) store.addRuns(lines.splice(0));
  }
  store.addRuns(lines);
  // Only a replay needs them, so a shard that came without its tables is still merged.
  const named = instances.map(({ instance }) => instance);
  const tables = await readTables(source, named).catch((error) => onWarning?.(messageOf(error)));
  if (tables) await writeTables(folder, tables);
}

function copyScores(sources: readonly string[], folder: string): void {
  const files = sources.map((source) => join(source, SCORES_FILE)).filter((file) => existsSync(file));
  if (files.length === 0) return;
  const merged = new ScoreFile(join(folder, SCORES_FILE));
  merged.writeTo(join(folder, SCORES_FILE));
  for (const file of files) {
    const scores = new ScoreFile(file);
    for (const [line] of scores.lines()) merged.add(line);
    scores.close();
  }
  merged.close();
}

/** Names the first missing runs, and the shards that they belong to. */
function missingText({ folder, manifest, plan }: Destination, sources: readonly Manifest[]): string {
  const shardCount = sources.find(({ shard }) => shard)?.shard?.count;
  const ids: string[] = [];
  const shards = new Set<number>();
  for (const run of plan.missing()) {
    const [algorithm, instance, repeat] = run;
    if (ids.length < MISSING_RUNS_NAMED) {
      ids.push(runId(manifest.experiment.algorithms[algorithm].name, manifest.instanceIds[instance], repeat));
    }
    if (shardCount) shards.add(plan.shardOf(run, shardCount));
  }
  const names = [...shards].sort((a, b) => a - b).map((index) => `${index}/${shardCount}`);
  const origin = shardCount ? `, from ${shards.size === 1 ? 'shard' : 'shards'} ${names.join(', ')}` : '';
  const missing = plan.total - plan.done;
  return [
    `Missing: ${formatCount(missing)} of ${plural(plan.total, 'run')}${origin}.`,
    indentedList(ids, missing),
    manifest.engineVersion === ENGINE_VERSION
      ? `"run" with the same config and ${commandLine([], { out: folder })} fills them in.`
      : 'Only the release that made the shards can make those.',
  ].join('\n');
}

/** Joins shards of one experiment in `folder`, adding to what that holds already. A repeated run counts once. */
export async function mergeResults(
  sources: readonly string[],
  folder: string,
  options: FolderOptions,
): Promise<Summary> {
  const manifests: Manifest[] = [];
  for (const source of sources) manifests.push(await readManifest(source));
  checkSameExperiment(sources, manifests);
  const isSource =
    existsSync(folder) && sources.some((source) => realpathSync(source) === realpathSync(folder));
  if (isSource && options.overwrite) {
    throw new InputError(`--overwrite would discard ${folder}, which is one of the folders to merge.`);
  }
  const manifest = { ...manifests[0], formerAlgorithms: [], shard: undefined };
  const plan = new Plan(manifest.experiment, manifest.instanceIds);
  const destination = { ...options, folder, manifest, plan, tables: new Map() };
  return fillFolder(destination, async (store) => {
    for (const source of sources) await copyResults(source, destination, store);
    copyScores(sources, folder);
    if (plan.done < plan.total) options.onWarning?.(missingText(destination, manifests));
  });
}
