import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parse } from 'es-module-lexer';

/** The text of a module and of the files that it imports, however deep, by their paths. */
export type Sources = ReadonlyMap<string, string>;

const FILE_SPECIFIER = /^(\.{0,2}\/|file:|#)/;
/** How the first release found imports. It misses some, and also matches in comments. */
const FIRST_RELEASE_IMPORT = /\b(?:from|import|require)[\s(]*['"](\.\.?\/[^'"\n]+)['"]/g;

function orNothing(find: () => string[]): string[] {
  try {
    return find();
  } catch {
    return [];
  }
}

/** `require` names a file by its path, and `import` by its URL. */
function resolved(specifier: string, importer: string): string[] {
  const asUrl = orNothing(() => [realpathSync(fileURLToPath(new URL(specifier, pathToFileURL(importer))))]);
  const path = /^[./].*[%?#]|^file:/.test(specifier) ? (asUrl[0] ?? specifier) : specifier;
  return orNothing(() => [createRequire(importer).resolve(path)]);
}

function importsIn(text: string): string[] {
  // The lexer knows no `require`, whose calls read just like those of `import`. A file of data has no imports.
  return orNothing(() => {
    const [imports] = parse(text.replace(/\brequire(?=\s*\()/g, 'import'));
    return imports.flatMap(({ specifier }) => (specifier && FILE_SPECIFIER.test(specifier) ? specifier : []));
  });
}

export function sourcesOf(module: string, specifiersIn = importsIn): Sources {
  const sources = new Map([[realpathSync(module), '']]);
  for (const file of sources.keys()) {
    const text = new TextDecoder().decode(readFileSync(file)).replaceAll('\r\n', '\n');
    sources.set(file, text);
    for (const imported of specifiersIn(text).flatMap((specifier) => resolved(specifier, file))) {
      if (!sources.has(imported)) sources.set(imported, '');
    }
  }
  return sources;
}

/** Where the files lie does not count, nor how Windows saves them. Results record it, so it must never change. */
export function digestOf(sources: Sources): string {
  const hash = createHash('sha256');
  for (const text of sources.values()) hash.update(text);
  return hash.digest('hex');
}

/** A stored digest as it would be today, where the first release made it of the files as they stand. */
export function updatedDigest(module: string, stored: string): string {
  const matchesIn = (text: string): string[] =>
    Array.from(text.matchAll(FIRST_RELEASE_IMPORT), ([, specifier]) => specifier);
  const [updated = stored] = orNothing(() =>
    statSync(module).isFile() && digestOf(sourcesOf(module, matchesIn)) === stored
      ? [digestOf(sourcesOf(module))]
      : [],
  );
  return updated;
}
