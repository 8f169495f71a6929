/** Bad input or usage, or a limit passed. The message names the cause and the place; exit status 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Rethrows an error, and says in an InputError where it arose. */
export function rethrowAt(place: string, error: unknown): never {
  throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
}

/** Does some synchronous work, and says in any InputError where it arose. */
export function withPlace<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    return rethrowAt(place, error);
  }
}

/** Passes each warning on only the first time that it is given. */
export function warningOnce(warn?: (message: string) => void): (message: string) => void {
  const given = new Set<string>();
  return (message) => {
    if (!given.has(message)) warn?.(message);
    given.add(message);
  };
}

/** Creates WebAssembly memory. Node reserves 10 GB of addresses for each, which `ulimit -v` may forbid. */
export function withWasmMemory<Result>(create: () => Result): Result {
  try {
    return create();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError(
      'WebAssembly could not reserve its memory. Under a limit on virtual memory (ulimit -v), set NODE_OPTIONS=--disable-wasm-trap-handler, or lift the limit.',
    );
  }
}
