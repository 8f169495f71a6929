// The only file that knows of earlier releases. Whatever reads stored data passes it through here first.
// The data has not been checked yet, so a step leaves what it does not recognise to the reader's schema.

import { variablesFor } from '../problems/regression/formula/formula.js';
import { isRecord } from '../type-guards.js';

type Json = Record<string, unknown>;

/** The options that an algorithm of format 1 may lack, each with the value that its release worked by. */
const OPTIONS_OF_FORMAT_1: Json = {
  offspring: 'auto',
  islands: null,
  maxDepth: null,
  start: [],
  parsimony: 1.4,
  preferShorter: true,
  downsample: 1,
  reading: 'sum',
};

function withDefaults(stored: Json, defaults: Json): Json {
  const lacking = Object.entries(defaults).filter(([key]) => !Object.hasOwn(stored, key));
  return { ...stored, ...Object.fromEntries(lacking) };
}

/** A copy in which `step` has been applied to the object at `key`, or to each object in the list there. */
function withStep(holder: Json, key: string, step: (stored: Json) => Json): Json {
  if (!Object.hasOwn(holder, key)) return holder;
  const apply = (value: unknown): unknown => (isRecord(value) ? step(value) : value);
  const value = holder[key];
  return { ...holder, [key]: Array.isArray(value) ? value.map(apply) : apply(value) };
}

function migrateAlgorithm(algorithm: Json): Json {
  return withDefaults(algorithm, OPTIONS_OF_FORMAT_1);
}

/** Format 1 had one loss, and left regression's operators out where they were the default, which was these. */
function migrateRegression(stored: Json): Json {
  if (stored.type !== 'regression') return stored;
  const problem = withDefaults(stored, { loss: 'squared' });
  if ('operators' in problem) return problem;
  const nguyenOperators = ['+', '-', '*', '/', 'sin', 'cos', 'exp', 'log'];
  return withDefaults(problem, { operators: [...nguyenOperators, 'sqrt'], nguyenOperators });
}

/** An experiment.json, whether it is read as a folder's manifest or as a config. Any other config is left alone. */
export function migrateExperiment(file: unknown): unknown {
  if (!isRecord(file) || file.formatVersion !== 1) return file;
  const step = (part: Json, algorithms: string): Json =>
    withStep(withStep(part, algorithms, migrateAlgorithm), 'problem', migrateRegression);
  return withStep(step(file, 'algorithms'), 'stored', (stored) => step(stored, 'formerAlgorithms'));
}

/**
 * Format 1 called a module's threshold its optimum, and the first program within it too. Only a module's instance
 * is nothing but an id. A program whose error is exactly the threshold cannot be told from a true optimum.
 */
function withThreshold(record: Json): Json {
  const { instance, goal, optimum } = record;
  if (!isRecord(instance) || Object.keys(instance).length > 1 || !isRecord(goal)) return record;
  const least = isRecord(optimum) ? Number(optimum.error) : 0;
  if (!(Number(goal.error) > least)) return record;
  return { ...record, threshold: goal.error, optimum: least > 0 ? null : optimum };
}

/** A line of instances.jsonl. Format 1 has `solver`, and only for some puzzles `solvers` as well. */
export function migrateInstance(line: unknown): unknown {
  if (!isRecord(line) || !('solver' in line)) return line;
  const { solver, ...record } = withThreshold(line);
  if (solver === null) return { ...record, solvers: [] };
  const isOfFirstRelease = !('provenUpTo' in record);
  return withDefaults(record, { solvers: [solver], ...(isOfFirstRelease && { timedCold: true }) });
}

/** A regression formula that has no `names`. Its `expression` quotes each name that has a space. */
function migrateFormula(best: Json): Json {
  if (!('r2' in best) || 'names' in best || typeof best.expression !== 'string') return best;
  const quoted = best.expression.match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  const names = quoted
    .map((text) => text.slice(1, -1).replace(/\\(.)/g, '$1'))
    .filter((name) => name.includes(' '));
  const pairs = names.map((name) => [name.replaceAll(' ', '_'), name]);
  return pairs.length > 0 ? { ...best, names: Object.fromEntries(pairs) } : best;
}

/** A line of runs.jsonl. The first release did not count operator applications. */
export function migrateRun(line: unknown): unknown {
  if (!isRecord(line)) return line;
  if ('applications' in line) return withStep(line, 'best', migrateFormula);
  return { ...line, applications: null, applicationsToClosest: null };
}

/** A model file. Version 1 has no text columns. Before it listed its `variables`, a blank at either end of a name became a `_` too. */
export function migrateModel(model: unknown): unknown {
  if (!isRecord(model) || model.modelVersion !== 1 || !Array.isArray(model.inputs)) return model;
  const names = model.inputs.map((name) => String(name).replace(/^\s+|\s+$/g, '_'));
  return withDefaults({ ...model, modelVersion: 2 }, { variables: variablesFor(names) });
}
