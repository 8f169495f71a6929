import { readFile } from 'node:fs/promises';
import loadWabt from 'wabt';

/** Compiles a WebAssembly text file into an ES module whose default export is its bytes. */
export async function watToModule(path) {
  const wabt = await loadWabt();
  const parsed = wabt.parseWat(path, await readFile(path, 'utf8'), { simd: true });
  parsed.validate();
  return `export default new Uint8Array([${parsed.toBinary({}).buffer.join(',')}]);`;
}
