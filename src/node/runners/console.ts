import { Console } from 'node:console';

/** What a user's module logs must not land in the middle of --json. */
export function logToStandardError(): void {
  globalThis.console = new Console(process.stderr);
}
