import type { Tree } from '../../engine/program-tree.js';
import { InputError } from '../../errors.js';
import { tablePathOf } from '../digests.js';
import type { Presenter, ProblemKind } from '../problem.js';
import type { RegressionBest } from './answer.js';
import { freshData } from './benchmarks.js';
import { compileFormula } from './compile.js';
import {
  benchmarkInstance,
  type DataSource,
  expandData,
  type RegressionConfig,
  regressionSchema,
  settingsOf,
  sourcesOf,
} from './config.js';
import { type Formula, parseFormula } from './formula/formula.js';
import { formulaJavaScript, formulaPython, numberText } from './formula/notation.js';
import { grammarFor, type RegressionInstance, type RegressionSettings, setupOf } from './instance.js';
import { formulaSpace, proveFormulas } from './proof.js';
import { hasWeights } from './setup.js';
import { regressionTask, regressionTuning } from './task.js';

const asText = ({ label, children }: Formula): Tree => ({
  label: typeof label === 'number' ? numberText(label) : label,
  children: children.map(asText),
});

function presenter(settings: RegressionSettings): Presenter<RegressionInstance, RegressionBest> {
  const { operators, nguyenOperators = [] } = settings;
  return {
    errorName: 'error',
    errorMeaning: "Error: the root mean squared error on the training rows, in the target's unit.",
    conditions: ({ benchmark }) =>
      `with the operators ${grammarFor(settings, benchmark).operators.join(' ')}`,
    instanceName: 'data set',
    label: ({ name }) => name,
    size: { name: 'training rows', of: ({ rows }) => rows },
    view({ expression, rpn, names = {}, categories }) {
      const formula = parseFormula(rpn, [...operators, ...nguyenOperators]);
      const naming = { variables: Object.keys(names), names: Object.values(names), categories };
      const forms = [
        { label: 'RPN', lines: [rpn] },
        { label: 'JavaScript', lines: [formulaJavaScript(formula, naming)] },
        { label: 'Python', lines: [formulaPython(formula, naming)] },
      ];
      return { text: expression, tree: asText(formula), forms };
    },
    references: [],
  };
}

function sourceOf({ benchmark, seed, name, dataDigest }: RegressionInstance): DataSource {
  if (!benchmark) return { file: tablePathOf(dataDigest as string), name };
  return seed === undefined ? benchmark : { benchmark, seed };
}

export const regressionKind: ProblemKind<
  RegressionConfig,
  RegressionSettings,
  RegressionInstance,
  RegressionBest
> = {
  schema: regressionSchema,
  defaultAlgorithms: ['tree', 'rpn', 'random'],
  tuning(config) {
    // An algorithm has one set of options for all instances, and those for sums serve either kind.
    const grammars = sourcesOf(config).map((source) =>
      grammarFor(settingsOf(config), 'benchmark' in source ? source.benchmark : undefined),
    );
    return regressionTuning(grammars.find(hasWeights) ?? grammars[0]);
  },
  expand: expandData,
  expandAtOnce(config) {
    const instances = sourcesOf(config).map((source) => {
      if ('benchmark' in source) return benchmarkInstance(source.benchmark, source.seed);
      throw new InputError(
        'This function reads no file. Give the rows to fit, or the config to runExperiment.',
      );
    });
    return { settings: settingsOf(config), instances };
  },
  writeOut: (settings, instances) => ({ ...settings, data: instances.map(sourceOf) }),
  groundTruth: (settings, instance, attachments) =>
    proveFormulas(setupOf(settings, instance, attachments), settings.exact, instance.benchmark !== undefined),
  space: (settings, instance, attachments) =>
    formulaSpace(setupOf(settings, instance, attachments), settings.exact),
  task(settings, instance, attachments) {
    const { benchmark } = instance;
    return regressionTask(
      setupOf(settings, instance, attachments),
      benchmark && (() => freshData(benchmark)),
    );
  },
  compile: compileFormula,
  presenter,
};
