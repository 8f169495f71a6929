import { InputError } from '../../../errors.js';
import { formatCount } from '../../../format.js';
import {
  type DecimalMark,
  isBlank,
  isNumberCell,
  isRemark,
  isTotalRow,
  mayBeComment,
  plainNumber,
  quote,
  readCell,
  widthOf,
} from '../../../tables/cells.js';
import type { Layout } from '../../../tables/layout.js';
import type { RowTaker, TableRow } from '../../../tables/rows.js';
import { addLabel, type Labels, type NamedColumn, textColumn } from './categories.js';

const MAX_COLUMNS = 1000;
const MAX_CELLS = 50_000_000;
/** A column with more different texts holds names or notes, which are not kept. */
const MAX_LABELS = 1000;
const FIRST_CAPACITY = 256;
const ROUNDING_OF_TOTALS = 0.01;

interface PlacedCell {
  line: number;
  text: string;
}

export interface TableColumn {
  position: number;
  /** As the header has it, or as pandas calls a column that it leaves out. With no header: `x1`, `x2`, … and `y`. */
  name: string;
  isNamed: boolean;
  /** From a row of units, without brackets. A dash there stands for none. */
  unit?: string;
  /** Undefined where the file does not show which it is. */
  mark: DecimalMark | undefined;
  /** NaN for a cell that is no number. It has room for more rows than there are. */
  values: Float64Array;
  sum: number;
  texts: number;
  missing: number;
  labels: Labels;
  firstText?: PlacedCell;
  /** A cell such as `1,234`, whose mark is not known to start the decimals. */
  firstAmbiguous?: PlacedCell;
  /** A cell proves another decimal mark than `mark`, which the first rows gave. */
  hasOtherMark?: boolean;
}

/** Each column's decimal mark: the one that its own first cells prove, or else that of the other columns. */
function marksOf({ sample, names, delimiter }: Layout): (DecimalMark | undefined)[] {
  const proven = names.map(() => new Set<DecimalMark>());
  for (const { cells } of sample) {
    for (const [position, cell] of cells.slice(0, names.length).entries()) {
      const number = readCell(cell);
      if (number?.mark && number.grouped === undefined) proven[position].add(number.mark);
    }
  }
  const inFile = new Set(proven.flatMap((marks) => [...marks]));
  // Where commas are decimal marks, spreadsheets split cells by semicolons, and `1.234` may be a thousand.
  const isUsual =
    delimiter !== ';' && !sample.some(({ cells }) => cells.some((cell) => readCell(cell)?.mark === ','));
  return proven.map((own) => {
    const marks = own.size > 0 ? own : inFile;
    if (marks.size === 0 && isUsual) return '.';
    return marks.size === 1 ? [...marks][0] : undefined;
  });
}

/** Whether a row is empty, a comment or a footnote, and not a row of data with gaps. */
function isAside({ text, cells }: TableRow, { names, numeric, delimiter }: Layout): boolean {
  // People write a dash for a gap, and pandas writes `""` for one in a lone column.
  if (isBlank(text))
    return cells.length !== names.length || delimiter === '|' || !/^""$|^(?!.*--).*-/.test(text);
  const hasNumber = cells.some(isNumberCell);
  if (mayBeComment(text)) {
    const hasShape = widthOf(cells) <= names.length && numeric.every((position) => position < cells.length);
    const hasValues =
      hasNumber || (numeric.every((position) => readCell(cells[position] ?? '')) && !isRemark(text));
    return !hasShape || !hasValues || numeric.includes(0);
  }
  if (hasNumber || names.length === 1 || cells.every(readCell)) return false;
  if (cells.length !== names.length) return true;
  // A lone text is a row's label where the first column holds labels, unless it reads as `Source: …` does.
  return delimiter === ' '
    ? !numeric.every((position) => readCell(cells[position]))
    : widthOf(cells) === 1 && (numeric.includes(0) || /^\*|: /.test(cells[0]));
}

/** Every cell of a table as a number, and what kind of cells each column has. */
export class Table implements RowTaker {
  readonly columns: TableColumn[];
  /** The line of each row. */
  readonly lines: number[] = [];
  /** The cells of the first rows. */
  readonly sample: string[][] = [];

  constructor(
    readonly layout: Layout,
    private readonly decimal?: DecimalMark,
    private readonly onRow?: (row: TableRow) => void,
  ) {
    const { names } = layout;
    if (names.length > MAX_COLUMNS) {
      throw new InputError(
        `it has ${formatCount(names.length)} columns, and the limit is ${formatCount(MAX_COLUMNS)}.`,
      );
    }
    const hasNames = widthOf(names) > 0;
    this.columns = marksOf(layout).map((mark, position) => {
      const isNamed = names[position].trim() !== '';
      const place = position > 0 && position === names.length - 1 ? 'y' : `x${position + 1}`;
      const name = isNamed ? names[position] : hasNames ? `Unnamed: ${position}` : place;
      const unit =
        layout.units?.[position]?.replace(/^\s*[([]|[)\]]\s*$|\s/g, '').replace(/^[-–]$/, '') || undefined;
      const values = new Float64Array(FIRST_CAPACITY);
      const counts = { sum: 0, texts: 0, missing: 0, labels: new Map() };
      return { position, name, isNamed, unit, mark: decimal ?? mark, values, ...counts };
    });
  }

  get rows(): number {
    return this.lines.length;
  }

  take(row: TableRow): boolean {
    const { line, cells } = row;
    const { columns, rows } = this;
    if (rows === columns[0].values.length) this.grow();
    let isPlain = cells.length === columns.length;
    for (const { position, mark, values } of columns) {
      const value = plainNumber(cells[position] ?? '', mark);
      values[rows] = value;
      if (Number.isNaN(value)) isPlain = false;
    }
    if (!isPlain) {
      if (isAside(row, this.layout) || (isTotalRow(cells) && this.mayAddUp(cells))) return false;
      if (widthOf(cells) > columns.length) {
        throw new InputError(
          `line ${line} has ${widthOf(cells)} cells, and the table has ${columns.length} columns. Put a cell that holds ${quote(this.layout.delimiter)} in double quotes.`,
        );
      }
      for (const column of columns) {
        if (Number.isNaN(column.values[rows]))
          column.values[rows] = this.read(cells[column.position] ?? '', line, column);
      }
    }
    if (this.lines.push(line) * columns.length > MAX_CELLS) {
      throw new InputError(`it has over ${formatCount(MAX_CELLS)} cells. Take a sample of its rows.`);
    }
    for (const column of columns) column.sum += column.values[rows] || 0;
    if (rows < this.layout.sample.length) this.sample.push(cells);
    this.onRow?.(row);
    return true;
  }

  /** A column's numbers, or with `levels` its texts. */
  valuesIn(column: TableColumn, levels?: string[], name: string = column.name): NamedColumn {
    if (!levels) return { name, values: this.numbersIn(column), unit: column.unit };
    const labels = structuredClone(column.labels);
    for (const [row, value] of column.values.subarray(0, this.rows).entries())
      if (!Number.isNaN(value)) addLabel(labels, String(value), row);
    return { ...textColumn(name, labels, this.rows, levels), unit: column.unit };
  }

  /** It refuses a cell that is not plainly a number. */
  private numbersIn(column: TableColumn): Float64Array {
    const { name, mark, hasOtherMark, values, firstText, firstAmbiguous } = column;
    if (firstText) {
      throw new InputError(
        `line ${firstText.line}: ${quote(firstText.text)} in the column ${quote(name)} is not a number. Correct the cell, or leave it empty.`,
      );
    }
    if (firstAmbiguous && !this.decimal && (!mark || hasOtherMark)) {
      throw new InputError(
        `line ${firstAmbiguous.line}: ${quote(firstAmbiguous.text)} in the column ${quote(name)} is ambiguous: its mark may group thousands or start the decimals. Give the file's decimal mark with --decimal . or --decimal , ("decimal" in a config).`,
      );
    }
    return values.subarray(0, this.rows);
  }

  /** One total would spoil a fit. Rows that are only passed on may have the label `Total` like any other. */
  private mayAddUp(cells: string[]): boolean {
    const isSumOrLabel = (position: number): boolean => {
      const number = readCell(cells[position] ?? '');
      const sum = this.columns[position]?.sum ?? 0;
      return !number || Math.abs(number.value - sum) < Math.abs(sum) * ROUNDING_OF_TOTALS;
    };
    return !this.onRow || this.layout.numeric.some(isSumOrLabel);
  }

  private grow(): void {
    for (const column of this.columns) {
      const values = new Float64Array(2 * column.values.length);
      values.set(column.values);
      column.values = values;
    }
  }

  /** Reads a cell that is no plain number, and counts its kind. */
  private read(text: string, line: number, column: TableColumn): number {
    const number = readCell(text);
    if (!Number.isFinite(number?.value) && column.labels.size < MAX_LABELS)
      addLabel(column.labels, text, this.rows);
    if (!number) {
      column.texts++;
      column.firstText ??= { line, text };
    } else if (Number.isNaN(number.value)) column.missing++;
    else if (number.grouped !== undefined && number.mark !== column.mark) {
      column.firstAmbiguous ??= { line, text };
      if (column.mark) return number.grouped;
    } else if (number.mark && number.mark !== column.mark) column.hasOtherMark = true;
    return number?.value ?? Number.NaN;
  }
}
