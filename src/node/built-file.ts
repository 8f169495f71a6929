import { createRequire } from 'node:module';

/** The path of a file in dist, such as a worker's script, whether this code runs bundled or from source. */
export function builtFile(name: string): string {
  return createRequire(import.meta.url).resolve(`#dist/${name}`);
}
