/** The exit status of a command that was told to stop. */
export const INTERRUPTED = 130;

/** Ctrl-C, or the signal with which a scheduler or a container asks for an end. */
export function onInterrupt(stop: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, stop);
}
