import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Worker } from 'bullmq';
import { describe, expect, test, vi } from 'vitest';
import { ENGINE_VERSION } from '../../../src/experiment/records.js';
import { Directory } from '../../../src/node/queue/directory.js';
import { freePort } from '../../support/redis.js';
import { systemProgram } from '../../support/system-program.js';
import { cluster, PATIENCE_MS, until, workplace } from './cluster.js';

vi.setConfig({ testTimeout: PATIENCE_MS });

const openssl = systemProgram(['openssl'], "the queue's test of TLS");

describe.skipIf(!systemProgram(['redis-server'], "the queue's tests")).concurrent('the queue', () => {
  test('waits for workers with few batches, shares Redis between experiments and leaves no keys', async (context) => {
    const { run, worker, redis, expectEveryRunOnce, expectNoKeys } = await cluster(context);
    const both = [run('puzzles', '--out one --json'), run('puzzles', '--out two --set seed=2')];
    await Promise.all(both.map((coordinator) => coordinator.says('Waiting for workers')));
    const lists = await redis.keys('countdown-gp:*:wait');
    expect(await Promise.all(lists.map((key) => redis.llen(key)))).toEqual([2, 2]);

    worker({}, '--workers 2');
    await Promise.all(both.map((coordinator) => coordinator.succeeds()));
    await expectNoKeys();
    expect(JSON.parse(both[0].stdout).algorithms.map(({ runs }) => runs)).toEqual([80, 80, 80]);
    await expectEveryRunOnce('puzzles', 'one');
    await expectEveryRunOnce('puzzles', 'two', ['seed=2']);
  });

  test('runs a module only on a worker that was started with the same text', async (context) => {
    const { run, worker, path, stored, expectEveryRunOnce } = await cluster(context);
    writeFileSync(path('other.mjs'), `${readFileSync(path('gated.mjs'))}\n`);
    const coordinator = run('gated');
    const stranger = worker({}, '--workers 1 --module other.mjs');
    const reason = 'the worker was not started with --module gated.mjs';
    await stranger.says(`Refusing "gated": ${reason}`);
    await coordinator.says(`refuses the work: ${reason}`);
    await coordinator.says('Waiting for workers');
    expect(stored('gated')).toEqual([]);

    mkdirSync(path('elsewhere'));
    copyFileSync(path('gated.mjs'), path('elsewhere', 'renamed.mjs'));
    worker({}, '--workers 1 --module other.mjs elsewhere/renamed.mjs');
    await coordinator.succeeds();
    await expectEveryRunOnce('gated');
  });

  test('refuses an experiment of another engine version, and tells its coordinator', async (context) => {
    const { worker, redis } = await cluster(context);
    const directory = new Directory(redis);
    const queue = directory.openQueue('newer');
    await queue.add('batch', {});
    const refuser = worker();
    const [answer] = await until(async () => {
      await directory.announce('newer', { name: 'newer', owner: '', engineVersion: 999, modules: {} });
      const workers = await directory.workers('newer');
      return workers.size > 0 && [...workers.values()];
    });
    expect(answer.refusal).toBe(
      `the experiment has engine version 999, and the worker has ${ENGINE_VERSION}`,
    );
    await refuser.says(`Refusing "newer": ${answer.refusal}`);
    expect(await queue.getWaitingCount()).toBe(1);
  });

  test('turns down bad jobs, loads no module that one names, and goes on', async (context) => {
    const { run, worker, queue, path, expectEveryRunOnce, expectNoKeys } = await cluster(context);
    const coordinator = run('puzzles');
    const jobs = await queue();
    const [job] = await jobs.getWaiting();
    writeFileSync(
      path('named.mjs'),
      `(await import('node:fs')).writeFileSync('loaded', ''); export default {};`,
    );
    await jobs.add('batch', 'no batch');
    await jobs.add('batch', { ...job.data, problem: { module: path('named.mjs'), digest: 'any' } });
    await job.updateData({ ...job.data, engineVersion: 999 });

    const checker = worker();
    await coordinator.succeeds();
    expect(checker.stderr.match(/Refusing a job/g)).toHaveLength(3);
    expect(coordinator.stderr).toMatch(
      /A batch failed, and will be sent again: .* refuses it: .*engineVersion.*999/,
    );
    expect(existsSync(path('loaded'))).toBe(false);
    await expectEveryRunOnce('puzzles');
    await expectNoKeys();
  });

  test('stores no malformed reply, and gives up on a batch that fails three times', async (context) => {
    const { run, queue, redis, stored, expectNoKeys } = await cluster(context);
    const coordinator = run('puzzles');
    const faulty = new Worker((await queue()).name, async () => ({ outcomes: [{ line: '{}' }], ms: 1 }), {
      connection: redis,
      prefix: 'countdown-gp',
      skipStalledCheck: true,
    }).on('error', () => {});
    context.onTestFinished(() => faulty.close(true));
    expect(await coordinator.status).toBe(1);
    expect(coordinator.stderr).toContain(
      'A batch failed 3 times on the queue: the reply does not hold the run',
    );
    expect(stored('puzzles')).toEqual([]);
    await expectNoKeys();
  });

  test('ends with a message when Redis is full', async (context) => {
    const { run, redis } = await cluster(context);
    await redis.config('SET', 'maxmemory', '1');
    const coordinator = run('puzzles');
    expect(await coordinator.status).toBe(1);
    expect(coordinator.stderr).toMatch(/^Cannot use Redis at .*: OOM [^\n]*\n$/);
  });

  test('names an unreachable Redis, and writes nothing', async (context) => {
    const { start, path } = workplace(context);
    const port = await freePort();
    const coordinator = start(`run puzzles.json --out out --queue redis://:sesame@127.0.0.1:${port}`);
    expect(await coordinator.status).toBe(1);
    expect(coordinator.stderr).toBe(
      `Cannot use Redis at redis://127.0.0.1:${port}: the connection was refused, so nothing listens on that port.\n`,
    );
    expect(existsSync(path('out'))).toBe(false);
  });

  test.skipIf(!openssl)(
    'takes rediss:// with a password from the environment, and keeps it secret',
    async (context) => {
      const { start, startRedis, path, expectEveryRunOnce } = workplace(context);
      const [key, certificate, password] = [path('key.pem'), path('certificate.pem'), 'open/sesame'];
      const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test';
      const files = ['-keyout', key, '-out', certificate];
      execFileSync(openssl, [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1', ...files], {
        stdio: 'ignore',
      });
      const { port } = await startRedis((port) => [
        ...`--port 0 --tls-port ${port} --tls-auth-clients no --requirepass ${password}`.split(' '),
        ...['--tls-cert-file', certificate, '--tls-key-file', key],
      ]);
      const url = `rediss://:${encodeURIComponent(password)}@127.0.0.1:${port}/3`;
      const env = { COUNTDOWN_GP_QUEUE: url, NODE_EXTRA_CA_CERTS: certificate };

      const distrustful = start('worker', { COUNTDOWN_GP_QUEUE: url });
      const helper = start('worker --workers 1', env);
      const coordinator = start('run puzzles.json --out puzzles --no-report --queue', env);
      await coordinator.succeeds();
      await expectEveryRunOnce('puzzles');
      expect(await distrustful.status).toBe(1);
      expect(distrustful.stderr).toMatch(/self.signed certificate.*NODE_EXTRA_CA_CERTS/);
      const written = readdirSync(path('puzzles')).map((file) => readFileSync(path('puzzles', file), 'utf8'));
      const printed = [distrustful, helper, coordinator].flatMap(({ stdout, stderr }) => [stdout, stderr]);
      expect([...written, ...printed].join()).not.toContain('sesame');
    },
  );
});
