import { workerData } from 'piscina';
import { InputError, messageOf } from '../../errors.js';
import type { ModulePaths } from '../../experiment/algorithm.js';
import { NotAwaited } from '../../problems/custom/answers.js';
import { SCORE_CHANNEL } from '../../problems/custom/calls.js';
import { probe } from '../../problems/custom/preset.js';
import { checkDefinition } from '../../problems/custom/validate.js';
import type { Tables } from '../../problems/digests.js';
import type { Attachments } from '../../problems/problem.js';
import { divertStandardOutput } from '../modules/guards.js';
import { loadModule, loadModules, type Probed } from '../modules/modules.js';
import { channelOn, type Socket } from '../modules/score-service.js';
import type { SharedProgress } from '../threads.js';
import { type Batch, type BatchResult, runBatch, type SolveBatch, solveBatch } from './batch.js';

interface ThreadTask<Work> {
  batch: Work;
  tables: Tables;
  /** For a costly module. */
  socket?: Socket;
}

divertStandardOutput();

/** Loaded by the first task, which then reports what is wrong with them. */
let modules: Promise<Attachments> | undefined;

async function withAttachments(
  { tables, socket }: ThreadTask<unknown>,
  work: (attachments: Attachments) => BatchResult,
): Promise<BatchResult> {
  modules ??= loadModules(workerData as ModulePaths);
  try {
    return work(new Map([...(await modules), ...tables]).set(SCORE_CHANNEL, socket && channelOn(socket)));
  } finally {
    socket?.port.close();
  }
}

export function run(task: ThreadTask<Batch> & { progress: SharedProgress }): Promise<BatchResult> {
  return withAttachments(task, (attachments) => runBatch(task.batch, attachments, task.progress));
}

export function solve(task: ThreadTask<SolveBatch>): Promise<BatchResult> {
  return withAttachments(task, (attachments) => solveBatch(task.batch, attachments));
}

export async function probeModule({ path, socket }: { path: string; socket?: Socket }): Promise<Probed> {
  const { exported } = await loadModule(path);
  try {
    return probe(checkDefinition(exported, path), path, socket && channelOn(socket));
  } catch (error) {
    const [isBadInput, isAsync] = [error instanceof InputError, error instanceof NotAwaited];
    return { failure: messageOf(error), isBadInput, isAsync };
  }
}
