import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ExperimentConfig } from '../src/experiment/config/schema.js';
import { builtFile } from '../src/node/built-file.js';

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

/** Loaded before the command, it leaves that process's resource usage, threads included, in a file. */
const PROBE = `process.on('exit', () => {
  require('node:fs').writeFileSync('usage.json', JSON.stringify(process.resourceUsage()));
});`;

export interface Cost {
  seconds: number;
  megabytes: number;
}

export function costOf(cwd: string, ...args: string[]): Cost {
  writeFileSync(join(cwd, 'probe.cjs'), PROBE);
  execFileSync(process.execPath, ['--require', './probe.cjs', builtFile('cli.cjs'), ...args], {
    cwd,
    stdio: 'pipe',
  });
  const usage: NodeJS.ResourceUsage = JSON.parse(readFileSync(join(cwd, 'usage.json'), 'utf8'));
  return { seconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6, megabytes: usage.maxRSS / 1024 };
}
