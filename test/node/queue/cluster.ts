import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { expect, type TestContext, vi } from 'vitest';
import { modulePathsOf } from '../../../src/experiment/algorithm.js';
import { startRun } from '../../../src/experiment/live-run.js';
import { loadExperiment } from '../../../src/node/config/load.js';
import { loadModules } from '../../../src/node/modules/modules.js';
import { problemKindOf } from '../../../src/problems/kinds.js';
import { CLI } from '../../support/cli.js';
import { kill, startRedis } from '../../support/redis.js';

/** In a process with GATE set, its thread stands still in about the fifth run, for as long as that file exists. */
const GATED_PROBLEM = `
import { appendFileSync, existsSync } from 'node:fs';
const gate = process.env.GATE;
let scored = 0;
export default {
  variables: ['x'],
  primitives: { '+': (a, b) => a + b, '*': (a, b) => a * b },
  score(program) {
    if (gate && ++scored > 90 && existsSync(gate)) {
      appendFileSync(gate + '-reached', '.');
      while (existsSync(gate)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    }
    return Math.abs(program(3) - 1000.5);
  },
};`;

const COMMON = { budget: { evaluations: 20 }, repeats: 40 };
const CONFIGS = {
  gated: { ...COMMON, repeats: 100, problem: { module: './gated.mjs' }, algorithms: [{ population: 5 }] },
  puzzles: {
    ...COMMON,
    problem: {
      rules: '24',
      puzzles: [{ numbers: [3, 3, 8, 8] }, { numbers: [1, 5, 5, 5] }],
    },
    algorithms: [
      { representation: 'tree', population: 5 },
      { representation: 'rpn', sweep: { population: [4, 8] } },
    ],
  },
};

/** Only a hang should fail a test, and not a busy machine that starts a dozen processes slowly. */
export const PATIENCE_MS = 300_000;

export function until<Value>(condition: () => Value | Promise<Value>) {
  return vi.waitUntil(condition, { timeout: PATIENCE_MS, interval: 50 });
}

function withoutTiming(runs) {
  return runs.map(({ timing, ...run }) => run).sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** The runs of a config, made one by one with no runner. */
async function plainRuns(config: string, set: string[]) {
  const { experiment, instances } = await loadExperiment(config, { set });
  const { problem, algorithms, repeats } = experiment;
  const modules = await loadModules(modulePathsOf(problem, algorithms));
  return instances.flatMap((instance) => {
    const truth = { instance, ...problemKindOf(problem).groundTruth(problem, instance, modules) };
    return algorithms.flatMap((algorithm) =>
      Array.from({ length: repeats }, (_, repeat) =>
        JSON.parse(JSON.stringify(startRun({ ...experiment, truth, algorithm, repeat }, modules).finish())),
      ),
    );
  });
}

/** Every test has the same configs, so their runs are made once. */
const expectedRuns = new Map<string, Promise<object[]>>();

/** A folder with the configs gated.json and puzzles.json, and processes that end with the test. */
export function workplace({ onTestFinished }: TestContext) {
  const folder = mkdtempSync(join(tmpdir(), 'countdown-gp-'));
  const path = (...parts: string[]) => join(folder, ...parts);
  const textOf = (file: string) => (existsSync(path(file)) ? readFileSync(path(file), 'utf8') : '');
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(path('gated.mjs'), GATED_PROBLEM);
  for (const [name, config] of Object.entries(CONFIGS))
    writeFileSync(path(`${name}.json`), JSON.stringify(config));

  const start = (args: string, env = {}) => {
    const child = spawn(process.execPath, [CLI, ...args.split(' ')], {
      cwd: folder,
      env: { ...process.env, COUNTDOWN_GP_QUEUE: undefined, NODE_EXTRA_CA_CERTS: undefined, ...env },
    });
    onTestFinished(() => kill(child));
    const started = {
      child,
      stdout: '',
      stderr: '',
      status: once(child, 'close').then(([status]) => status),
      says: (text: string) => until(() => started.stderr.includes(text)),
      succeeds: async () => expect(await started.status, started.stderr).toBe(0),
      kill: () => kill(child),
    };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].on('data', (text) => {
        started[stream] += text;
      });
    }
    return started;
  };

  const stored = (out: string) =>
    textOf(join(out, 'runs.jsonl'))
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));

  return {
    path,
    start,
    stored,
    gate(name = 'gate') {
      writeFileSync(path(name), '');
      const arrivals = () => textOf(`${name}-reached`).length;
      return {
        env: { GATE: path(name) },
        arrivals,
        reached: (times = 1) => until(() => arrivals() >= times),
        open: () => rmSync(path(name)),
      };
    },
    async expectEveryRunOnce(name: string, out = name, set: string[] = []) {
      const key = [name, ...set].join(' ');
      if (!expectedRuns.has(key))
        expectedRuns.set(key, plainRuns(path(`${name}.json`), set).then(withoutTiming));
      expect(withoutTiming(stored(out))).toEqual(await expectedRuns.get(key));
    },
    async startRedis(argsFor?: (port: number) => string[]) {
      const server = await startRedis(folder, argsFor);
      onTestFinished(server.stop);
      return server;
    },
  };
}

/** A workplace with its own Redis. */
export async function cluster(context: TestContext) {
  const place = workplace(context);
  const server = await place.startRedis();
  const redis = new Redis(server.url, { maxRetriesPerRequest: null }).on('error', () => {});
  context.onTestFinished(() => redis.disconnect());
  return {
    ...place,
    server,
    redis,
    run: (name: string, flags = `--out ${name}`) =>
      place.start(`run ${name}.json --queue ${server.url} --workers 1 --no-report ${flags}`),
    worker: (env = {}, flags = '--workers 1 --module gated.mjs') =>
      place.start(`worker --queue ${server.url} ${flags}`, env),
    /** The queue of the only experiment, once jobs wait in it. */
    async queue() {
      const name = await until(async () => (await redis.hkeys('countdown-gp:experiments'))[0]);
      const queue = new Queue(name, { connection: redis, prefix: 'countdown-gp', skipMetasUpdate: true });
      await until(() => queue.getWaitingCount());
      return queue.on('error', () => {});
    },
    /** Spares a test the ten seconds after which the locks of a silent worker run out. */
    async expireLocks() {
      for (const key of await redis.keys('countdown-gp:*:lock')) await redis.pexpire(key, 1);
    },
    expectNoKeys: async () => expect(await redis.keys('*')).toEqual([]),
  };
}
