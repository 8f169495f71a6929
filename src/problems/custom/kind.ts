import * as z from 'zod';
import { parseRpn } from '../../engine/program-tree.js';
import type { Task } from '../../engine/task.js';
import { InputError } from '../../errors.js';
import { type ExactSetting, exactSchema } from '../../exact/reach.js';
import { fileNameOf } from '../../format.js';
import type { Attachments, Instance, LoadedModule, ProblemKind } from '../problem.js';
import { SCORE_CHANNEL, type ScoreChannel } from './calls.js';
import { CaseScorer } from './case-scorer.js';
import { compileProgram } from './compile.js';
import {
  type CustomInstance,
  casesOf,
  DEFINITION,
  type Definition,
  instancesOf,
  SOLE_INSTANCE,
  vocabularyOf,
} from './definition.js';
import { casesShownBy, customTuning } from './preset.js';
import { checkExact, moduleSpace, proveInstance } from './proof.js';
import { type CustomBest, FunctionScorer } from './scorer.js';
import { checkDefinition, checkLanguage, optimumOf } from './validate.js';
import { unusableEntries } from './validate-language.js';
import { mixValue } from './values.js';
import { Literals } from './writer.js';

export function customTask(problem: CustomInstance): Task<CustomBest> {
  const { entries, returns, maxSize } = vocabularyOf(problem.definition);
  const cases = casesOf(problem.definition, problem.instance);
  const literals = new Literals(entries, problem.module);
  const language = {
    primitives: entries,
    returns,
    maxProgramSize: maxSize,
    prefersSmall: true,
    ignores: ['lenientDecoding', 'subexpressions', 'backpropagation', 'shortening'] as const,
    geneOf: (token: string) => literals.geneOf(token),
    hashConstant: (gene: number) => mixValue(1, literals.valueOf(gene)),
  };
  if (cases) {
    return {
      ...language,
      cases: cases.length,
      keepsFront: true,
      createScorer: ({ countsRevisits }) => new CaseScorer(problem, cases, countsRevisits),
    };
  }
  const scorer = new FunctionScorer(problem);
  return {
    ...language,
    findCases(firstPrograms, required) {
      const cases = scorer.findCases(firstPrograms) ?? (required ? casesShownBy(problem) : 0);
      if (cases > 0) scorer.caseErrors = new Float64Array(cases);
      return cases;
    },
    createScorer: () => scorer,
  };
}

const customSchema = z.strictObject({
  module: z
    .string()
    .min(1)
    .describe('A JavaScript module that defines your problem, relative to the config.'),
  digest: z
    .string()
    .optional()
    .describe('Written by run: the SHA-256 of the module and its relative imports.'),
  exact: exactSchema,
});

type CustomSettings = {
  module: string;
  digest: string;
  /** Kept so that a stored program can be drawn without its module. */
  arities: Record<string, number>;
  exact?: ExactSetting;
  /** Its runs need a channel among their attachments. */
  costly?: true;
};

interface Checked {
  definition: Definition;
  /** An instance is stored as its name alone, so it may hold functions and any amount of data. */
  instances: Map<string, { name: string }>;
}

/** Every run asks for its definition, and checking one takes time in proportion to its instances. */
const checkedExports = new WeakMap<object, Checked>();

function checked(exported: unknown, module: string): Checked {
  const known = checkedExports.get(exported as object);
  if (known) return known;
  const definition = checkDefinition(exported, module);
  const instances = new Map(instancesOf(definition).map((item) => [item.name, item]));
  checkedExports.set(definition, { definition, instances });
  return { definition, instances };
}

/** Where a config is only checked, nothing may wait for a costly module. */
const NO_CHANNEL: ScoreChannel = {
  send() {},
  receive() {
    throw new Error('A costly module is called only in a run.');
  },
};

function lookUp(
  { module, digest, costly }: CustomSettings,
  { id }: Instance,
  attachments: Attachments,
): CustomInstance {
  const { definition, instances } = checked(attachments.get(digest), module);
  const instance = instances.get(id);
  if (!instance) throw new InputError(`The problem ${module} has no instance named "${id}".`);
  const channel = costly && ((attachments.get(SCORE_CHANNEL) as ScoreChannel | undefined) ?? NO_CHANNEL);
  return { definition, instance, module, channel };
}

export function expandDefinition(
  { module, digest, exported }: Omit<LoadedModule, 'probe'>,
  exact?: ExactSetting,
): { settings: CustomSettings; instances: Instance[] } {
  const { definition, instances } = checked(exported, module);
  for (const instance of instances.values()) optimumOf({ definition, instance, module });
  checkExact(definition, [...instances.values()], module, exact);
  const arities = Object.fromEntries(
    vocabularyOf(definition).entries.flatMap(({ kind, name, arity }) =>
      kind === 'primitive' ? [[name, arity]] : [],
    ),
  );
  const settings = { module, digest, arities, ...(exact !== undefined && exact !== true && { exact }) };
  return { settings, instances: [...instances.keys()].map((id) => ({ id })) };
}

export const customKind: ProblemKind<z.infer<typeof customSchema>, CustomSettings, Instance, CustomBest> = {
  schema: customSchema,
  defaultAlgorithms: ['tree', 'rpn', 'random'],
  async loadTuning(config, context) {
    const loaded = await context.loadModule(config.module);
    checked(loaded.exported, loaded.module);
    return customTuning(await loaded.probe());
  },
  async expand(config, context) {
    const loaded = await context.loadModule(config.module);
    const { definition } = checked(loaded.exported, loaded.module);
    for (const warning of unusableEntries(vocabularyOf(definition))) {
      context.warn(`The problem ${config.module}: ${warning}.`);
    }
    const { settings, instances } = expandDefinition(loaded, config.exact);
    const { costly } = await loaded.probe();
    return { settings: { ...settings, ...(costly && { costly }) }, instances };
  },
  writeOut: ({ module, digest, exact }) => ({ module, digest, ...(exact !== undefined && { exact }) }),
  groundTruth: (settings, instance, attachments) =>
    proveInstance(lookUp(settings, instance, attachments), settings.exact),
  space: (settings, instance, attachments) =>
    moduleSpace(lookUp(settings, instance, attachments), settings.exact),
  task: (settings, instance, attachments) => customTask(lookUp(settings, instance, attachments)),
  compile: (rpn, problem) => compileProgram(rpn, checkLanguage(problem, DEFINITION)),
  presenter: ({ module, arities }) => ({
    errorName: 'error',
    instanceName: 'instance',
    label: ({ id }) => (id === SOLE_INSTANCE.name ? fileNameOf(module) : id),
    view: ({ expression, rpn }) => ({
      text: expression,
      tree: parseRpn(rpn.split(' '), (label) => (Object.hasOwn(arities, label) ? arities[label] : 0)),
      forms: [{ label: 'RPN', lines: [rpn] }],
    }),
    references: [],
  }),
};
