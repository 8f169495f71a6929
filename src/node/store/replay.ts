import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../errors.js';
import { algorithmSchema } from '../../experiment/config/schema.js';
import { parseWith } from '../../experiment/config/validate.js';
import type { Run, RunJob } from '../../experiment/records.js';
import { openResults } from './results.js';

interface StoredRun {
  run: Run;
  /** The job that made it. */
  job: RunJob;
  engineVersion: number;
}

export async function findRun(folder: string, id: string): Promise<StoredRun> {
  const { experiment, engineVersion, instances, runs } = await openResults(folder);
  const { seed, budget, stop, problem, algorithms } = experiment;
  let example: string | undefined;
  for await (const run of runs()) {
    example ??= run.id;
    if (run.id !== id) continue;
    const algorithm = algorithms.find(({ name }) => name === run.algorithm);
    const truth = instances.find(({ instance }) => instance.id === run.instance.id);
    parseWith(algorithmSchema, algorithm, `${folder}: the algorithm ${run.algorithm}`);
    const job = { seed, budget, stop, problem, truth, algorithm, repeat: run.repeat } as RunJob;
    return { run, job, engineVersion };
  }
  const help = example ? ` The ids are in runs.csv, and look like "${example}".` : '';
  throw new InputError(`${folder} holds no run "${id}".${help}`);
}

/** The fields in which a rerun differs from the stored run, its timing aside. */
export function differingFields(stored: Run, rerun: Run): string[] {
  const again = JSON.parse(JSON.stringify(rerun));
  const fields = Object.entries(stored).filter(([field]) => field !== 'timing');
  return fields.filter(([field, value]) => !isDeepStrictEqual(value, again[field])).map(([field]) => field);
}
