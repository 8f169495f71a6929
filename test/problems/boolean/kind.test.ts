import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { bitAt } from '../../../src/engine/bits.js';
import { loadExperiment } from '../../../src/node/config/load.js';
import { functionOf } from '../../../src/problems/boolean/functions.js';
import { toAnswer } from '../../../src/problems/boolean/gates.js';
import { booleanKind } from '../../../src/problems/boolean/kind.js';
import { scratchFolder } from '../../support/cli.js';
import { writeIn } from '../../support/experiment.js';
import { wrongRows } from './plain.js';

async function load(functions, more = {}) {
  const warnings = [];
  const { experiment, instances } = await loadExperiment(
    { problem: { type: 'boolean', functions, ...more }, algorithms: [{ preset: 'textbook' }] },
    { onWarning: (warning) => warnings.push(warning) },
  );
  return { settings: experiment.problem, instances, warnings };
}

test.each([
  ['multiplexer-3', 'x0 x2 x1 if'],
  ['multiplexer-6', 'x1 x0 x5 x4 if x0 x3 x2 if if'],
  ['multiplexer-11', 'x2 x1 x0 x10 x9 if x0 x8 x7 if if x1 x0 x6 x5 if x0 x4 x3 if if if'],
  ['even-parity-5', 'x0 x1 xor x2 xor x3 xor x4 xor not'],
  ['majority-3', 'x0 x1 x2 or x1 x2 and if'],
  ['majority-2', 'x0 x1 and'],
  ['comparator-4', 'x1 x3 xor x3 x0 not x2 and if'],
])('%s is the function %s', async (name, rpn) => {
  const [{ id, inputs, table }] = (await load(name)).instances;
  expect(id).toBe(name);
  expect(table).toHaveLength(2 ** inputs);
  expect(wrongRows(rpn, table)).toEqual([]);
});

test('each function has its usual gates, unless the config gives some', async () => {
  const gatesOf = ({ settings, instances }) =>
    instances.map((item) => functionOf(settings, item).gates.join());
  const functions = ['multiplexer-6', 'even-parity-3', { table: '0110' }];
  expect(gatesOf(await load(functions))).toEqual(['and,or,not,if', 'and,or,nand,nor', 'and,or,nand,nor']);
  expect(gatesOf(await load(functions, { gates: ['not', 'or', 'not'] }))).toEqual(Array(3).fill('or,not'));
});

test('a deal repeats with its seed, and has no function twice', async () => {
  const tablesOf = async (deal) => (await load(deal)).instances.map(({ table }) => table);
  expect(new Set(await tablesOf({ deal: 256, inputs: 3 })).size).toBe(256);
  const tables = await tablesOf({ deal: 20, seed: 7 });
  expect(await tablesOf({ deal: 5, inputs: 4, seed: 7 })).toEqual(tables.slice(0, 5));
  expect(await tablesOf({ deal: 20, seed: 8 })).not.toEqual(tables);
});

test('a deal leaves out the functions of another deal, of a table and of a file', async () => {
  const tablesOf = async (deal) => (await load(deal)).instances.map(({ table }) => table);
  const tuning = { deal: 12, inputs: 2, seed: 1 };
  const { instances } = await load(tuning);
  const tuned = instances.map(({ table }) => table);
  const folder = scratchFolder();
  const files = {
    'instances.jsonl': instances.map((instance) => JSON.stringify({ instance, upTo: 10 })).join('\n'),
    'list.csv': `# 12 functions\r\nn;table\r\n${tuned.map((table, row) => `${['#N/A', `#${row}`, row][row % 3]};"${table}"`).join('\r\n')}`,
    'groups.txt': tuned.map((table) => table.replace(/^../, '$& ')).join('\n'),
    'cut.csv': '0110\n110',
    'runs.csv': 'id,algorithm,instance\na/table-0110/0,a,table-0110\na/majority-2/0,a,majority-2',
  };
  for (const [name, text] of Object.entries(files)) writeIn(folder, name, text);
  const paths = Object.keys(files).map((name) => join(folder, name));
  for (const exclude of [tuning, tuned.map((table) => ({ table })), ...paths.slice(0, 3)]) {
    const fresh = await tablesOf({ deal: 4, inputs: 2, seed: 2, exclude });
    expect(new Set([...tuned, ...fresh]).size).toBe(16);
  }
  await expect(load({ deal: 5, inputs: 2, exclude: tuning })).rejects.toThrow(
    'only 4 of 2 inputs that are not excluded',
  );
  await expect(load({ deal: 1, exclude: paths[3] })).rejects.toThrow('cut.csv: line 2:');
  await expect(load({ deal: 1, exclude: paths[4] })).rejects.toThrow('Name the instances.jsonl beside it');
});

test('a long table stays out of its instance, and survives being written out', async () => {
  const table = '0110'.repeat(2 ** 14 - 1).concat('1111');
  const loaded = await load([{ table }, { deal: 2, inputs: 12 }, 'majority-13', { deal: 1, inputs: 11 }]);
  const { settings, instances } = loaded;
  expect(instances.map((instance) => 'table' in instance)).toEqual([false, false, false, false, true]);
  const { outputs } = functionOf(settings, instances[0]);
  expect(Array.from(table, (_, row) => bitAt(outputs, row)).join('')).toBe(table);
  expect(await load(booleanKind.writeOut(settings, instances).functions)).toEqual(loaded);
});

test('a table may be written in groups, and counts once', async () => {
  const { instances, warnings } = await load([{ table: '0001 0111\n' }, { table: '0001_0111' }]);
  expect(instances).toEqual([{ id: 'table-00010111', inputs: 3, table: '00010111' }]);
  expect(warnings).toEqual(['Dropped 1 repeated function: table-00010111.']);
});

test('gates that cannot make a function are named with the reason', async () => {
  const { warnings } = await load(['majority-15', { table: '0111' }, { table: '00101111' }], {
    gates: ['and', 'or'],
  });
  expect(warnings).toEqual([expect.stringMatching(/\[and, or\] cannot make table-00101111: .* monotone/)]);
});

test.each([
  [[{ table: '011' }], "functions[0]: a table's length must be a power of two, and this has 3 rows"],
  [{ table: '' }, 'at least 2 rows'],
  [{ table: '01x0' }, 'the output of row 2 is "x"'],
  [{ table: '0'.repeat(2 ** 17) }, 'past the limit of 16 inputs'],
  [[{ table: 110 }], 'functions[0].table: put the table in quotes'],
  [{ table: 1e31 }, 'put the table in quotes'],
  [['0110'], 'write a truth table as { table: "0110" }'],
  [[110], 'functions[0]: write a truth table as { table: "0110" }'],
  [110, 'functions: write a truth table as'],
  [['parity-5'], 'The names are multiplexer-N, even-parity-N'],
  ['constructor-5', 'there is no benchmark'],
  ['multiplexer-7', 'takes 3, 6, 11 or 20 inputs'],
  ['even-parity-17', 'takes 2 to 16 inputs'],
  ['comparator-5', 'an even count'],
  [{ deal: 17, inputs: 2 }, 'there are only 16 of 2 inputs'],
  [{ deal: 1, inputs: 17 }, 'inputs must be'],
  [{ deal: 100, inputs: 16 }, 'past the limit of 4,194,304'],
  [[], 'functions must be'],
])('bad functions are refused with their cause (%#)', async (functions, cause) => {
  await expect(load(functions)).rejects.toThrow(cause);
});

test("the manual's configs load, and its examples of a table and an answer agree", async () => {
  const page = readFileSync('docs/boolean.md', 'utf8');
  const blocks = (language) => [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))];
  const [first, ...others] = await Promise.all(blocks('yaml').map(([, text]) => loadExperiment(parse(text))));
  expect(first.instances).toHaveLength(7);
  expect(others.map(({ instances }) => instances)).toMatchObject([
    [{ id: 'multiplexer-20', inputs: 20 }],
    [{ id: expect.stringContaining('16') }],
  ]);
  const answer = JSON.parse(blocks('json')[0][1]);
  expect(toAnswer(answer.rpn.split(' '), wrongRows(answer.rpn, first.instances[1].table).length)).toEqual(
    answer,
  );
});
