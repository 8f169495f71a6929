import { expect, test } from 'vitest';
import { readData, readTestData } from '../../../../src/problems/regression/data/read-data.js';
import { packTable, unpackTable } from '../../../../src/problems/regression/instance.js';

const fileOf = (cells: string[], name = 'group') => ({
  name: 'data.csv',
  bytes: [
    Buffer.from([`x,${name},y`, ...cells.map((cell, row) => `${row},${cell},${row * row}`)].join('\n')),
  ],
});
const inputsOf = ({ names, inputs }) =>
  Object.fromEntries(names.slice(1).map((name, at) => [name, inputs[at + 1].join('')]));

test.each([
  ['True,FALSE, true ,false', { group: '1010' }],
  ['yes,No,no,YES,yes', { 'group=yes': '10011' }],
  ['AA,Aa,aa,aa,Aa,AA', { 'group=AA': '100001', 'group=Aa': '010010', 'group=aa': '001100' }],
  ['rosé,red,rose\u0301,red.,red,rosé', { 'group=rosé': '101001' }],
  ['A,a,a,A', { 'group=a': '0110' }],
  ['USA,UK,usa,USA,UK', { 'group=USA': '10110' }],
  ['same,Same,same,Same', {}],
  ['treated,untreated,untreated,treated', { 'group=treated': '1001' }],
  ['b,a,c,c,a,b', { 'group=a': '010010', 'group=b': '100001', 'group=c': '001100' }],
  ['None,low,high,none,low,high', { 'group=high': '001001', 'group=low': '010010' }],
  ['a,b,a,b,a,NA,a,b,a,b', { 'group=b': '010100101' }],
  ['Ann,Bob,Cy,Di', {}],
  ['same,same,same,same', {}],
  ['redo,,ok,,redo,,ok,', {}],
  ['n.d.,<1,n.d.,<1,3,n.d.', {}],
  ['2024-01-01,2024-01-02,2024-01-01,2024-01-02', {}],
])('the cells %s give the inputs %j', async (cells, inputs) => {
  expect(inputsOf((await readData(fileOf(cells.split(',')))).data)).toEqual(inputs);
});

test.each([
  ['M,F,m,M,F', 'In "group", "M", "m" were taken as one value. If they differ, rename one.'],
  ['Bb,bb,Bb,bb', 'In "group", texts that differ only in case were taken as different values.'],
  ['True,TRUE,False,false', ''],
])('the cases of %s get the note %j', async (cells, note) => {
  expect((await readData(fileOf(cells.split(',')))).notes.join()).toBe(note);
});

test.each(['Subject ID', 'lab notes'])('%s is no input, however few its values', async (name) => {
  expect((await readData(fileOf([...'abab'], name))).data.names).toEqual(['x']);
});

test('test rows are coded as the training rows are, and a results folder keeps the values', async () => {
  const { data: train } = await readData(fileOf([...'abcabc']));
  const { data: test, notes } = await readTestData(fileOf([...'CzB']), train);
  expect(inputsOf(test)).toEqual({ 'group=a': '00', 'group=b': '01', 'group=c': '10' });
  expect(notes.join()).toContain('a value that no training row has ("z")');
  expect(unpackTable(packTable({ train, test })).train.categories).toEqual({ group: [...'abc'] });
});
