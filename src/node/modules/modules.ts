import nodeModule, { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { InputError, messageOf } from '../../errors.js';
import type { ModulePaths } from '../../experiment/algorithm.js';
import { type Definition, declaresCostly } from '../../problems/custom/definition.js';
import type { Attachments, LoadedModule, ModuleReference, SuitedSelection } from '../../problems/problem.js';
import { builtFile } from '../built-file.js';
import { ThreadPool } from '../threads.js';
import { sizeOfRegularFile } from '../user-files.js';
import { digestOf, type Sources, sourcesOf, withScripts } from './digest.js';
import { banExit } from './guards.js';
import * as hooks from './resolve.worker.js';
import { ScoreService } from './score-service.js';

const SLOW_MS = 10_000;

/** An error loses its class on the way from a thread. */
export type Probed = SuitedSelection | { failure: string; isBadInput: boolean; isAsync: boolean };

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
async function importFresh(module: string, sources: Sources, digest: string): Promise<object> {
  if ([...sources].some(([file, text]) => (importedTexts.get(file) ?? text) !== text)) {
    hookImports();
    reloadCommonJs(module, sources);
  }
  for (const [file, text] of sources) importedTexts.set(file, text);
  return import(/* @vite-ignore */ `${pathToFileURL(module)}?digest=${digest}`);
}

function noticeIfSlow(notice: string): NodeJS.Timeout {
  return setTimeout(() => console.warn(notice), SLOW_MS).unref();
}

/** In a thread, as runs are, since a score may never end, or fill the heap. */
async function probeInThread(reference: ModuleReference, scores?: ScoreService): Promise<Probed> {
  const [path, socket, signal] = [reference.module, scores?.connect(reference, true), scores?.watch.signal];
  const pool = new ThreadPool<typeof import('../runners/thread.worker.js')>('thread.worker.js', 1);
  const notice = socket
    ? undefined
    : noticeIfSlow(`Still waiting for the first scores of ${path}. It may be in an endless loop.`);
  // What ends this thread ends the runs too, and is reported with their ids.
  const probed = await pool
    .run('probeModule', { path, socket }, signal, socket?.port)
    .catch((): Probed => ({ selection: 'tournament' }));
  clearTimeout(notice);
  await pool.close();
  signal?.throwIfAborted();
  return probed;
}

async function probe(
  reference: ModuleReference,
  definition: Definition,
  scores: ScoreService,
): ReturnType<LoadedModule['probe']> {
  const plain = declaresCostly(definition) ? undefined : await probeInThread(reference);
  const costly = !plain || ('failure' in plain && plain.isAsync);
  const probed = costly ? await probeInThread(reference, scores) : plain;
  if ('failure' in probed) throw new (probed.isBadInput ? InputError : Error)(probed.failure);
  return { ...probed, costly };
}

/** Left to itself, Node ends with status 0 when a module exits, or when it waits and nothing else does. */
function importGuarded(path: string, sources: Sources, digest: string): Promise<{ default?: unknown }> {
  const allowExit = banExit();
  const notice = noticeIfSlow(`Still waiting for the module ${path} to load.`);
  let giveUp = (): void => {};
  return new Promise<object>((resolve, reject) => {
    giveUp = () => reject(new Error('it awaits a promise that never settles'));
    process.once('beforeExit', giveUp);
    importFresh(path, sources, digest).then(resolve, reject);
  }).finally(() => {
    process.off('beforeExit', giveUp);
    clearTimeout(notice);
    allowExit();
  });
}

function loadFault(error: unknown): string {
  const { code, message = '' } = Object(error) as NodeJS.ErrnoException;
  if (code !== 'ERR_UNKNOWN_FILE_EXTENSION' || !/"\.[cm]?ts"/.test(message)) return messageOf(error);
  return `Node ${process.versions.node} does not strip TypeScript's types here. Use Node 22.18 or later, or compile the module to JavaScript first, as with tsc, and name that file.`;
}

/** Imports a user's module. With `expectedDigest`, one that has changed is refused before it runs. */
export async function loadModule(
  absolutePath: string,
  expectedDigest?: string,
  scores: ScoreService = new ScoreService(),
): Promise<LoadedModule> {
  const refuse = (error: unknown): never => {
    throw new InputError(`Cannot load the module ${absolutePath}: ${loadFault(error)}`);
  };
  const sources = await sizeOfRegularFile(absolutePath)
    .then(() => sourcesOf(absolutePath))
    .catch(refuse);
  const ownDigest = digestOf(sources);
  // Cached scores must not outlive an edit of the script that computes them.
  const digestUnderCache = (): string => digestOf(withScripts(sources));
  if (expectedDigest && expectedDigest !== ownDigest && expectedDigest !== digestUnderCache()) {
    throw new InputError(
      `The module ${absolutePath} has changed since the experiment was set up, or a file that it imports.`,
    );
  }
  const { default: exported } = await importGuarded(absolutePath, sources, ownDigest).catch(refuse);
  if (exported === undefined) throw new InputError(`The module ${absolutePath} has no default export.`);
  const definition = exported as Definition;
  const reference = { module: absolutePath, digest: definition?.cache ? digestUnderCache() : ownDigest };
  let probed: ReturnType<typeof probe> | undefined;
  return { ...reference, exported, probe: () => (probed ??= probe(reference, definition, scores)) };
}

export async function loadModules(paths: ModulePaths): Promise<Attachments> {
  const modules = new Map<string, unknown>();
  for (const [digest, path] of Object.entries(paths)) {
    modules.set(digest, (await loadModule(path, digest)).exported);
  }
  return modules;
}
