import { availableParallelism } from 'node:os';

export const MAX_WORKERS = 256;

export function defaultWorkers(): number {
  return Math.min(availableParallelism(), MAX_WORKERS);
}
