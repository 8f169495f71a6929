import { InputError } from '../../errors.js';
import { suggestion } from '../../experiment/config/validate.js';
import type { LiveRun } from '../../experiment/live-run.js';
import { modulePathsOf } from '../../experiment/module-references.js';
import { startRun } from '../../experiment/run-one.js';
import { indentedList } from '../../format.js';
import { loadExperiment } from '../../node/config/load.js';
import { loadModules } from '../../node/modules/modules.js';
import { problemKindOf } from '../../problems/kinds.js';
import { warn } from '../output/output.js';
import type { EvolveFlags } from './flags.js';

/** The item that `wanted` names, or the first. An item's first name is the one that messages show. */
function choose<Item>(
  items: Item[],
  noun: string,
  wanted: string | undefined,
  namesOf: (item: Item) => string[],
): Item {
  if (wanted === undefined) return items[0];
  const found =
    items.find((item) => namesOf(item)[0] === wanted) ?? items.find((item) => namesOf(item).includes(wanted));
  if (found) return found;
  const names = items.map((item) => namesOf(item)[0]);
  const help = suggestion(wanted, names) || ` It has:\n${indentedList(names)}`;
  throw new InputError(`--${noun}: the config has no ${noun} "${wanted}".${help}`);
}

/** Without a seed or other flags, this is the run that `run` stores as repeat 0. */
export async function startFromConfig(config: string, flags: EvolveFlags): Promise<LiveRun> {
  const { representation, preset, population, evaluations, generations, set = [] } = flags;
  const options = Object.entries({ representation, preset, population })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${value}`);
  const { experiment, instances, tables } = await loadExperiment(config, {
    set: [...options, ...set],
    onWarning: warn,
  });
  const { seed, stop, problem, algorithms } = experiment;
  const kind = problemKindOf(problem);
  const presenter = kind.presenter(problem);
  const algorithm = choose(algorithms, 'algorithm', flags.algorithm, ({ name }) => [name]);
  const instance = choose(instances, 'instance', flags.instance, (item) => [item.id, presenter.label(item)]);
  const attachments = new Map([...(await loadModules(modulePathsOf(problem, [algorithm]))), ...tables]);
  const budget = (evaluations ?? generations) ? { evaluations, generations } : experiment.budget;
  const truth = { instance, ...kind.groundTruth(problem, instance, attachments) };
  return startRun({ seed, budget, stop, problem, truth, algorithm, repeat: 0 }, attachments, {
    seed: flags.seed,
  });
}
