import { modulePathsOf } from '../../experiment/module-references.js';
import { ENGINE_VERSION } from '../../experiment/records.js';
import { runOne } from '../../experiment/run-one.js';
import { loadModules } from '../../node/modules/modules.js';
import { areOtherEngines, NODE_VERSION_EFFECT } from '../../node/store/node-versions.js';
import { differingFields, findRun } from '../../node/store/replay.js';
import { readTables } from '../../node/store/tables.js';
import { guardAgainstModules, print, printJson, warn } from '../output/output.js';
import { showRun } from '../output/show-run.js';

export async function replayRun(folder: string, id: string, json = false): Promise<void> {
  guardAgainstModules();
  const { run: stored, job, engineVersion } = await findRun(folder, id);
  if (engineVersion !== ENGINE_VERSION) {
    warn(
      `This run was made by engine version ${engineVersion}, and this is ${ENGINE_VERSION}, so it may differ.`,
    );
  }
  const modules = await loadModules(modulePathsOf(job.problem, [job.algorithm]));
  const tables = await readTables(folder, [job.truth.instance]);
  const run = (json ? runOne : showRun)(job, new Map([...modules, ...tables]));
  const differing = differingFields(stored, run);
  const identical = differing.length === 0;
  if (json) printJson({ identical, run });
  else
    print(
      identical ? 'Identical to the stored run.' : `Differs from the stored run in ${differing.join(', ')}.`,
    );
  if (identical) return;
  process.exitCode = 1;
  const [then, now] = [stored.timing.node, process.versions.node];
  if (areOtherEngines(then, now)) {
    warn(`The stored run was made by Node ${then}, and this is Node ${now}. ${NODE_VERSION_EFFECT}`);
  } else if (then === undefined) {
    warn(`The stored run may have been made by another Node than this, ${now}. ${NODE_VERSION_EFFECT}`);
  }
}
