import * as z from 'zod';
import { InputError, rethrowAt, withPlace } from '../../../errors.js';
import { DECIMAL_MARKS, type DecimalMark, isNumberCell, listNames } from '../../../tables/cells.js';
import { type InputFile, textOf } from '../../../tables/file.js';
import { layoutOf } from '../../../tables/layout.js';
import { readTable, type TableRow } from '../../../tables/rows.js';
import type { Split } from '../setup.js';
import { columnsOf, levelsOf, type NamedColumn } from './categories.js';
import { chooseColumns } from './columns.js';
import { completeRows, type DataSet, type ReadData } from './data-set.js';
import { matchColumns, NO_HEADER, type WantedColumns } from './match-columns.js';
import { SPLITS, type SplitOptions, splitRows } from './split.js';
import { Table } from './table.js';

const text = z.string().min(1);
const column = text.optional();
export const seedSchema = z.union([z.int(), text]);
export const shareSchema = z.number().min(0).lt(1);

export const fileSchema = z.strictObject({
  file: text.describe('A table of data, such as a CSV file, relative to the config.'),
  target: column.describe('The column to predict. Default: one named target, or the last.'),
  test: z
    .union([shareSchema, text])
    .optional()
    .describe(
      'The share of rows held back for testing, 0 for none, or a file of test rows. Default: 0.25, if the table can spare it.',
    ),
  split: z.enum(SPLITS).optional().describe('Which rows are held back. Default: random.'),
  sigma: column.describe("The column of each row's standard deviation."),
  weights: column.describe("The column of each row's weight."),
  seed: seedSchema.optional().describe("Picks the rows that are held back. Default: the experiment's seed."),
  name: text.max(60).optional().describe("Names the instance. Default: the file's name."),
  ignore: z.array(text).optional().describe('Columns to leave out, by name.'),
  decimal: z
    .enum(DECIMAL_MARKS)
    .optional()
    .describe('The decimal mark, for a file in which a number such as 1,234 is ambiguous.'),
});

export type FileSource = z.infer<typeof fileSchema>;
/** A known `formula` needs only the columns that it names, and may name the target. */
export type DataOptions = Partial<FileSource> & { formula?: string };

/** A header that was told from data by its numbers alone may be a row of data after all. */
function headerNotes({ layout: { header } }: Table, known: string[] = []): string[] {
  if (!header?.cells.some(isNumberCell) || known.some(isNumberCell)) return [];
  return [`Took line ${header.line} for the header. If it is data, put a row of names above it.`];
}

/** A table as a data set, with notes on what was left out. A fault is an InputError that names the file. */
export async function readData(file: InputFile, options: DataOptions = {}): Promise<ReadData> {
  try {
    const { taker: table, notes: skipped } = await readTable(
      textOf(file),
      (top) => new Table(layoutOf(top), options.decimal),
    );
    const { inputs, target, weigher, notes } = chooseColumns(table, options);
    const { data, notes: dropped } = completeRows(inputs, target, weigher);
    if (table.layout.units)
      data.units = Object.fromEntries([...inputs, target].map(({ name, unit }) => [name, unit]));
    if (!table.columns.some(({ isNamed }) => isNamed)) {
      data.arePlaces = true;
      notes.unshift(
        `${NO_HEADER}, so the columns are called ${listNames([...columnsOf(data), data.targetName])}.`,
      );
    }
    return { data, notes: [...notes, ...headerNotes(table), ...skipped, ...dropped] };
  } catch (error) {
    return rethrowAt(file.name, error);
  }
}

/** Every row of a table, and the values of the `needed` columns, with NaN for gaps. */
export async function readColumns(
  file: InputFile,
  wanted: WantedColumns & { decimal?: DecimalMark },
  onRow?: (row: TableRow) => void,
): Promise<{ table: Table; columns: NamedColumn[]; notes: string[] }> {
  const { needed, decimal, categories } = wanted;
  // Neither a title such as `mass in kg` nor a setting such as `mass,70` is the header.
  const isHeader = (names: string[], delimiter: string): boolean =>
    needed.length > 0 &&
    needed.every((name) => names.includes(name)) &&
    delimiter !== ' ' &&
    names.some(isNumberCell) === needed.some(isNumberCell);
  try {
    const { taker: table, notes } = await readTable(
      textOf(file),
      (top) => new Table(layoutOf(top, isHeader), decimal, onRow),
    );
    const columns = matchColumns(table, wanted).map((column, index) =>
      table.valuesIn(column, levelsOf(categories, needed[index]), needed[index]),
    );
    return { table, columns, notes: [...headerNotes(table, wanted.names), ...notes] };
  } catch (error) {
    return rethrowAt(file.name, error);
  }
}

/** The same columns as those of `like`, in whatever order this file has them. */
export async function readTestData(file: InputFile, like: DataSet, decimal?: DecimalMark): Promise<ReadData> {
  const names = [...columnsOf(like), like.targetName];
  const { arePlaces, units = {}, categories } = like;
  const wanted = { names, needed: names, arePlaces, units, categories, decimal };
  const { table, columns, notes } = await readColumns(file, wanted);
  if (table.rows === 0) throw new InputError(`${file.name}: it has no rows to test on.`);
  const held = withPlace(file.name, () => completeRows(columns.slice(0, -1), columns[columns.length - 1]));
  return { data: held.data, notes: [...notes, ...held.notes] };
}

/** A file's rows to train and to test on. `warn` gets each note at once, since it may be the cause of too few rows. */
export async function readSplit(
  source: FileSource & DataOptions & Pick<SplitOptions, 'seed'>,
  open: (path: string) => InputFile,
  warn: (note: string, path: string) => void,
): Promise<Split> {
  const told = <Read extends { notes: string[] }>(read: Read, path: string): Read => {
    for (const note of read.notes) warn(note, path);
    return read;
  };
  const { file: path, test, decimal } = source;
  const file = open(path);
  const { data } = told(await readData(file, source), path);
  const held =
    typeof test === 'string' ? told(await readTestData(open(test), data, decimal), test).data : test;
  const split = withPlace(file.name, () => splitRows(data, { ...source, test: held }));
  return told(split, path);
}
