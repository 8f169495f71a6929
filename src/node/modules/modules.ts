import { pathToFileURL } from 'node:url';
import { InputError, messageOf } from '../../errors.js';
import { OPERATOR_KEYS } from '../../experiment/algorithm.js';
import { isRecord } from '../../experiment/config/shape.js';
import type { Algorithm } from '../../experiment/records.js';
import type { LoadedModules, ModuleReference } from '../../problems/problem.js';
import { sizeOfRegularFile } from '../regular-file.js';
import { digestOf } from './digest.js';

interface LoadedModule {
  /** Its absolute path. */
  module: string;
  digest: string;
  /** Its default export. */
  exported: unknown;
}

/** The absolute paths of users' modules, by digest. */
export type ModulePaths = Readonly<Record<string, string>>;

/** Imports a user's module. With `expectedDigest`, one that has changed is refused before it runs. */
export async function loadModule(absolutePath: string, expectedDigest?: string): Promise<LoadedModule> {
  const refuse = (error: unknown): never => {
    throw new InputError(`Cannot load the module ${absolutePath}: ${messageOf(error)}`);
  };
  const digest = await sizeOfRegularFile(absolutePath)
    .then(() => digestOf(absolutePath))
    .catch(refuse);
  if (expectedDigest !== undefined && digest !== expectedDigest) {
    throw new InputError(
      `The module ${absolutePath} has changed since the experiment was set up, or a file that it imports.`,
    );
  }
  // The query keeps a long-lived process from getting an older text out of the module cache.
  const imported = await import(/* @vite-ignore */ `${pathToFileURL(absolutePath)}?${digest}`).catch(refuse);
  if (imported.default === undefined)
    throw new InputError(`The module ${absolutePath} has no default export.`);
  return { module: absolutePath, digest, exported: imported.default };
}

export async function loadModules(paths: ModulePaths): Promise<LoadedModules> {
  const modules = new Map<string, unknown>();
  for (const [digest, path] of Object.entries(paths)) {
    modules.set(digest, (await loadModule(path, digest)).exported);
  }
  return modules;
}

export function namesModule(value: unknown): value is ModuleReference {
  return isRecord(value) && typeof value.module === 'string';
}

/** The modules that a problem and some algorithms name. */
export function modulePathsOf(problem: unknown, algorithms: readonly Algorithm[]): ModulePaths {
  const operators = algorithms.flatMap((algorithm) => OPERATOR_KEYS.map((key) => algorithm[key]));
  const references = [problem, ...operators].filter(namesModule);
  return Object.fromEntries(references.map(({ digest, module }) => [digest, module]));
}

/** A copy of a problem or an algorithm with each module's path replaced. */
export function withModulePaths<Holder>(holder: Holder, replace: (path: string) => string): Holder {
  if (namesModule(holder)) return { ...holder, module: replace(holder.module) };
  const copy = { ...holder } as Record<string, unknown>;
  for (const key of OPERATOR_KEYS) {
    if (namesModule(copy[key])) copy[key] = withModulePaths(copy[key], replace);
  }
  return copy as Holder;
}
