import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ExperimentConfig } from '../src/experiment/config/schema.js';

/** Runs that all spend the same budget, on 50 rounds. */
export function evenRuns(runs: number, evaluations: number, population = 500): ExperimentConfig {
  return {
    repeats: runs / 100,
    budget: { evaluations },
    stop: 'budget',
    problem: { type: 'countdown', puzzles: { deal: 50 } },
    algorithms: [
      { representation: 'tree', preset: 'textbook', population },
      { representation: 'rpn', preset: 'textbook', population },
    ],
  };
}

export async function inScratchFolder<Value>(work: (folder: string) => Promise<Value>): Promise<Value> {
  const folder = mkdtempSync(join(tmpdir(), 'countdown-gp-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
