import { countdownTuning } from '../countdown/tuning.js';
import { tablePathOf } from '../data-tables.js';
import type { ProblemKind } from '../problem.js';
import type { RegressionBest } from './answer.js';
import { freshData } from './benchmarks/points.js';
import { expandData } from './expand.js';
import { grammarOf, type RegressionInstance, setupOf } from './instance.js';
import { regressionPresenter } from './presenter.js';
import { proveFormulas } from './proof.js';
import {
  type DataSource,
  type RegressionConfig,
  type RegressionSettings,
  regressionSchema,
  sourcesOf,
} from './schema.js';
import { hasWeights } from './setup.js';
import { regressionTask } from './task.js';
import { regressionTuning } from './tuning.js';

function sourceOf({ benchmark, seed, name, dataDigest }: RegressionInstance): DataSource {
  if (!benchmark) return { file: tablePathOf(dataDigest as string), name };
  return seed === undefined ? benchmark : { benchmark, seed };
}

function benchmarkOf(source: DataSource): string | undefined {
  if (typeof source === 'string') return source;
  return 'benchmark' in source ? source.benchmark : undefined;
}

export const regressionKind: ProblemKind<
  RegressionConfig,
  RegressionSettings,
  RegressionInstance,
  RegressionBest
> = {
  schema: regressionSchema,
  defaultAlgorithms: ['tree', 'rpn', 'random'],
  tuning(config, representation) {
    // An algorithm has one set of options for all instances, and those for sums serve either kind.
    const grammars = sourcesOf(config).map((source) => grammarOf(config, benchmarkOf(source)));
    // Sums set no weights, which count only where an algorithm asks for mixed mutation.
    const { mutationWeights } = countdownTuning(representation);
    return { mutationWeights, ...regressionTuning(grammars.find(hasWeights) ?? grammars[0]) };
  },
  expand: expandData,
  writeOut: (settings, instances) => ({ ...settings, data: instances.map(sourceOf) }),
  groundTruth: (settings, instance, attachments) =>
    proveFormulas(setupOf(settings, instance, attachments), settings.exact, instance.benchmark !== undefined),
  task(settings, instance, attachments) {
    const { benchmark } = instance;
    return regressionTask(
      setupOf(settings, instance, attachments),
      benchmark && (() => freshData(benchmark)),
    );
  },
  presenter: () => regressionPresenter,
};
