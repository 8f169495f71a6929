// A user's module shares the process, or the thread, with us.

const { exit } = process;
let exitBans = 0;

/** What a module prints must not land in the middle of --json. `console.log` writes through here too. */
export function divertStandardOutput(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

/** Makes `process.exit` an error like any other of the module's. Gives the function that lifts the ban. */
export function banExit(): () => void {
  exitBans++;
  process.exit = (status) => {
    throw new Error(`it called process.exit(${status ?? ''})`);
  };
  return () => {
    if (--exitBans === 0) process.exit = exit;
  };
}
