import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ENGINE_VERSION, FORMAT_VERSION } from '../../../src/experiment/records.js';
import { sizeExperiment } from '../../../src/node/runners/run-experiment.js';
import { cli, scratchFolder } from '../../support/cli.js';
import { storedRuns, writeIn } from '../../support/experiment.js';

const FIXTURE = 'test/fixtures/format-1';
const NAMES = ['tree[population=20]', 'tree[population=50]', 'rpn', 'random'];
const ID = 'rpn/2-5-7-9_311/1';
const READERS = {
  report: 'report results --json',
  compare: 'compare results copy --json',
  export: 'export results --format iohanalyzer',
  plot: 'plot results --chart convergence --out chart.svg',
  replay: `replay results ${ID} --json`,
};
const isSameEngine = ENGINE_VERSION === 1;

function copyOfFixture() {
  const cwd = scratchFolder();
  cpSync(FIXTURE, cwd, { recursive: true });
  cpSync(join(cwd, 'results'), join(cwd, 'copy'), { recursive: true });
  return cwd;
}

describe('results of format 1 are opened by', () => {
  it('report', () => {
    const cwd = copyOfFixture();
    const { algorithms } = cli(READERS.report, { cwd }).json();
    expect(algorithms).toMatchObject(NAMES.map((name) => ({ name, runs: 4 })));
    expect(existsSync(join(cwd, 'results', 'report.html'))).toBe(true);
  });

  it('compare', () => {
    const { algorithms } = cli(READERS.compare, { cwd: copyOfFixture() }).json();
    expect(algorithms.map(({ runs }) => runs)).toEqual(Array(2 * NAMES.length).fill(4));
  });

  it('export', () => {
    const { stdout } = cli(READERS.export, { cwd: copyOfFixture() });
    expect(stdout.match(/^300,/gm)).toHaveLength(16);
  });

  it('plot', () => {
    const cwd = copyOfFixture();
    expect(cli(READERS.plot, { cwd }).status).toBe(0);
    expect(readFileSync(join(cwd, 'chart.svg'), 'utf8')).toContain('<svg');
  });

  it('replay, which finds the run identical while the engine is the same', () => {
    const { identical, run } = cli(READERS.replay, { cwd: copyOfFixture() }).json();
    expect(run.id).toBe(ID);
    if (!isSameEngine) return;
    expect(identical).toBe(true);
    expect(run).toMatchObject(storedRuns(join(FIXTURE, 'results')).find(({ id }) => id === ID));
  });

  it.each(['config.yaml', 'results/experiment.json'])('run, with %s as the config', async (config) => {
    const sizeIn = (out: string) => sizeExperiment(join(FIXTURE, config), { out });
    expect(await sizeIn(scratchFolder())).toMatchObject({ algorithms: NAMES, runs: 16, missing: 16 });
    const resuming = sizeIn(join(FIXTURE, 'results'));
    if (isSameEngine) expect(await resuming).toMatchObject({ missing: 0 });
    else await expect(resuming).rejects.toThrow('engineVersion: 1 →');
  });
});

it.each([...Object.values(READERS), 'merge results --out merged', 'run config.yaml --out results'])(
  'a newer format gets a clear message from "%s"',
  (args) => {
    const cwd = copyOfFixture();
    const newer = FORMAT_VERSION + 1;
    writeIn(cwd, 'results/experiment.json', { formatVersion: newer, laidOut: 'in another way' });
    const { status, stdout, stderr } = cli(args, { cwd });
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(new RegExp(`^\\S+ has formatVersion ${newer}, .* Upgrade countdown-gp.\\n$`));
  },
);
