/** The slots of the shared memory through which a run shows its progress and is told to stop. */
export enum Gauge {
  stop = 0,
  evaluations = 1,
  error = 2,
}

export function newGauge(): Float64Array {
  const gauge = new Float64Array(new SharedArrayBuffer(3 * Float64Array.BYTES_PER_ELEMENT));
  gauge[Gauge.error] = Infinity;
  return gauge;
}

export interface RunOrder {
  seed: string;
  evaluations: number;
  gauge: Float64Array;
}
