/** CPU milliseconds that `work` takes in this process. */
export function cpuMs(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The median CPU milliseconds of several rounds, after one round that warms the compiler up. */
export function medianCpuMs(work: () => void, rounds = 3): number {
  work();
  const times = Array.from({ length: rounds }, () => cpuMs(work));
  return times.sort((a, b) => a - b)[rounds >> 1];
}

/** Three significant digits, for a table. */
export function figure(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export function printRow(label: string, ...cells: string[]): void {
  console.log(label.padEnd(46) + cells.map((cell) => cell.padStart(18)).join(''));
}
