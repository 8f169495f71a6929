import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../../src/errors.js';
import { sampleRows } from '../../../../src/problems/regression/data/data-set.js';
import { readColumns, readData, readTestData } from '../../../../src/problems/regression/data/read-data.js';
import { splitRows } from '../../../../src/problems/regression/data/split.js';
import { variablesFor } from '../../../../src/problems/regression/formula/formula.js';
import { plainNumber, readCell } from '../../../../src/tables/cells.js';

function fileOf(content, chunkBytes = 65_536) {
  const whole = Buffer.from(content);
  const bytes = [];
  for (let at = 0; at < whole.length; at += chunkBytes) bytes.push(whole.subarray(at, at + chunkBytes));
  return { name: 'data.csv', bytes };
}

const read = (content, options?) => readData(fileOf(content), options);
const columnsOf = ({ inputs, target }) => [...inputs, target].map((column) => [...column]);
const COLUMNS = [
  [1.5, -2, 1234.5],
  [10, 20, 30],
  [0.25, 1e-12, 7],
];

test.each([
  ['a clean file', 'a,b,y\n1.5,10,0.25\n-2,20,1e-12\n1234.5,30,7\n'],
  ['Windows', '\ufeffa,b,y\r\n1.5,10,0.25\r\n\r\n-2,20,1E-12\r\n1234.5,30,7'],
  ['decimal commas', 'sep=;\na;b;y\n1,5;10;0,25\n-2;20;1,0E-12\n1.234,5;30;7\n;;\n'],
  ['quoted decimal commas', 'a,b,y\n"1,5",10,"0,25"\n−2,20,1e-12\n"1 234,5",30,7'],
  ['thousands and formats', 'a,b,y\n$1.50,10,25%\n(2.00),20,1e-12\n"$1,234.50",30,700%'],
  ['a title', 'Trial 3, March,\nRows:,3,\n,,\na,b,y\n1.5,10,0.25\n-2,20,1e-12\n1234.5,30,7'],
  ['a row of units', 'a\tb\ty\nm/s\t(kg)\t\n1.5\t10\t0.25\n-2\t20\t1e-12\n1234.5\t30\t7'],
  ['uncertainties', 'a\tb\ty\n1.5\t10 ± 1\t0.25\n-2\t20 ± 2\t1e-12\n1234.5\t30 ± 2\t7'],
  ['spaces after commas', 'a, "b", y\n1.5, 10, 0.25\n-2, 20, 1e-12\n1234.5, 30, 7'],
  ['aligned columns', '     a   b      y\n   1.5  10   0.25\n    -2  20  1e-12\n1234.5  30      7'],
  ['NumPy', '# a b y\n1.5e+00 1e1 .25\n-2 20 1e-12\n1234.5 30 7.'],
  ['dates as serial numbers', 'Date,a,b,y\n45296,１.５,10,0.25\n45339,-2,20,1e-12\n45372,1234.5,30,7'],
  ['pandas', ',a,b,y\n0,1.5,10,0.25\n1,-2,20,1e-12\n2,1234.5,30,7'],
  ['R', '"a" "b" "y"\n"1" 1.5 10 0.25\n"2" -2 20 1e-12\n"3" 1234.5 30 7'],
  ['Markdown', '| a | b | y |\n|--|--|--|\n| 1.5 | 10 | 0.25 |\n| -2 | 20 | 1e-12 |\n| 1234.5 | 30 | 7 |'],
  ['gaps', 'a,b,y\n1,,2\n1.5,10,0.25\nNA,1,2\n-2,20,1e-12\n#N/A,1,2\n1,2\n1234.5,30,7\n1,2,inf'],
  ['totals and notes', 'a,b,y\n1.5,10,0.25\na,b,y\n-2,20,1e-12\n1234.5,30,7\nTotal,60,7.25\nSource: us'],
  [
    'text, dates and ids',
    'ID,day,a,on,b,y,note\n7,2024-01-05,1.5,20240105,10,0.25,"x,\ny"\n9,01.02.2024,-2,20240201,20,1e-12,\n8,3/4/24,1234.5,20240403,30,7,ok',
  ],
])('%s gives the same columns, however the bytes arrive', async (_, content) => {
  for (const chunkBytes of [65_536, 3]) {
    const { data } = await readData(fileOf(content, chunkBytes));
    expect([...data.names, data.targetName].map((name) => name.trim())).toEqual(['a', 'b', 'y']);
    expect(columnsOf(data)).toEqual(COLUMNS);
  }
});

test.each([
  '1.5,10,0.25\n-2,20,1e-12\n1234.5,30,7',
  'My data\n1,5;10;0,25\n-2;20;1e-12\n1234,5;30;7',
  '1,5 10 0,25\n-2 20 1e-12\n1234,5 30 7',
])('a file with no names keeps its first row: %j', async (content) => {
  const { data } = await read(content);
  expect([...data.names, data.targetName]).toEqual(['x1', 'x2', 'y']);
  expect(columnsOf(data)).toEqual(COLUMNS);
});

test('notes say what was left out and dropped', async () => {
  const content =
    ',when,who,x,z,y\n0,2024-01-05,a,1,1,2\n1,2024-01-06,b,,1,3\n2,2024-01-07,c,3,1,4\nSum,,,4,3,9';
  expect((await read(content, { ignore: ['z'] })).notes).toEqual([
    'Left out column 1 (row numbers), "when" (dates or times), "who" (text), "z" (as asked).',
    'Skipped 1 line with no data, such as titles, comments or totals (line 5).',
    'Dropped 1 row of 3 with an empty or NA cell in "x".',
  ]);
});

test.each([
  'c,x,y\n#ff0001,1,1\n#000002,2,4\n// c,3,9',
  '#ff0001,1,1\n#000002,2,4\n//c,3,9',
  'c x y\n#ff0001 1 1\n#000002 2 4\n//c 3 9',
  '# made in 2020, by us\nc;x;y\n# 1;1;1\n# checked\n#b;2;4\n# note;;\n#c;3;9',
  'x,y\n1,1\n# 7,7\n# see "a,"b\n2,4\n3,9',
])("a row with the table's shape is data, however it starts: %j", async (content) => {
  expect(columnsOf((await read(content)).data)).toEqual([
    [1, 2, 3],
    [1, 4, 9],
  ]);
});

test('every line that is skipped is named, but for empty ones around the table', async () => {
  const { notes } = await read('Trial 3\n\nx,y\nm,s\n1,2\n# 5,6\n,\n3,4\nx,y\nSource: us,\n\n');
  expect(notes).toEqual([expect.stringContaining('(line 1, 4, 6, 7, 9, 10)')]);
});

test.each([
  ['country,2019,2020,2021\na,1.5,3.5,5\nb,3,6,9', ['2019', '2020', '2021'], 2],
  ['By year\n2020,2010\n1990,2300\n2005,2110', ['2020', '2010'], 2],
  ['sample,400,410,420\na,0.1,0.2,0.3\nb,0.3,0.5,0.4', ['400', '410', '420'], 2],
  ['dose,0.5,5\n1,2,3\n2,4,7', ['dose', '0.5', '5'], 2],
  ['0,1,target\n1,2,3\n2,4,7', ['0', '1', 'target'], 2],
  ['2019,2020\n2020,2021\n2022,2023', ['x1', 'y'], 3],
  ['1,2,3\n2,5,7\n4,4,8', ['x1', 'x2', 'y'], 3],
  ['u,NA,3\na,1,2\nb,2,4', ['x2', 'y'], 2],
  ['Water  (l),Age (d) ,# of it\n1,2,3', ['Water  (l)', 'Age (d) ', '# of it'], 1],
  ['Counts\n# of cells,y\n1,2', ['# of cells', 'y'], 1],
  ['# mass, force\nm,N\n1,2', ['m', 'N'], 1],
  ['# two words\n# and then three\n1 2', ['x1', 'y'], 1],
  ['"mass\r\n(kg)","e\u0301\nx"\r\n1,2', ['mass\r\n(kg)', 'e\u0301\nx'], 1],
])('the header of %j is found, and kept exactly', async (content, names, rows) => {
  const { data } = await readData(fileOf(content, 1));
  expect([...data.names, data.targetName]).toEqual(names);
  expect(data.target).toHaveLength(rows);
});

const MEASURED = '5.5,2.5,13.75\n1.5,8.5,12.75\n7.5,4.5,33.75\n3.5,1.5,5.25';

test.each([
  [`1990,2005,2020\n${MEASURED}`, ['1990', '2005', '2020'], 4],
  [`412,443,555.5\n${MEASURED}`, ['412', '443', '555.5'], 4],
  [',0.5,1.0,2.0\n0,1,2,3\n1,0.2,0.5,1', ['0.5', '1.0', '2.0'], 2],
  ['0,1,2,3\n1.5,2,3,4\n2.5,1,4,3', ['x1', 'x2', 'x3', 'y'], 2],
  [`1,2,3\n${MEASURED}`, ['x1', 'x2', 'y'], 5],
  [`0,1,2\n${MEASURED}`, ['x1', 'x2', 'y'], 5],
  ['2000,2005\n2001,2042\n2002,2079', ['x1', 'y'], 3],
  ['1000,2000\n100,200\n10,20\n1,2\n0.1,0.2', ['x1', 'y'], 5],
])(
  'a first row of numbers is a header, with a note, only if it stands out: %j',
  async (content, names, rows) => {
    const { data, notes } = await read(content);
    expect([...data.names, data.targetName]).toEqual(names);
    expect(data.target).toHaveLength(rows);
    expect(notes.join().includes('Took line 1 for the header')).toBe(rows < content.split('\n').length);
  },
);

test('an index is left out after empty columns too', async () => {
  expect((await read(',,,a,y\n,,0,1.5,3\n,,1,2.5,5')).data.names).toEqual(['a']);
});

/** Five rows under a header. `last` gives the last column's cells. */
function tableUnder(header, last = (row) => `${row}.5`) {
  const before = header.split(',').slice(1);
  const rows = [1, 2, 3, 4, 5].map((row) => [...before.map((_, at) => row * row + at), last(row)]);
  return [header, ...rows].join('\n');
}
const once = (row) => (row === 2 ? '1' : '');

test.each([
  ['t,y,y_err', 'y', ['t']],
  ['x,xerr,Flux (Jy),SD of flux (Jy)', 'Flux (Jy)', ['x']],
  ['x,Target,a,b', 'Target', ['x', 'a', 'b']],
  ['mjd,MAG,MAGERR', 'MAG', ['mjd']],
  ['temp,temp_hi,sales', 'sales', ['temp', 'temp_hi']],
  ['wind,wind_sd,power,power_sd', 'power', ['wind', 'wind_sd']],
  ['y,y_lo,y_hi,x,Target,target_hi', 'Target', ['y', 'y_lo', 'y_hi', 'x']],
  ['a,b,area', 'area', ['a', 'b'], (row) => 100 * row],
  ...['cost_per_year', 'run_time', 'sales per year', 'seed_yield', 'response', 'n'].map((name) => [
    `p,q,${name}`,
    name,
    ['p', 'q'],
  ]),
  ['x,y,height', 'height', ['x', 'y']],
  ['step,error', 'error', ['step']],
  ['x,y,note', 'y', ['x'], once],
  ['x,z,y', 'y', ['x', 'z'], (row) => `${row}.50 ± 0.03`],
  ['x,y,kind', 'y', ['x'], () => 'bolt'],
])('under %s the target is %s', async (header, targetName, names, last) => {
  expect((await read(tableUnder(header, last))).data).toMatchObject({ targetName, names });
});

test.each([
  ['t,mean,sd'],
  ...[
    'dy',
    'u(y)',
    'e_y',
    'ey',
    's_y',
    'ysd',
    '∆y',
    'errorbar',
    '+/-',
    'StDev.P',
    'CV%',
    'variance',
    'Fehler',
  ]
    .concat('Standard Deviation', 'lower,upper', 'ymin,ymax', 'y_lo,y_hi')
    .map((names) => [`x,y,${names}`]),
  ['dose,mean,sd,n'],
  ['dose,response,survival'],
  ['outcome,dose'],
  ['y,x1,x2'],
  ['a,b,area', () => ''],
  ['x,target_price,b'],
  ['x,y,batch'],
  ['y,mass,speed'],
  ['x,y,checked', once],
  ['x,z,y', (row) => `${row} kg`],
  ['a,b,y', () => ''],
  ['a,b,target', () => 'yes'],
])('under %s the target must be named', async (header, last) => {
  await expect(read(tableUnder(header, last))).rejects.toThrow('--target');
});

test('a column that is mostly empty does not cost the rows', async () => {
  const { data, notes } = await read(tableUnder('x,y,checked', once), { target: 'y' });
  expect(data.target).toHaveLength(5);
  expect(notes).toEqual(['Left out "checked" (mostly empty).']);
});

test.each(['1.5 ± 0.03', '1,5+/-3e-2', '1.50(3)'])('the value of %j is 1.5', (cell) => {
  expect(readCell(cell).value).toBe(1.5);
});

test('a column that counts is kept unless its name says that it is an index', async () => {
  expect((await read('n,index,y\n1,1.33,2\n2,1.5,4\n3,2.4,6')).data.names).toEqual(['n', 'index']);
});

test('the target is chosen by name, by plain name or by place', async () => {
  for (const target of ['Höhe (m)', 'höhe', '1']) {
    const { data } = await read('Höhe (m),fall time\n1,2\n3,4', { target });
    expect(data).toMatchObject({ targetName: 'Höhe (m)', names: ['fall time'], variables: ['fall_time'] });
  }
  expect(variablesFor(['a b', 'a_b', 'sin', '2', '+'])).toEqual(['a_b_', 'a_b', 'sin_', '2_', '+_']);
});

test.each([
  ['x,y\n"1,234",0.5\n2,3', {}, 1234],
  ['x;y\n1,234;0,5\n2;3', {}, 1.234],
  ['x;y\n1.234;0,5\n2;3', {}, 1234],
  ['x,y\n1.234,5\n2,3', {}, 1.234],
  ['x;y\n1,234;5\n2;3', { decimal: ',' }, 1.234],
  ['x;y\n1,234;5\n2;3', { decimal: '.' }, 1234],
])('other cells, or an option, settle what a mark means in %j %j', async (content, options, value) => {
  expect((await read(content, options)).data.inputs[0][0]).toBe(value);
});

test.each([
  ['', {}, 'data.csv: it is empty'],
  ['x,y\n', {}, 'no rows of numbers'],
  ['x,y\n"1,234",5\n2,3', {}, 'line 2: "1,234" in the column "x" is ambiguous'],
  ['x;y\n1.234;5\n2;3', {}, 'is ambiguous'],
  ['x,y\n1,2\n3,4\n5,6kg', {}, 'line 4: "6kg" in the column "y" is not a number'],
  ['x,y\n1,oops\n3,4\n5,6\n7,8', {}, 'line 2: "oops"'],
  ['x,y\n1,2\n1,234,5\n5,6', {}, 'line 3 has 3 cells'],
  ['x,y\n1,2,5\n3,4,5', {}, 'line 1 names 2 columns'],
  ['x,y\n1,2\n3,"4\n5,6', {}, 'line 3: A quoted cell'],
  ['m,x,y\n1 kg,2,3\n4 kg,5,6', {}, 'line 2: "1 kg" in the column "m" is not a number. Move the unit'],
  ['x,x,y\n1,2,3', {}, 'two columns are named "x"'],
  ['name,y\na,1\nb,2', {}, 'needs two columns of numbers'],
  ['x,y\n1,2', { target: 'z' }, 'no column "z" among "x", "y"'],
  ['name,x,y\na,1,2', { target: 'name' }, 'the target "name" holds no numbers'],
  [Buffer.from('x,y\n1,2', 'utf16le'), {}, 'not UTF-8'],
  [Buffer.from('Länge,y\n1,2', 'latin1'), {}, 'not UTF-8'],
  [Buffer.from('x,y\n1,2\né', 'latin1'), {}, 'not UTF-8'],
  ['3,n.d.,1\n1,2,3\n2,4,7\n3,5,8', {}, 'line 1: "n.d."'],
  [`${'1,'.repeat(1000)}1`, {}, 'the limit is 1,000'],
])('a bad file is refused with its cause (%#)', async (content, options, cause) => {
  await expect(read(content, options)).rejects.toThrow(cause);
});

test('a test file is matched by name, or else by order', async () => {
  const { data } = await read('a,b,y\n1,2,3');
  for (const content of ['y,extra,B,a\n6,0,5,4', '4,5,6']) {
    expect(columnsOf((await readTestData(fileOf(content), data)).data)).toEqual([[4], [5], [6]]);
  }
  await expect(readTestData(fileOf('a,b,y'), data)).rejects.toThrow('no rows to test on');
  await expect(readTestData(fileOf('a,y\n1,2'), data)).rejects.toThrow('no column "b"');
});

test('a row of units must agree with that of the fitted table', async () => {
  const { data } = await read('mass,y\n(kg),(N)\n1,2');
  for (const content of ['y,mass\nN,kg\n4,3', 'mass,y\n3,4'])
    expect(columnsOf((await readTestData(fileOf(content), data)).data)).toEqual([[3], [4]]);
  const inPounds = (like) => readTestData(fileOf('mass,y\nlb,N\n3,4'), like);
  await expect(inPounds(data)).rejects.toThrow('"mass" is in "lb", and the fitted table gave "kg"');
  await expect(inPounds({ ...data, units: undefined })).rejects.toThrow('gave no unit');
});

const columnsIn = async (content, names, arePlaces?) =>
  (await readColumns(fileOf(content), { names, needed: names, arePlaces })).columns.map(({ values }) => [
    ...values,
  ]);

test.each([
  ['# Fly  ash （KG） ,y\n1,2', ['fly_ash (kg)'], [[1]]],
  ['country,2019\nc,1.5', ['2019'], [[1.5]]],
  ['t,T\n1,2', ['T', 't'], [[2], [1]]],
  ['a,,y\n1,2,3', ['x2', 'Unnamed: 1'], [[2], [2]]],
  ['Body_Mass\n1', ['body mass'], [[1]]],
  ['k,x\nu,NA', ['x'], [[Number.NaN]]],
  ['x\n""\n1.234\n""', ['x'], [[Number.NaN, 1.234, Number.NaN]]],
  ['x\n1,5\n2', ['x'], [[1.5, 2]]],
  [
    'NA,NA\n1,2',
    ['a', 'b'],
    [
      [Number.NaN, 1],
      [Number.NaN, 2],
    ],
  ],
  ['u,1,2', ['a', 'b'], [[1], [2]]],
  ['country,2019,2020\nc,1.5,3', ['x2'], [[1.5]], true],
  ['1,2,3', ['x2', 'y'], [[2], [3]], true],
])('%j has the columns %j', async (content, names, values, arePlaces) => {
  expect(await columnsIn(content, names, arePlaces)).toEqual(values);
});

test.each([
  ['mass (lb)\n1', ['mass (kg)']],
  ['mass\n1', ['mass (kg)']],
  ['power [MW]\n1', ['power [mW]']],
  ['P_MW\n1', ['P_mW']],
  ['E MeV\n1', ['E meV']],
  ['m_Mg\n1', ['m_mg']],
  ['Na-,k\n1,2', ['Na+']],
  ['t,k\n1,2', ['T', 't']],
  ['31,100,2', ['mass', 'speed']],
  ['31,100,2', ['x1', 'x2']],
  ['31,100,NA', ['mass', 'speed']],
])('%j cannot be matched with %j for certain', async (content, names) => {
  await expect(columnsIn(content, names)).rejects.toThrow(/no column|no header/);
});

test('every double is read back exactly, by the quick way and the general one', () => {
  const double = fc.double({ noNaN: true, noDefaultInfinity: true }).map(String);
  const decimal = fc
    .tuple(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(25))
    .map(([x, n]) => x.toFixed(n));
  fc.assert(
    fc.property(fc.oneof(double, decimal), (text) => {
      expect(plainNumber(text.replace('.', ','), ',')).toBeOneOf([Number(text), Number.NaN]);
      expect(readCell(text).value).toBe(Number(text));
      expect(readCell(text.replace('.', ',')).value).toBe(Number(text));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each(['', ' ', '0x1f', '0b1', 'Infinity', '1e999'])('%j is no plain number', (cell) => {
  expect(plainNumber(cell, '.')).toBeNaN();
});

test('a table longer than its top keeps every row in order', async () => {
  const rows = Array.from({ length: 40_000 }, (_, row) => `${row / 8},${row % 9 === 0 ? `"${row}"` : row}`);
  const { data } = await read(`x,y\n${rows.join('\n')}`);
  expect(data.target.length).toBe(40_000);
  expect(data.target.every((value, row) => value === row && data.inputs[0][row] === row / 8)).toBe(true);
});

test('decimal commas that begin below the first lines are not taken for thousands', async () => {
  const top = `x\ty\n${'1\t2\n'.repeat(1200)}`;
  const lastInput = async (rows, options?) => (await read(top + rows, options)).data.inputs[0].at(-1);
  await expect(lastInput('2,5\t1\n1,125\t1')).rejects.toThrow('"1,125" in the column "x" is ambiguous');
  expect(await lastInput('2,5\t1\n1,125\t1', { decimal: ',' })).toBe(1.125);
  expect(await lastInput('2.5\t1\n1,125\t1')).toBe(1125);
});

test('no text crashes the reader', async () => {
  const piece = fc.constantFrom(...'120 ,;\t\n\n".-#', 'x', 'NA', 'Total', '1,2\n', 'x,y\n');
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 20, size: 'max' }), async (pieces) => {
      const outcome = await read(pieces.join('')).catch((error) => error);
      if (!(outcome instanceof InputError))
        expect(columnsOf(outcome.data).flat().every(Number.isFinite)).toBe(true);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('a split is seeded, keeps each row whole, and loses none', async () => {
  const { data } = await read(Array.from({ length: 100 }, (_, row) => `${row + 1},${-row - 1}`).join('\n'));
  const { train, test: held } = splitRows(data, { test: 0.25, seed: '1' });
  expect(held.target.length).toBe(25);
  expect([...train.inputs[0], ...held.inputs[0]].sort((a, b) => a - b)).toEqual([...data.inputs[0]]);
  expect(held.target.map((value) => -value)).toEqual(held.inputs[0]);
  expect(splitRows(data, { test: 0.25, seed: '1' }).test).toEqual(held);
  expect(splitRows(data, { test: 0.25, seed: '2' }).test).not.toEqual(held);
  expect(new Set(sampleRows(data, 10, '1').target).size).toBe(10);
});

test.each([
  ['x,y\n1,2\n2,3\n3,4', 'too few rows'],
  ['x,y\n1,2\n2,3\n3,4\n4,5', '--test 0'],
  ['x,y\n1,2\n2,2\n3,2\n4,2\n5,2', 'The target "y" is constant'],
])('rows with nothing to find are refused: %j', async (content, cause) => {
  const { data } = await read(content);
  expect(() => splitRows(data, { test: 0.25, seed: '1' })).toThrow(cause);
});

test("a column that is left out does not pass for a formula's parameter", async () => {
  const table = 'id,x,y\n1,2.5,2\n2,1.5,3\n3,7.5,4\n4,0.5,5';
  await expect(read(table, { formula: 'a * x + id' })).rejects.toThrow('"id", a column that is no input');
});
