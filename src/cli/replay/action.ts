import { Lineage } from '../../engine/lineage.js';
import { ancestryOf } from '../../experiment/inspect.js';
import { modulePathsOf } from '../../experiment/module-references.js';
import { ENGINE_VERSION } from '../../experiment/records.js';
import { startRun } from '../../experiment/run-one.js';
import { loadModules } from '../../node/modules/modules.js';
import { areOtherEngines, NODE_VERSION_EFFECT } from '../../node/store/node-versions.js';
import { differingFields, findRun } from '../../node/store/replay.js';
import { readTables } from '../../node/store/tables.js';
import { presenterOf } from '../../problems/kinds.js';
import { guardAgainstModules, print, printJson, warn } from '../output/output.js';
import { showLiveRun } from '../output/show-run.js';
import { ancestryLines, operatorLines } from './lineage-text.js';

interface ReplayFlags {
  json?: boolean;
  ancestry?: boolean;
}

export async function replayRun(folder: string, id: string, { json, ancestry }: ReplayFlags): Promise<void> {
  guardAgainstModules();
  const { run: stored, job, engineVersion } = await findRun(folder, id);
  if (engineVersion !== ENGINE_VERSION) {
    warn(
      `This run was made by engine version ${engineVersion}, and this is ${ENGINE_VERSION}, so it may differ.`,
    );
  }
  const modules = await loadModules(modulePathsOf(job.problem, [job.algorithm]));
  const tables = await readTables(folder, [job.truth.instance]);
  const lineage = ancestry ? new Lineage() : undefined;
  const live = startRun(job, new Map([...modules, ...tables]), { lineage });
  while (json && !live.finished) live.step();
  const run = json ? live.result() : showLiveRun(live);
  const traced = lineage && {
    ancestry: ancestryOf(lineage, live.assembly),
    operators: [...lineage.uses.values()].sort((a, b) => b.uses - a.uses),
  };
  if (traced && !json) {
    const lines = [
      ...ancestryLines(traced.ancestry, presenterOf(job.problem)),
      '',
      ...operatorLines(traced.operators),
    ];
    print(`\n${lines.join('\n')}\n`);
  }
  const differing = differingFields(stored, run);
  const identical = differing.length === 0;
  if (json) printJson({ identical, run, ...traced });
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
