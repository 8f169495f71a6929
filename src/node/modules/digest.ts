import { createHash } from 'node:crypto';
import { readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';

/** It may match in a comment too, which at worst watches one file more than it must. */
const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]*['"](\.\.?\/[^'"\n]+)['"]/g;

function resolved(specifier: string, importer: string): string[] {
  try {
    return [createRequire(importer).resolve(specifier)];
  } catch {
    return [];
  }
}

/**
 * The SHA-256 of a module and of the files that it imports by a relative path, however deep. Where they lie
 * does not count, nor how Windows saves them. Results folders record it, so it must never change.
 */
export function digestOf(module: string): string {
  const hash = createHash('sha256');
  const files = new Set([realpathSync(module)]);
  for (const file of files) {
    const text = new TextDecoder().decode(readFileSync(file)).replaceAll('\r\n', '\n');
    hash.update(text);
    for (const [, specifier] of text.matchAll(RELATIVE_IMPORT)) {
      for (const imported of resolved(specifier, file)) files.add(imported);
    }
  }
  return hash.digest('hex');
}
