import type { ModulePaths } from '../../experiment/module-references.js';
import type { LoadedModules } from '../../problems/problem.js';
import { divertStandardOutput } from '../modules/guards.js';
import { loadModules } from '../modules/modules.js';
import { runBatch, type SolveBatch, type SolveOutcome, solveBatch } from './batch.js';
import { writeGauge } from './gauge.js';
import type { Batch, BatchResult } from './runner.js';

interface ThreadTask<Work> {
  batch: Work;
  modulePaths: ModulePaths;
}

divertStandardOutput();

/** A thread serves one pool, whose modules never change. */
let modules: Promise<LoadedModules> | undefined;

export async function run({
  batch,
  modulePaths,
  gauge,
}: ThreadTask<Batch> & { gauge: Float64Array }): Promise<BatchResult> {
  modules ??= loadModules(modulePaths);
  return runBatch(batch, await modules, (reading) => writeGauge(gauge, reading));
}

export async function solve({
  batch,
  modulePaths,
}: ThreadTask<SolveBatch>): Promise<BatchResult<SolveOutcome>> {
  modules ??= loadModules(modulePaths);
  return solveBatch(batch, await modules);
}
