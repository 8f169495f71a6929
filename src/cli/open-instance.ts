import { modulePathsOf } from '../experiment/algorithm.js';
import type { LoadedExperiment } from '../experiment/config/resolve.js';
import { choose } from '../experiment/single-run.js';
import { loadExperiment } from '../node/config/load.js';
import { loadModules } from '../node/modules/modules.js';
import { ScoreService } from '../node/modules/score-service.js';
import { presenterOf } from '../problems/kinds.js';
import type { Attachments, Instance } from '../problems/problem.js';
import { warn } from './output/output.js';

/** A config's instance that `--instance` names, or its first, with all that this thread needs to work on it. */
export async function openInstance(
  config: string,
  wanted: string | undefined,
  set: string[] | undefined,
): Promise<LoadedExperiment & { instance: Instance; attachments: Attachments }> {
  const scores = new ScoreService({}, { onWarning: warn });
  const loaded = await loadExperiment(config, { set, onWarning: warn }, () => scores);
  const { problem, algorithms } = loaded.experiment;
  const namesOf = (item: Instance): string[] => [item.id, presenterOf(problem).label(item)];
  const instance = choose(loaded.instances, wanted, namesOf, '--instance: the config has no instance');
  const modules = await loadModules(modulePathsOf(problem, algorithms));
  return {
    ...loaded,
    instance,
    attachments: new Map([...modules, ...loaded.tables, ...scores.attachmentsFor(problem)]),
  };
}
