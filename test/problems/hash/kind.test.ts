import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/engine/random.js';
import { resolveOptions } from '../../../src/experiment/algorithm.js';
import { startRun } from '../../../src/experiment/live-run.js';
import { loadExperiment } from '../../../src/node/config/load.js';
import { countdownTuning } from '../../../src/problems/countdown/kind.js';
import { hashKind } from '../../../src/problems/hash/kind.js';
import { parseFunction, stepText } from '../../../src/problems/hash/steps.js';
import { constantKind } from '../../../src/problems/hash/task.js';
import { scratchFolder } from '../../support/cli.js';
import { warmCli } from '../../support/warm-cli.js';
import { EVERY_WORD, plainFlips, plainHash } from './plain.js';

const command = warmCli();

function expand(config: object, seed = '1') {
  return hashKind.expand(hashKind.schema.parse({ type: 'hash', ...config }), { seed, warn: () => {} });
}

async function evolve(config: object, evaluations: number, options: object = { representation: 'rpn' }) {
  const { settings, instances } = await expand(config);
  const truth = { instance: instances[0], ...hashKind.groundTruth(settings, instances[0], new Map()) };
  const algorithm = { name: 'gp', ...resolveOptions(options, countdownTuning) };
  const job = {
    seed: 1,
    budget: { evaluations },
    stop: 'budget',
    problem: settings,
    truth,
    algorithm,
    repeat: 0,
  };
  const run = startRun(job, new Map()).finish();
  return { run, best: run.best, findings: () => hashKind.presenter(settings).findings(run) };
}

describe('a search', () => {
  it.each(['rpn', 'tree'])(
    'keeps to the allowed steps and reports a true bias, as %s',
    async (representation) => {
      const config = { maxOperations: 3, steps: ['mul', 'xorr'] };
      const { run, best, findings } = await evolve(config, 100, { representation });
      expect(best.function).toMatch(/^((xorr|mul):\w+,?){1,3}$/);
      expect(run.history.improvements.at(-1).slice(2)).toEqual([best.bias, best.operations]);
      const hash = parseFunction(best.function, 16);
      const table = EVERY_WORD.map((word) => plainHash(hash, word));
      const chances = plainFlips(16, EVERY_WORD, (word) => table[word]).map((count) => count / 2 ** 16);
      expect(best.bias).toBeCloseTo((1000 * Math.hypot(...chances.map((chance) => 2 * chance - 1))) / 16, 9);
      expect(findings()[0].heatMap.rows.flat()).toEqual(chances);
    },
  );

  it('beats random search by far', async () => {
    const gp = await evolve({}, 1200);
    const random = await evolve({}, 1200, { representation: 'rpn', search: 'random' });
    expect(gp.best.bias).toBeLessThan(random.best.bias / 2);
  });

  it('measures a 32-bit winner again on more inputs', async () => {
    const { findings } = await evolve({ bits: 32, samples: 2000, maxOperations: 2 }, 50);
    const [searched, fresh] = findings()[0].sentences;
    expect(searched).toContain('on 2,048 inputs (noise floor 22.1)');
    expect(fresh).toContain('on 4,194,304 fresh inputs (noise floor 0.488)');
  });

  it("finds the one step that spreads a user's keys perfectly", async () => {
    const keys = Array.from({ length: 64 }, (_, index) => index * 256);
    const { best, findings } = await evolve({ fitness: 'collisions', tableSize: 64, keys }, 5000, {
      representation: 'rpn',
    });
    expect(best).toMatchObject({ collisions: 0, operations: 1 });
    expect(new Set(keys.map((key) => plainHash(parseFunction(best.function, 16), key) % 64)).size).toBe(64);
    expect(findings()[0].sentences[0]).toContain(
      '0 collisions on your 64 keys; a random function gives 23.4',
    );
  });
});

it.each([16, 32] as const)('draws and mutates only legal constants at %i bits', (bits) => {
  const random = new Random('constants');
  for (const name of ['xorr', 'mul', 'add'] as const) {
    const kind = constantKind(name, bits);
    for (let trial = 0; trial < 500; trial++) {
      const constant = kind.create(random);
      const mutant = { name, constant: kind.mutate(constant, random) };
      expect(parseFunction(stepText(mutant, bits), bits).steps).toEqual([mutant]);
      expect(mutant.constant).not.toBe(constant);
    }
  }
});

describe('a config', () => {
  it.each([
    {},
    { bits: 32, samples: 5000 },
    { fitness: 'collisions' },
    { fitness: 'collisions', keys: [5, -1, 5] },
  ])('is written out so that it means the same under any seed: %j', async (config) => {
    const first = await expand(config);
    expect(await expand(hashKind.writeOut(first.settings, first.instances), 'other')).toEqual(first);
  });

  it.each([
    [{ samples: 5 }, 'problem.samples is only for avalanche at 32 bits'],
    [{ tableSize: 8 }, 'problem.tableSize is only for'],
    [{ fitness: 'collisions', tableSize: 70_000 }, 'only 65,536 buckets'],
    [{ fitness: 'collisions', keys: 40_000 }, 'at most 32,768 keys'],
    [{ fitness: 'collisions', keys: [1, 70_000] }, 'problem.keys[1]'],
    [{ fitness: 'collisions', keys: [1, 1] }, 'two different keys'],
  ])('is refused: %j', async (config, message) => {
    await expect(expand(config)).rejects.toThrow(message);
  });

  it('runs from the command line with a file of keys, which the results then hold', async () => {
    const cwd = scratchFolder();
    const problem = {
      type: 'hash',
      bits: 32,
      fitness: 'collisions',
      tableSize: 4,
      keys: { file: 'keys.txt' },
    };
    writeFileSync(join(cwd, 'keys.txt'), '4096\n8\n8\n100000\n');
    writeFileSync(
      join(cwd, 'own.json'),
      JSON.stringify({ problem, repeats: 2, budget: { evaluations: 100 } }),
    );
    const { stderr, json } = await command('run own.json --out out --no-report --workers 1 --json', { cwd });
    expect(stderr).toContain('Dropped 1 repeated key');
    expect(json().algorithms.map(({ name }) => name)).toEqual(['rpn', 'random']);
    const stored = JSON.parse(readFileSync(join(cwd, 'out/experiment.json'), 'utf8'));
    expect(stored.problem.keys).toEqual([8, 4096, 100_000]);
  });
});

it('tunes the best preset for avalanche alone, under what the config says', async () => {
  const populations = async (problem) => {
    const algorithms = [{ name: 'a' }, { name: 'b', preset: 'standard' }, { name: 'c', population: 9 }];
    const { experiment } = await loadExperiment({ problem: { type: 'hash', ...problem }, algorithms });
    return experiment.algorithms.map(({ population }) => population);
  };
  expect(await populations({})).toEqual([700, 500, 9]);
  expect(await populations({ fitness: 'collisions' })).toEqual([60, 500, 9]);
});
