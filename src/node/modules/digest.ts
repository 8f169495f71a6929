import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
// The main entry is WebAssembly, which cannot start under `ulimit -v`.
import { parse } from 'es-module-lexer/js';
import { moduleResolve } from 'import-meta-resolve';
import { messageOf } from '../../errors.js';

/** The text of a module and of the files that it imports, however deep, by their paths. */
export type Sources = ReadonlyMap<string, string>;

const FILE_SPECIFIER = /^(\.{0,2}\/|file:|#)/;
const NO_SCRIPT = /\.(json|node|wasm)$/;
const SCRIPT = /\.(py|R|jl|sh|[cm]?js)$/;
/** The codes that say a specifier names no file. An optional import may not, and Node reports any other. */
const NO_SUCH_FILE = /MODULE_NOT_FOUND|DIR_IMPORT|NOT_DEFINED|NOT_EXPORTED|MODULE_SPECIFIER|URL_SCHEME/;

/** The lexer reads only `import('…')`, so `require('…')` and a URL beside the importer are rewritten as that. */
const REQUIRE = /\brequire(?=\s*\()/g;
const IMPORT_OF_URL =
  /\bimport\s*\(\s*new\s+URL\(\s*(['"`])((?:(?!\1).)*)\1\s*,\s*import\.meta\.url[\s,]*\)(?:\.href|\.pathname|\.toString\(\))?/g;

/** Whether a file imports from its own package by that package's name. Our examples do so, but mean the library. */
function namesOwnPackage(specifier: string, file: string): boolean {
  const folder = dirname(file);
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) return folder !== file && namesOwnPackage(specifier, folder);
  const { name, exports } = JSON.parse(textOf(manifest));
  return Boolean(exports) && name !== 'countdown-gp' && `${specifier}/`.startsWith(`${name}/`);
}

function textOf(file: string): string {
  return new TextDecoder().decode(readFileSync(file)).replaceAll('\r\n', '\n');
}

/** `import` and `require` each have rules of their own, by which one `#name` may even be two files. */
function filesNamed(specifier: string, importer: string): string[] {
  const resolvers = [
    () => fileURLToPath(moduleResolve(specifier, pathToFileURL(importer), new Set(['node', 'import']))),
    () => createRequire(importer).resolve(specifier),
  ];
  return resolvers.flatMap((resolve) => {
    try {
      return [resolve()].filter((path) => isAbsolute(path));
    } catch (error) {
      if (NO_SUCH_FILE.test(String((error as NodeJS.ErrnoException).code))) return [];
      throw error;
    }
  });
}

function importsOf(file: string, text: string): string[] {
  if (NO_SCRIPT.test(file)) return [];
  try {
    const plain = text
      .replace(REQUIRE, 'import')
      .replace(
        IMPORT_OF_URL,
        (_, quote, path) => `import(${quote}${FILE_SPECIFIER.test(path) ? '' : './'}${path}${quote}`,
      );
    const [imports] = parse(plain);
    return imports.flatMap(({ specifier }) =>
      specifier && (FILE_SPECIFIER.test(specifier) || namesOwnPackage(specifier, file))
        ? filesNamed(specifier, file)
        : [],
    );
  } catch (error) {
    throw new Error(
      `the imports of ${file} cannot be read: ${messageOf(error).replace(/ @.*/, '. Try node --check on it.')}`,
    );
  }
}

export function sourcesOf(module: string): Sources {
  const sources = new Map([[realpathSync(module), '']]);
  for (const file of sources.keys()) {
    const text = textOf(file);
    sources.set(file, text);
    for (const imported of importsOf(file, text)) if (!sources.has(imported)) sources.set(imported, '');
  }
  return sources;
}

/** Adds the scripts that the sources name without importing them, as in `'./cart.py'` or `'python3 cart.py'`. */
export function withScripts(sources: Sources): Sources {
  const scripts = [...sources].flatMap(([file, text]) =>
    text
      .split(/['"`}\n]/)
      .flatMap((piece) => [piece, ...piece.split(' ')])
      .filter((path) => SCRIPT.test(path))
      .flatMap((path) => [path, `./${path}`].map((each) => resolve(dirname(file), each))),
  );
  const found = scripts.filter((path) => existsSync(path) && statSync(path).isFile());
  return new Map([...sources, ...found.map((path) => [realpathSync(path), textOf(path)] as const)]);
}

/** Where the files lie does not count, nor how Windows saves them. Results record it, so it must never change. */
export function digestOf(sources: Sources): string {
  const hash = createHash('sha256');
  for (const text of sources.values()) hash.update(text);
  return hash.digest('hex');
}
