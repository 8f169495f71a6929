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

function reloadCommonJs(module: string, sources: Sources): void {
  const load = createRequire(module);
  const loaded = [...sources.keys()].filter((file) => load.cache[file]);
  for (const file of loaded) delete load.cache[file];
  // Left to `import`, a file that passes on another's exports would get an empty object the second time.
  for (const file of loaded) load(file);
}

/**
 * Imports a module as its files now stand. Node keeps what it has imported by its URL, so the digest is the
 * query. Once a file has been edited under a running process, the module's imports get that query too.
 */
export async function importFresh(module: string, sources: Sources, digest: string): Promise<object> {
  if ([...sources].some(([file, text]) => (importedTexts.get(file) ?? text) !== text)) {
    hookImports();
    reloadCommonJs(module, sources);
  }
  for (const [file, text] of sources) importedTexts.set(file, text);
  return import(/* @vite-ignore */ `${pathToFileURL(module)}?digest=${digest}`);
}
