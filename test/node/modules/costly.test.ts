import { appendFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { loadModule } from '../../../src/node/modules/modules.js';
import { ScoreService } from '../../../src/node/modules/score-service.js';
import { Directory } from '../../../src/node/queue/directory.js';
import { mergeResults } from '../../../src/node/runners/merge.js';
import { runExperiment } from '../../../src/node/runners/run-experiment.js';
import { ScoreFile, scoreId, scoreLine } from '../../../src/node/store/scores.js';
import { scratchFolder } from '../../support/cli.js';
import { runsText, storedRuns, writeIn } from '../../support/experiment.js';
import { startRedis } from '../../support/redis.js';
import { systemProgram } from '../../support/system-program.js';

const linesOf = (file) => readFileSync(file, 'utf8').trimEnd().split('\n');
const idOf = (rpn, instance = 'a', digest = 'd') => scoreId(digest, { instance, role: 'score' }, rpn);

function experimentWith(keys: string) {
  const folder = scratchFolder();
  const [log, out] = [join(folder, 'calls.log'), join(folder, 'out')];
  const module = writeIn(
    folder,
    'costly.mjs',
    `import { appendFileSync, statSync } from 'node:fs';
    import { setTimeout as sleep } from 'node:timers/promises';
    const log = ${JSON.stringify(log)};
    export default { variables: ['x'], primitives: { '+': (a, b) => a + b, '*': (a, b) => a * b }, ${keys} };`,
  );
  const config = {
    problem: { module },
    repeats: 2,
    budget: { evaluations: 40 },
    algorithms: [{ population: 10, elites: 1 }],
  };
  const run = (options = {}) => runExperiment(config, { out, workers: 1, report: false, ...options });
  return { folder, log, out, run };
}

test('threads score no program twice, and lost runs are made again from the stored scores', async () => {
  const { folder, log, out, run } = experimentWith(`concurrency: 3, cache: true, test: async () => 4,
    async score(program) {
      appendFileSync(log, program.rpn + '\\n');
      await new Promise((written) => process.stdout.write('', written));
      await sleep(Math.random() * 5);
      return Math.abs(program(3) - 1000.5);
    }`);
  await run({ workers: 2 });
  const [whole, scored] = [storedRuns(out), linesOf(log)];
  const counted = runsText(out)
    .match(/(?<="calls":)\d+/g)
    .map(Number);
  expect(new Set(scored).size).toBe(scored.length);
  expect(counted[0] + counted[1]).toBe(scored.length);
  expect(whole[0].best.testError).toBe(4);

  await mergeResults([out], join(folder, 'merged'), { report: false });
  const stored = linesOf(join(folder, 'merged/scores.jsonl'));
  expect(stored).toEqual(linesOf(join(out, 'scores.jsonl')));
  // As after a kill in the middle of a write.
  const torn = stored.splice(20, 1)[0];
  writeIn(out, 'scores.jsonl', `${stored.join('\n')}\n${torn.slice(0, -3)}`);
  rmSync(join(out, 'runs.jsonl'));
  await run();
  expect(storedRuns(out)).toEqual(whole);
  expect(linesOf(log).slice(scored.length)).toEqual([JSON.parse(torn).rpn]);
});

test('a call that rejects or ends its thread fails its run, and is named with its program', async () => {
  // Counted in a file, since the second run may get a thread of its own.
  const { run } = experimentWith(`score(program) {
    appendFileSync(log, '.');
    const calls = statSync(log).size;
    if (calls === 20) return Promise.reject(new Error('the simulator is down'));
    return calls === 30 ? process.exit(3) : Promise.resolve(program.size);
  }`);
  const { failures } = await run();
  expect(failures[0].message).toMatch(/the simulator is down. The program was .*x/);
  expect(failures[1].message).toMatch(/process.exit\(3\). The program was .*x/);
});

test('scoreAll may give a list of promises', async () => {
  const { run } = experimentWith('scoreAll: (programs) => programs.map(async ({ size }) => size)');
  expect((await run({ set: ['repeats=1'] })).summary.algorithms[0].bestError).toBe(1);
});

test('an abort ends the wait for a first score that never comes', async () => {
  const stop = new AbortController();
  const { run } = experimentWith('score: async () => new Promise(() => {})');
  await expect(
    run({ signal: stop.signal, onCostly: () => setTimeout(() => stop.abort(), 50) }),
  ).rejects.toThrow('abort');
});

test('a file of scores keeps modules and instances apart, and outlives damage', () => {
  const file = join(scratchFolder(), 'scores.jsonl');
  const long = { errors: Array.from({ length: 3000 }, (_, index) => index / 7), key: -5 };
  const first = new ScoreFile(file);
  first.add(scoreLine(idOf('x'), { errors: [1, Number.NaN] }));
  first.writeTo(file);
  first.add(scoreLine(idOf('"ü,"errors":'), long));
  appendFileSync(
    file,
    ['\0\0', ...['"3"', -3, '[]'].map((bad) => `${idOf('y')},"errors":${bad}}`), ''].join('\n'),
  );
  first.add(scoreLine(idOf('z'), { errors: Infinity, thrown: 'It threw.' }));
  for (const scores of [first, new ScoreFile(file)]) {
    expect(scores.get(idOf('x'))).toEqual({ errors: [1, Infinity] });
    expect(scores.get(idOf('"ü,"errors":'))).toEqual(long);
    expect(scores.get(idOf('z'))).toEqual({ errors: Infinity, thrown: 'It threw.' });
    for (const id of [idOf('y'), idOf('x', 'b'), idOf('x', 'a', 'e')]) expect(scores.get(id)).toBeUndefined();
    scores.close();
  }
});

test('a full cache names its limit, and stores no more', () => {
  const scores = new ScoreFile();
  Object.defineProperty(Reflect.get(scores, 'starts'), 'size', { value: 2 ** 24 - 1 });
  scores.add(scoreLine(idOf('x'), { errors: 1 }));
  expect(() => scores.add(scoreLine(idOf('y'), { errors: 1 }))).toThrow('full at 16,777,216 scores');
  expect(scores.get(idOf('y'))).toBeUndefined();
});

test.each([
  ["script: './score.py', cache: true", false],
  ["command: 'python3 -u score.py --fast', 'cache': 1 > 0", false],
  ["path: import.meta.dirname + '/score.py', cache: true", false],
  ["script: './score.py', request: { cache: true }", true],
])('with {%s}, an edit of that script leaves the digest alone: %s', async (keys, isSame) => {
  const folder = scratchFolder();
  const module = writeIn(folder, 'own.mjs', `export default { ${keys} };`);
  writeIn(folder, 'score.py', 'print(1)');
  const { digest } = await loadModule(module);
  await loadModule(module, digest);
  writeIn(folder, 'score.py', 'print(2)');
  expect((await loadModule(module)).digest === digest).toBe(isSame);
  if (!isSame) await expect(loadModule(module, digest)).rejects.toThrow('has changed');
});

test.skipIf(!systemProgram(['redis-server'], 'the sharing of scores'))(
  'a queue passes scores both ways',
  async () => {
    const folder = scratchFolder();
    const server = await startRedis(folder);
    const redis = new Redis(server.url);
    const lines = ['x', 'y'].map((rpn) => scoreLine(idOf(rpn), { errors: 1 }));
    const files = lines.map((line, side) => writeIn(folder, `${side}.jsonl`, `${line}\n`));
    const services = files.map((file) => new ScoreService({ file }));
    onTestFinished(() => {
      for (const service of services) service.close();
      redis.disconnect();
      return server.stop();
    });
    const [coordinator, worker] = services.map((each, side) =>
      new Directory(redis).scoreSharer('q', each, side === 0),
    );
    for (const share of [coordinator, worker, coordinator]) await share();
    expect(files.map((file) => linesOf(file).sort())).toEqual([lines, lines]);
  },
);

test.skipIf(!systemProgram(['python3'], 'the cart example'))(
  'the cart is centred by a Python process',
  async () => {
    const out = scratchFolder();
    const set = ['repeats=1', 'budget.evaluations=30', 'algorithms=[{"start":["x x - x - v -"]}]'];
    await runExperiment('experiments/examples/cart.json', { out, set, workers: 1, report: false });
    // A cart that is never centred takes 10 s from each of the 8 starts.
    expect(storedRuns(out)[0].best.error).toBeLessThan(40);
  },
);
