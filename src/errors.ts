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
