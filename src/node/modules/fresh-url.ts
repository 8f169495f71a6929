import nodeModule, { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { builtFile } from '../built-file.js';
import type { Sources } from './digest.js';
import * as hooks from './resolve.worker.js';

const importedTexts = new Map<string, string>();
let isHooked = false;

/** `registerHooks` takes the place of `register` from Node 22.15 on. */
function hookImports(): void {
  if (isHooked) return;
  isHooked = true;
  const { registerHooks } = nodeModule as { registerHooks?(given: typeof hooks): void };
  if (registerHooks) registerHooks(hooks);
  else nodeModule.register(pathToFileURL(builtFile('resolve.worker.js')));
}

/**
 * The URL that imports a module as its files now stand. Node keeps what it has imported by its URL, so the digest
 * is the query. Once a file has been edited under a running process, the module's imports get that query too.
 */
export function freshUrl(module: string, sources: Sources, digest: string): string {
  if ([...sources].some(([file, text]) => (importedTexts.get(file) ?? text) !== text)) {
    hookImports();
    const { cache } = createRequire(module);
    for (const file of sources.keys()) delete cache[file];
  }
  for (const [file, text] of sources) importedTexts.set(file, text);
  return `${pathToFileURL(module)}?digest=${digest}`;
}
