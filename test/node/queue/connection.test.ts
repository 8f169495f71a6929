import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { InputError } from '../../../src/errors.js';
import { Connection, parseAddress } from '../../../src/node/queue/connection.js';
import { Directory } from '../../../src/node/queue/directory.js';
import { cli } from '../../support/cli.js';
import { systemProgram } from '../../support/system-program.js';
import { workplace } from './cluster.js';

describe("a queue's URL", () => {
  test('gives host, port, database and user', () => {
    expect(parseAddress('REDISS://ann:p%40ss@queue.invalid/2')).toEqual({
      label: 'rediss://queue.invalid:6379/2',
      options: {
        host: 'queue.invalid',
        port: 6379,
        db: 2,
        username: 'ann',
        password: 'p@ss',
        tls: { servername: 'queue.invalid' },
      },
    });
    expect(parseAddress(' redis://[::1]:7000/\r\n').options).toEqual({ host: '::1', port: 7000, db: 0 });
  });

  test.each([
    ['queue.invalid:6379', 'does not start with'],
    ['http://queue.invalid', 'does not start with'],
    ['redis://', 'names no host'],
    ['redis://queue.invalid:99999', 'cannot be read'],
    ['redis://queue.invalid:0', 'port 0'],
    ['redis://queue.invalid/first', 'database number'],
    ['redis://queue.invalid?password=x', 'database number'],
    ['redis://:100%@queue.invalid', 'stray %'],
  ])('%s is refused', (url, fault) => {
    expect(() => parseAddress(url)).toThrow(InputError);
    expect(() => parseAddress(url)).toThrow(fault);
  });

  test('shows no password, however badly that is escaped', () => {
    const noise = fc.string({ unit: fc.constantFrom(...'/?#%@: 1a'), maxLength: 4 });
    const shown = (url: string) => {
      try {
        return parseAddress(url).label;
      } catch (error) {
        return error.message;
      }
    };
    fc.assert(
      fc.property(noise, noise, (before, after) => {
        expect(shown(`redis://ann:${before}sesame${after}@queue.invalid`)).not.toContain('sesame');
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test.each(['worker', 'run any.json --queue'])('has no default in "%s"', (args) => {
    const { status, stderr } = cli(args, { env: { COUNTDOWN_GP_QUEUE: undefined } });
    expect([status, stderr]).toEqual([2, expect.stringContaining('COUNTDOWN_GP_QUEUE')]);
  });

  test('is quoted without its password where it is misplaced', () => {
    const { status, stderr } = cli('worker redis://:sesame@queue.invalid', {
      env: { COUNTDOWN_GP_QUEUE: undefined },
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining('redis://***@queue.invalid')]);
  });
});

describe('connecting', () => {
  test('gives up on a server that does not answer', async (context) => {
    const mute = createServer().listen(0, '127.0.0.1');
    context.onTestFinished(() => void mute.close());
    await once(mute, 'listening');
    const soon = AbortSignal.timeout(200);
    vi.spyOn(AbortSignal, 'timeout').mockReturnValueOnce(soon);
    const opening = Connection.open(`redis://127.0.0.1:${mute.address().port}`, () => {});
    await expect(opening).rejects.toThrow('it does not answer');
  });

  test.skipIf(!systemProgram(['redis-server'], "the queue's test of passwords"))(
    'names a wrong or missing password, and a database that is not there',
    async (context) => {
      const { port } = await workplace(context).startRedis((port) => [
        '--port',
        `${port}`,
        '--requirepass',
        'sesame',
      ]);
      const open = (user: string, database = '') =>
        Connection.open(`redis://${user}127.0.0.1:${port}${database}`, () => {});
      await expect(open(':barley@')).rejects.toThrow(
        new Error(`Cannot use Redis at redis://127.0.0.1:${port}: the password or the user name is wrong.`),
      );
      await expect(open('')).rejects.toThrow('it needs a password');
      await expect(open(':sesame@', '/99')).rejects.toThrow('DB index is out of range');
      (await open('default:sesame@')).close();
    },
  );

  test.skipIf(!systemProgram(['redis-server'], "the queue's test of ACL rules"))(
    'works for a user with the rules that the manual gives, and names them to one without +info',
    async (context) => {
      const [, rules] = readFileSync('docs/configs.md', 'utf8').match(/SETUSER gp on '>PASSWORD' (.*)/);
      const { port } = await workplace(context).startRedis((port) => ['--port', `${port}`]);
      const url = (user: string) => `redis://${user}127.0.0.1:${port}`;
      const admin = await Connection.open(url(''), () => {});
      context.onTestFinished(() => admin.close());
      const granted = rules.replaceAll("'", '').split(' ');
      const countJobs = async (...more: string[]) => {
        await admin.redis.acl('SETUSER', 'gp', 'on', '>sesame', ...granted, ...more);
        const user = await Connection.open(url('gp:sesame@'), () => {});
        const queue = new Directory(user.redis).openQueue('any');
        return queue
          .count()
          .catch((error) => user.explain(error).message)
          .finally(() => user.close());
      };
      expect(await countJobs()).toBe(0);
      expect(await countJobs('-info')).toContain(`Grant it ${granted.join(' ')}.`);
    },
  );
});
