import { pathToFileURL } from 'node:url';
import { InputError, messageOf } from '../../errors.js';
import type { ModulePaths } from '../../experiment/module-references.js';
import type { LoadedModules } from '../../problems/problem.js';
import { sizeOfRegularFile } from '../regular-file.js';
import { digestOf } from './digest.js';

interface LoadedModule {
  /** Its absolute path. */
  module: string;
  digest: string;
  /** Its default export. */
  exported: unknown;
}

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
