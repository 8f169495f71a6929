import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExperimentConfig } from '../../src/experiment/config/schema.js';
import type { Run } from '../../src/experiment/records.js';

export const PUZZLES = [
  { numbers: [3, 75, 2, 4, 1, 1], target: 888 },
  { numbers: [2, 5, 7, 9], target: 311 },
];

/** 2 algorithms × 2 puzzles × 3 repeats. */
export const SMALL = {
  name: 'small',
  repeats: 3,
  budget: { evaluations: 200 },
  problem: { type: 'countdown', puzzles: PUZZLES },
  algorithms: [
    { name: 'tree', preset: 'textbook', population: 20 },
    { name: 'rpn', representation: 'rpn', population: 20 },
  ],
} satisfies ExperimentConfig;

/** Writes text as it is, and anything else as JSON. Gives the path. */
export function writeIn(folder: string, name: string, content: unknown) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return join(folder, name);
}

export function runsText(folder: string) {
  return readFileSync(join(folder, 'runs.jsonl'), 'utf8');
}

/** Every line of runs.jsonl without its timing, in the order of the ids. */
export function storedRuns(folder: string) {
  const runs: Run[] = runsText(folder)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  return runs.map(({ timing: _, ...run }) => run).sort((a, b) => (a.id < b.id ? -1 : 1));
}
