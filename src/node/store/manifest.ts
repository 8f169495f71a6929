import { readFile } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import * as z from 'zod';
import { InputError, messageOf } from '../../errors.js';
import { withModulePaths } from '../../experiment/algorithm.js';
import type { LoadedExperiment } from '../../experiment/config/resolve.js';
import { parseWith } from '../../experiment/config/validate.js';
import { migrateExperiment } from '../../experiment/migrate.js';
import { MAX_RUNS, type Shard } from '../../experiment/plan.js';
import { type Algorithm, ENGINE_VERSION, type Experiment, FORMAT_VERSION } from '../../experiment/records.js';
import { commandLine } from '../../format.js';
import { problemKindOf } from '../../problems/kinds.js';
import { isRecord } from '../../type-guards.js';
import { readableJson, saveFile } from '../user-files.js';
import { MANIFEST_FILE } from './files.js';

/** What experiment.json says. In memory, modules' paths are absolute; in the file, relative to it. */
export interface Manifest {
  experiment: Experiment;
  engineVersion: number;
  /** The problem as a config gives it, with every instance written out. */
  problemConfig: unknown;
  instanceIds: string[];
  /** Algorithms that have left the config but still have runs, so that one of that name must match. */
  formerAlgorithms: Algorithm[];
  shard?: Shard;
}

// Loose, since only `run` and `replay` need more of an algorithm than its name.
const algorithmsSchema = z.array(z.looseObject({ name: z.string() }));
const fileSchema = z
  .object({
    formatVersion: z.int().min(1),
    engineVersion: z.int(),
    name: z.string(),
    seed: z.union([z.number(), z.string()]),
    repeats: z.int().min(1),
    budget: z.looseObject({}),
    stop: z.string(),
    baseline: z.string().optional(),
    countRevisits: z.boolean().optional(),
    density: z.boolean().optional(),
    algorithms: algorithmsSchema.min(1),
    problem: z.looseObject({}),
    stored: z.object({
      problem: z.looseObject({}),
      instances: z.array(z.string()),
      formerAlgorithms: algorithmsSchema,
      shard: z.object({ index: z.int().min(1), count: z.int().min(1) }).optional(),
    }),
  })
  .refine(
    ({ algorithms, stored, repeats }) => algorithms.length * stored.instances.length * repeats <= MAX_RUNS,
    'it plans more runs than an experiment may have.',
  );

export function checkFormatVersion(file: unknown, place: string): void {
  const version = isRecord(file) ? file.formatVersion : undefined;
  if (typeof version !== 'number' || version <= FORMAT_VERSION) return;
  throw new InputError(
    `${place} has formatVersion ${version}, which is newer than the ${FORMAT_VERSION} that this release reads. Upgrade countdown-gp.`,
  );
}

/** Refuses to add to a folder, or to repeat a run of it, with another engine than the one that made it. */
export function checkEngineVersion(folder: string, { engineVersion }: Pick<Manifest, 'engineVersion'>): void {
  if (engineVersion === ENGINE_VERSION) return;
  const engine = `${engineVersion < ENGINE_VERSION ? 'an earlier' : 'a later'} engine (version ${engineVersion})`;
  const again = commandLine(['countdown-gp', 'run', join(folder, MANIFEST_FILE)], { out: 'NEW_FOLDER' });
  throw new InputError(
    `${folder} was made by ${engine}. This is version ${ENGINE_VERSION}, which cannot repeat its runs or add to them, so nothing was changed.\n` +
      `"report", "plot", "compare" and "export" still read it. To run the same experiment afresh: ${again}`,
  );
}

export function manifestOf({ experiment, instances }: LoadedExperiment, shard?: Shard): Manifest {
  const manifest = {
    experiment,
    engineVersion: ENGINE_VERSION,
    problemConfig: problemKindOf(experiment.problem).writeOut(experiment.problem, instances),
    instanceIds: instances.map(({ id }) => id),
    formerAlgorithms: [],
    shard,
  };
  // Through JSON, so that it compares equal to itself read back from a file.
  return JSON.parse(JSON.stringify(manifest));
}

function withPaths(manifest: Manifest, replace: (path: string) => string): Manifest {
  const moved = <Holder>(holder: Holder): Holder => withModulePaths(holder, replace);
  const { experiment, problemConfig, formerAlgorithms } = manifest;
  return {
    ...manifest,
    experiment: {
      ...experiment,
      problem: moved(experiment.problem),
      algorithms: experiment.algorithms.map(moved),
    },
    problemConfig: moved(problemConfig),
    formerAlgorithms: formerAlgorithms.map(moved),
  };
}

async function readJson(folder: string, file: string): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(file)));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') {
      throw new InputError(`${folder} is not a results folder: there is no ${file}.`);
    }
    const cause = code === 'EISDIR' ? 'it is a folder' : messageOf(error).replace(/\s+/g, ' ');
    throw new InputError(`${file} ${code ? 'cannot be read' : 'is damaged'}: ${cause}.`);
  }
}

export async function readManifest(folder: string): Promise<Manifest> {
  if (folder === '') throw new InputError('The results folder needs a name.');
  const file = join(folder, MANIFEST_FILE);
  const json = migrateExperiment(await readJson(folder, file));
  checkFormatVersion(json, file);
  const { formatVersion: _, engineVersion, problem, stored, ...rest } = parseWith(fileSchema, json, file);
  const manifest = {
    experiment: { ...rest, problem: stored.problem },
    engineVersion,
    problemConfig: problem,
    instanceIds: stored.instances,
    formerAlgorithms: stored.formerAlgorithms,
    shard: stored.shard,
  };
  return withPaths(manifest as unknown as Manifest, (path) => resolve(folder, path));
}

export async function writeManifest(folder: string, manifest: Manifest): Promise<void> {
  const { experiment, engineVersion, problemConfig, instanceIds, formerAlgorithms } = withPaths(
    manifest,
    (path) => relative(folder, path).replaceAll(sep, '/'),
  );
  const { problem, ...rest } = experiment;
  const stored = { problem, instances: instanceIds, formerAlgorithms, shard: manifest.shard };
  const file = { formatVersion: FORMAT_VERSION, engineVersion, ...rest, problem: problemConfig, stored };
  await saveFile(join(folder, MANIFEST_FILE), readableJson(file));
}
