import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { CLI, cli, scratchFolder } from '../support/cli.js';
import { warmCli } from '../support/warm-cli.js';

const command = warmCli();

function predict(model, input, flags = '', run = command) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'model.json'), typeof model === 'string' ? model : JSON.stringify(model));
  return run(`predict model.json - ${flags}`.trim(), { cwd, input });
}

test("finds Kepler's law, proves it shortest, and saves a model and a plot", () => {
  const [out, plot] = ['model.json', 'fit.svg'].map((name) => join(scratchFolder(), name));
  const flags = '--constants none --exact 4 --evaluations 2000'.split(' ');
  const { status, stdout, stderr } = cli([
    'fit',
    'experiments/planets.csv',
    ...flags,
    '--out',
    out,
    '--plot',
    plot,
  ]);
  expect(status).toBe(0);
  expect(stderr).toContain('Left out "planet" (text)');
  expect(stdout).toMatch(/^.\* +4 +2 .* (distance \* sqrt\(distance\)|sqrt\(distance\) \* distance)$/m);
  expect(stdout).toContain('--seed 1 --evaluations 2000');
  expect(readFileSync(plot, 'utf8')).toContain('<svg');
  const model = readFileSync(out, 'utf8');
  expect(JSON.parse(model)).toMatchObject({ provenUpTo: 4, rows: { train: 8, test: 0 } });
  expect(predict(model, 'distance\n4', '--max-size 4 --json', cli).json()).toEqual({
    prediction: 8,
    line: 2,
  });
});

test.skipIf(process.platform === 'win32')('Ctrl-C prints what it has', async () => {
  const child = spawn(process.execPath, [
    CLI,
    ...'fit experiments/planets.csv --seconds 600 --json'.split(' '),
  ]);
  const output = text(child.stdout);
  let said = '';
  while (!said.includes('Predicting')) said += await once(child.stderr, 'data');
  await setTimeout(100);
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect(JSON.parse(await output)).toMatchObject({ interrupted: true, best: { rpn: expect.any(String) } });
});

test.each([
  ['--out experiments/planets.csv', 'would be overwritten'],
  ['--operators +,tan', 'must be a list among'],
  ['--exact 30', '--exact'],
])('%s is refused before the search', async (flags, cause) => {
  expect(await command(`fit experiments/planets.csv ${flags}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(cause),
  });
});

test.skipIf(process.platform === 'win32')(
  'no output replaces a table, and a failed write keeps the model',
  () => {
    const cwd = scratchFolder();
    const table = readFileSync('experiments/planets.csv', 'utf8');
    for (const name of ['data.csv', 'other.csv']) writeFileSync(join(cwd, name), table);
    symlinkSync('data.csv', join(cwd, 'link.png'));
    linkSync(join(cwd, 'data.csv'), join(cwd, 'link.json'));
    const fit = (flags, before = '') =>
      spawnSync(
        'sh',
        [
          '-c',
          `${before} "$0" "$1" fit --evaluations 200 --exact none --workers 1 ${flags}`,
          process.execPath,
          CLI,
        ],
        { cwd, encoding: 'utf8' },
      );
    for (const flags of [
      'data.csv --out link.json',
      'data.csv --out other.csv',
      '- --plot link.png < data.csv',
    ]) {
      expect(fit(flags)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('would be overwritten'),
      });
    }
    for (const name of ['data.csv', 'other.csv']) expect(readFileSync(join(cwd, name), 'utf8')).toBe(table);

    writeFileSync(join(cwd, 'model.json'), '{ "modelVersion": 1 }');
    expect(fit('data.csv --out model.json', 'ulimit -f 1;')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Cannot write model.json'),
    });
    expect(readFileSync(join(cwd, 'model.json'), 'utf8')).toBe('{ "modelVersion": 1 }');
    expect(readdirSync(cwd)).toHaveLength(5);
    expect(fit('data.csv --out model.json').status).toBe(0);
    expect(JSON.parse(readFileSync(join(cwd, 'model.json'), 'utf8')).inputs).toEqual(['distance']);
  },
);

test('a model and a plot are saved though nobody reads the output, and the model keeps its units', async () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'data.csv'), 'mass,y\nkg,N\n1,2\n2,4\n3,6\n4,8\n5,10\n6,12');
  const args = 'fit data.csv --evaluations 200 --exact none --workers 1 --out model.json --plot fit.svg';
  const child = spawn(process.execPath, [CLI, ...args.split(' ')], { cwd });
  child.stdout.destroy();
  expect((await once(child, 'exit'))[0]).toBe(0);
  expect(readdirSync(cwd)).toEqual(['data.csv', 'fit.svg', 'model.json']);
  const model = readFileSync(join(cwd, 'model.json'), 'utf8');
  expect((await predict(model, 'mass\nkg\n7', '--json')).json().prediction).toBeCloseTo(14);
  expect(await predict(model, 'mass\n(lb)\n7')).toMatchObject({ status: 2, stdout: '' });
  const unitless = JSON.stringify({ ...JSON.parse(model), units: {} });
  expect((await predict(unitless, 'mass,length\n[-],m\n7,1', '--json')).json().prediction).toBeCloseTo(14);
  // A model that was saved without its units still predicts.
  const unrecorded = JSON.stringify({ ...JSON.parse(model), units: undefined });
  expect((await predict(unrecorded, 'mass\nkg\n7', '--json')).json().prediction).toBeCloseTo(14);
});

const MODEL = { modelVersion: 1, inputs: ['unused', 'speed (m/s)'], best: { rpn: '1 speed_(m/s) /' } };

test('predict adds a column as the file writes them, keeps text as text, and names the gaps', async () => {
  const { status, stdout, stderr } = await predict(MODEL, 'speed (m/s);;\n-0,5;=1+1;\n0;b;\nNA;c;\n4;d;');
  expect(stdout).toBe(`speed (m/s);;prediction\n-0,5;"'=1+1";-2\n0;b;\nNA;c;\n4;d;0,25\n`);
  expect(stderr).toMatch(/empty or NA: line 4\.\n.*no finite value: line 3\./);
  expect(status).toBe(0);
});

test.each([
  [MODEL, 'there is no column "speed (m/s)"'],
  [{ ...MODEL, best: { rpn: 'process.exit(7)' } }, 'no input, operator or number'],
  ['x,y\n1,2', 'this is not a model'],
  ['{ "modelVersion": 2, "inputs": [', 'the model is damaged'],
])('predict refuses with the cause (%#)', async (model, cause) => {
  expect(await predict(model, 'a,b\n1,2')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

test('predict names values that the fit has not seen, and rows outside its range', async () => {
  const model = {
    modelVersion: 2,
    inputs: ['x', 'state'],
    variables: ['x', 'state=on'],
    categories: { state: ['off', 'on'] },
    ranges: { x: { low: 1, high: 5 } },
    best: { rpn: 'x state=on +' },
  };
  const { stdout, stderr } = await predict(model, 'state,x\nON,1\n\noff,9\nidle,2', '--json');
  expect(stdout).toBe('{"prediction":2,"line":2}\n{"prediction":9,"line":4}\n{"prediction":null,"line":5}\n');
  expect(stderr).toMatch(
    /"x" is outside the training range, 1 to 5, in 1 row: line 4\.\n.*"idle".*: line 5\.\n$/,
  );
});

const DOUBLE = { modelVersion: 1, inputs: ['x'], best: { rpn: '2 x *' } };

test('predict gives each row of data one line, with its cells as they were', async () => {
  const rows = [
    'u,NA,',
    '"bolt, ""M6""",1,2',
    '"a, ",2,4',
    '#ff00aa,3,6',
    '// b,-$4,-8',
    'nut,,',
    'Total,7,14',
    '-5 dB,9,18',
    '+44 20 7946,0,0',
    '-,-,',
    '"c\r\nd"," 5",10',
  ];
  const input = ['name,x', ...rows.map((row) => row.slice(0, row.lastIndexOf(',')))].join('\n');
  expect((await predict(DOUBLE, `${input}\nTotal,23`)).stdout).toBe(
    `name,x,prediction\n${rows.join('\n')}\n`,
  );
});

test('predict takes the places of a model that was fitted with no header', async () => {
  const notes = ['There is no header, so the columns are called "x2", "x3", "y".'];
  const model = { modelVersion: 1, inputs: ['x2', 'x3'], best: { rpn: 'x2 x3 *' }, notes };
  expect((await predict(model, '31,100,2\n32,50,3')).stdout).toBe('31,100,2,200\n32,50,3,150\n');
});

test('predict reads the first sheet of a workbook', async () => {
  const model = join(scratchFolder(), 'model.json');
  writeFileSync(model, JSON.stringify(DOUBLE));
  const { stdout, stderr } = await command(['predict', model, 'test/fixtures/two-sheets.xlsx']);
  expect(stdout).toBe(
    'part,day,x,prediction\n"bolt, M6",2024-01-05,1.234,2.468\n#ff0000,2024-01-06,,\nnut,2024-01-07,-3,-6\n',
  );
  expect(stderr).toMatch(/Skipped 1 line.*line 1\).*\n.*line 5\./);
});

test('a workbook past the limit is refused before it is read', async () => {
  const workbook = join(scratchFolder(), 'large.xlsx');
  writeFileSync(workbook, Buffer.alloc(20 * 2 ** 20 + 1));
  const { status, stderr } = await command(['fit', workbook]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/large\.xlsx: a workbook may have 20 MB at most/);
});
