import { appendFileSync, existsSync, utimesSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { systemProgram } from '../../support/system-program.js';
import { cluster, PATIENCE_MS, until } from './cluster.js';

vi.setConfig({ testTimeout: PATIENCE_MS });

describe
  .skipIf(!systemProgram(['redis-server'], "the queue's fault tests"))
  .concurrent('the queue survives', () => {
    test('a long run, whose lock is renewed, and feeds workers that join meanwhile', async (context) => {
      const { run, worker, gate, queue, redis, stored, expectEveryRunOnce } = await cluster(context);
      const slow = gate();
      const coordinator = run('gated');
      worker(slow.env);
      await slow.reached();
      const jobs = await queue();
      const [job] = await jobs.getActive();
      // Only a renewal can bring the lock's time back under this.
      const lock = jobs.toKey(`${job.id}:lock`);
      expect(await redis.pexpire(lock, PATIENCE_MS * 2)).toBe(1);

      const others = gate('others');
      worker(others.env, '--workers 2 --module gated.mjs');
      await others.reached(2);
      await until(async () => (await jobs.getJobCountByTypes('waiting', 'active')) === 8);
      others.open();
      await until(async () => (await redis.pttl(lock)) <= 10_000);
      expect(await redis.pttl(lock)).toBeGreaterThan(0);
      expect(await jobs.getJob(job.id)).toMatchObject({ attemptsStarted: 1, stalledCounter: 0 });
      expect(stored('gated').length).toBeLessThan(100);

      slow.open();
      await coordinator.succeeds();
      expect(coordinator.stderr).not.toContain('lost its worker');
      await expectEveryRunOnce('gated');
    });

    test('kill -9 of a worker', async (context) => {
      const { run, worker, gate, queue, redis, expireLocks, expectEveryRunOnce, expectNoKeys } =
        await cluster(context);
      const { env, reached } = gate();
      const coordinator = run('gated');
      const victim = worker(env);
      await reached();
      const jobs = await queue();
      const [job] = await jobs.getActive();
      await victim.kill();
      // These two bound the delay, which a busy machine would blur if it were timed.
      expect(await redis.pttl(jobs.toKey(`${job.id}:lock`))).toBeLessThanOrEqual(10_000);
      expect(await redis.pttl(jobs.toKey('stalled-check'))).toBeLessThanOrEqual(2000);
      await expireLocks();

      worker();
      await coordinator.succeeds();
      expect(coordinator.stderr).toContain('A batch lost its worker');
      await expectEveryRunOnce('gated');
      await expectNoKeys();
    });

    test('a frozen worker that comes back after its batch was rerun', async (context) => {
      const { run, worker, gate, expireLocks, expectEveryRunOnce, expectNoKeys } = await cluster(context);
      const [first, second] = [gate('first'), gate('second')];
      const coordinator = run('gated');
      const frozen = worker(first.env);
      await first.reached();
      frozen.child.kill('SIGSTOP');
      await expireLocks();
      worker(second.env);
      await second.reached();
      await coordinator.says('A batch lost its worker');
      first.open();
      frozen.child.kill('SIGCONT');
      second.open();
      await coordinator.succeeds();
      await expectEveryRunOnce('gated');
      await expectNoKeys();
    });

    test('a worker that is told to stop, which hands its batch back at once', async (context) => {
      const { run, worker, gate, queue, expectEveryRunOnce } = await cluster(context);
      const { env, reached } = gate();
      const coordinator = run('gated');
      const leaver = worker(env, '--workers 1 --json --module gated.mjs');
      await reached();
      await coordinator.says('joined with 1 thread');
      leaver.child.kill('SIGTERM');
      expect(await leaver.status).toBe(130);
      expect(JSON.parse(leaver.stdout).runs).toBeGreaterThan(0);
      expect(await (await queue()).getActiveCount()).toBe(0);
      await coordinator.says('left.');

      worker();
      await coordinator.succeeds();
      expect(coordinator.stderr).not.toContain('lost its worker');
      await expectEveryRunOnce('gated');
    });

    test('Ctrl-C and kill -9 of the coordinator', async (context) => {
      const { run, worker, gate, stored, queue, path, expectEveryRunOnce, expectNoKeys } =
        await cluster(context);
      const { env, reached, open } = gate();
      const interrupted = run('gated');
      const helper = worker(env);
      await reached();
      await until(() => stored('gated').length);
      interrupted.child.kill('SIGINT');
      expect(await interrupted.status).toBe(130);
      await expectNoKeys();
      await helper.says('No more work for "gated"');

      const killed = run('gated');
      await reached(2);
      await queue();
      await killed.kill();
      // The lock's own tests wait for one to grow stale.
      utimesSync(path('gated', '.lock'), 0, 0);
      const before = stored('gated');
      open();
      await run('gated').succeeds();
      expect(stored('gated').slice(0, before.length)).toEqual(before);
      await expectEveryRunOnce('gated');
      await expectNoKeys();
    });

    test('a restart of Redis, empty and then from an old snapshot', async (context) => {
      const { run, worker, gate, server, redis, stored, path, expectEveryRunOnce, expectNoKeys } =
        await cluster(context);
      const { env, reached, open } = gate();
      const coordinator = run('gated');
      const helper = worker(env);
      await reached();
      await server.stop();
      await Promise.all([coordinator.says('Lost the connection'), helper.says('Lost the connection')]);
      expect(existsSync(path('dump.rdb'))).toBe(false);
      await server.start();
      await Promise.all([coordinator.says('is back'), helper.says('is back')]);

      await reached(2);
      await redis.save();
      const atSnapshot = stored('gated').length;
      worker();
      await until(() => stored('gated').length > atSnapshot);
      await server.stop();
      open();
      await server.start();
      await coordinator.succeeds();
      await expectEveryRunOnce('gated');
      await expectNoKeys();
    });

    test('a coordinator that never returns, whose keys a worker removes', async (context) => {
      const { run, worker, queue, redis, server } = await cluster(context);
      const coordinator = run('puzzles');
      const { name } = await queue();
      await coordinator.kill();
      const listing = JSON.parse(await redis.hget('countdown-gp:experiments', name));
      await redis.hset(
        'countdown-gp:experiments',
        name,
        JSON.stringify({ ...listing, at: listing.at - 31_000 }),
      );
      const helper = worker();
      await until(async () => (await redis.dbsize()) === 0);

      // Nor does it wait for a Redis that is away when it is told to stop.
      await server.stop();
      await helper.says('Lost the connection');
      helper.child.kill('SIGINT');
      expect(await helper.status).toBe(130);
    });

    test("an edit to a worker's module, which stops that worker and fails no run", async (context) => {
      const { run, worker, path, expectEveryRunOnce } = await cluster(context);
      const stale = worker();
      await stale.says('waiting for work');
      appendFileSync(path('gated.mjs'), '// edited');
      const coordinator = run('puzzles');
      expect(await stale.status).toBe(1);
      expect(stale.stderr).toMatch(/gated.mjs has changed.*Start the worker again/);
      worker();
      await coordinator.succeeds();
      await expectEveryRunOnce('puzzles');
    });
  });
