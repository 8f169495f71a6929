import { banExit, divertStandardOutput } from '../../node/modules/guards.js';

// Taken before `guardAgainstModules` replaces them.
const writeOut = process.stdout.write.bind(process.stdout);
export const exitNow: (status?: typeof process.exitCode) => never = process.exit.bind(process);

export function print(text = ''): void {
  writeOut(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

export function warn(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** For a command that loads users' modules. From here on, only `print` reaches standard output. */
export function guardAgainstModules(): void {
  divertStandardOutput();
  banExit();
}

/** Ends the process once its output is written, whatever timers a user's module has left running. */
export function exitWhenWritten(): void {
  writeOut('', () => process.stderr.write('', () => setImmediate(() => exitNow(process.exitCode))));
}
