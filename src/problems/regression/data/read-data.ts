import { rethrowAt, withPlace } from '../../../errors.js';
import { type DecimalMark, isNumberCell, listNames } from '../../../tables/cells.js';
import { type InputFile, textOf } from '../../../tables/file.js';
import { layoutOf } from '../../../tables/layout.js';
import { readTable, type TableRow } from '../../../tables/rows.js';
import { inputsOfForm } from '../formula/form.js';
import { columnsOf, levelsIn, levelsOf, type NamedColumn } from './categories.js';
import { chooseColumns } from './columns.js';
import { completeRows, type DataSet, type ReadData, weightingIn } from './data-set.js';
import { matchColumns, type WantedColumns } from './match-columns.js';
import { Table, type TableColumn } from './table.js';

/** The start of a note. In a saved model, it tells that the inputs' names stand for places. */
export const NO_HEADER = 'There is no header';

export interface DataOptions {
  /** A column's name, or its place from 1. By default, the one that a person would pick. */
  target?: string;
  /** Columns to leave out. */
  ignore?: string[];
  /** The column of each row's standard deviation, or of its weight. */
  sigma?: string;
  weights?: string;
  /** A known form, which needs only the columns that it names. */
  formula?: string;
  /** For a file that does not show which it has. */
  decimal?: DecimalMark;
}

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
    const asked = weightingIn(options);
    const { inputs, groups, target, weigher, notes } = chooseColumns(table, options, asked?.given);
    const named = (column: TableColumn): NamedColumn =>
      table.valuesIn(column, groups.includes(column) ? levelsIn(column.labels) : undefined);
    const leftOut = table.columns.filter(
      (column) => column.isNamed && column !== target && !inputs.includes(column),
    );
    const { data, notes: dropped } = completeRows(
      inputsOfForm(inputs, options.formula, leftOut).map(named),
      named(target),
      asked && weigher && { ...named(weigher), weighting: asked.weighting },
    );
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
export async function readTestData(
  file: InputFile,
  like: DataSet,
  { decimal }: DataOptions = {},
): Promise<ReadData> {
  const names = [...columnsOf(like), like.targetName];
  const { arePlaces, units = {}, categories } = like;
  const wanted = { names, needed: names, arePlaces, units, categories, decimal };
  const { columns, notes } = await readColumns(file, wanted);
  const held = withPlace(file.name, () => completeRows(columns.slice(0, -1), columns[columns.length - 1]));
  return { data: held.data, notes: [...notes, ...held.notes] };
}
