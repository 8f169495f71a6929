import { InputError } from '../../errors.js';
import { Plan } from '../../experiment/plan.js';
import type { Results } from '../../experiment/records.js';
import { instanceJournal, recordsById, runJournal } from './journals.js';
import { readManifest } from './manifest.js';

/**
 * Opens a results folder, finished or not, without running any user's module. Its runs are those of the
 * experiment as it now stands, each once: any that a larger config left behind are passed over.
 */
export async function openResults(folder: string): Promise<Results> {
  const manifest = await readManifest(folder);
  const { experiment, engineVersion, instanceIds } = manifest;
  // An instance is stored before its runs, so opening the runs first is safe while both files grow.
  const runs = runJournal(folder, manifest);
  const instances = instanceJournal(folder);
  const solved = await recordsById(instances);
  return {
    experiment,
    engineVersion,
    instances: instanceIds.flatMap((id) => solved.get(id) ?? []),
    async *runs() {
      const plan = new Plan(experiment, instanceIds);
      for await (const run of runs.entries()) {
        if (!plan.tick(run)) continue;
        if (!solved.has(run.instance.id)) {
          throw new InputError(`${instances.file} lacks ${run.instance.id}. "run" solves it again.`);
        }
        yield run;
      }
    },
  };
}
