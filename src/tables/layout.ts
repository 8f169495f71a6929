import { InputError } from '../errors.js';
import { isBlank, isNumberCell, isRemark, isUnit, mayBeComment, readCell, widthOf } from './cells.js';
import type { Line } from './file.js';
import { type Frame, rowsAmong, type TableRow } from './rows.js';

/** Where two split the lines equally well, the earlier wins. A space stands for any run of blanks. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];
export const MAX_TITLE_LINES = 50;
const LINES_TO_TRY = 60;
const YEAR = /^\s*(?:1[5-9]|2[01])\d\d\s*$/;
const MOST_YEARS_APART = 10;

export interface Header extends TableRow {
  delimiter: string;
}

type HeaderTest = (names: string[], delimiter: string) => unknown;

export interface Layout extends Frame {
  /** One for each column, exactly as the header has it, and empty where it has none. */
  names: string[];
  /** The cells of a row of units under the header. */
  units?: string[];
  /** The positions of the columns that mostly hold numbers. */
  numeric: number[];
  /** The first rows under the header, with any totals and notes among them. */
  sample: TableRow[];
}

/** The header among the first lines, for a caller that knows some names. The split with the most names wins. */
export function headerByNames(top: Line[], isHeader: HeaderTest): Header | undefined {
  const lines = top.slice(0, MAX_TITLE_LINES);
  const splits = DELIMITERS.flatMap((delimiter) =>
    rowsAmong(lines, delimiter).map((row) => ({ ...row, delimiter })),
  );
  // A lone name is taken to be split by commas, and spaces split only a line that nothing else does.
  const isFair = ({ text, cells, delimiter }: Header): boolean =>
    delimiter === ',' || (cells.length > 1 && (delimiter !== ' ' || !/[\t;|,]/.test(text)));
  return splits
    .filter(isFair)
    .sort((a, b) => b.cells.length - a.cells.length || a.line - b.line)
    .find(({ cells, delimiter }) => isHeader(cells, delimiter));
}

/** The lines that show a table's shape: no comments, unless every line with a number starts as one. */
function withoutComments<Each extends { text: string }>(lines: Each[]): Each[] {
  const first = lines.findIndex(({ text }) => !mayBeComment(text));
  const others = lines.filter(({ text }, index) => first >= 0 && index >= first && !isRemark(text));
  return others.some(({ text }) => /\b\d/.test(text)) ? others : lines;
}

/** A wrong delimiter finds fewer numbers, and leaves cells such as `5;2` that hold several. */
function meritOf(rows: TableRow[]): number {
  const cells = rows.flatMap(({ cells }) => cells);
  const joined = cells.filter((cell) => /\d"?[\s;|,][\s"]*[-\d]/.test(cell) && !isNumberCell(cell));
  // Spaces make two numbers of `1.5 ± 0.1`.
  const cutApart = cells.filter((cell) => /^(?:±|\+\/?-)$/.test(cell));
  return cells.filter(isNumberCell).length - joined.length / 2 - cutApart.length;
}

function delimiterOf(top: Line[]): string {
  const lines = withoutComments(top)
    .filter(({ text }) => /\d/.test(text))
    .slice(-LINES_TO_TRY);
  const present = DELIMITERS.filter(
    (delimiter) => 2 * lines.filter(({ text }) => text.includes(delimiter)).length > lines.length,
  );
  const merits = present.map((delimiter) => meritOf(rowsAmong(lines, delimiter)));
  const best = present[merits.indexOf(Math.max(...merits))];
  // A lone column may have blanks in its name and around its numbers.
  const isLone = best === ' ' && lines.every(({ text }) => !/\d\s+\S/.test(text));
  return best === undefined || isLone ? ',' : best;
}

/** The positions that hold numbers in the rows at the end, which are furthest from any title. */
function numericPositions(rows: TableRow[]): number[] {
  const last = rows.filter(({ cells }) => cells.some(isNumberCell)).slice(-LINES_TO_TRY);
  const counts: number[] = [];
  for (const { cells } of last) {
    for (const [position, cell] of cells.entries())
      counts[position] = (counts[position] ?? 0) + Number(isNumberCell(cell));
  }
  return counts.flatMap((count, position) => (2 * count > last.length ? [position] : []));
}

/** Under a lone name, a comma outside quotes can only be a part of a number. */
function delimiterUnder({ line, cells, delimiter }: Header, top: Line[]): string {
  return cells.length === 1 && top.slice(line).some(({ text }) => /^[^"#]*\d,\d/.test(text))
    ? ';'
    : delimiter;
}

function filledCells({ cells }: TableRow, positions: number[]): string[] {
  return positions.map((position) => cells[position]?.trim() ?? '').filter(Boolean);
}

/** Its cells of text over the columns of numbers. A gap such as `NA` is no name. */
function namesIn(row: TableRow, numeric: number[]): number {
  return filledCells(row, numeric).filter((cell) => !readCell(cell)).length;
}

/** How far a column's first number lies from the second, in spans of all but the first. */
function leapOf([first, ...others]: number[]): number {
  return Math.abs(first - others[0]) / (Math.max(...others) - Math.min(...others));
}

const stepsOf = (numbers: number[]): number[] => numbers.slice(1).map((number, at) => number - numbers[at]);
const isSorted = (numbers: number[]): boolean =>
  [1, -1].some((sign) => stepsOf(numbers).every((step) => sign * step >= 0));

/** Whether a row's numbers label the columns, as years and wavelengths do: in order, and unlike those below. */
function hasLabels(row: TableRow, below: TableRow[], numeric: number[]): boolean {
  // pandas leaves the corner above its index empty.
  const hasCorner = row.cells[0] === '';
  if (hasCorner && below.length > 1 && below.every(({ cells }, at) => cells[0] === String(at))) return true;
  const columns = numeric
    .filter((position) => isNumberCell(row.cells[position] ?? ''))
    .map((position) =>
      [row, ...below].map(({ cells }) => readCell(cells[position] ?? '')?.value ?? Number.NaN),
    )
    .map((values) => values.filter(Number.isFinite));
  const labels = columns.map(([label]) => label);
  const steps = stepsOf(labels);
  if (below.length === 0 || labels.length === 0 || !isSorted(labels) || steps.includes(0)) return false;
  const hasNames = namesIn(row, numeric) > 0;
  const areYears = (numbers: number[]): boolean => numbers.every((number) => YEAR.test(String(number)));
  if (areYears(labels) && (hasNames || steps.length > 1 || Math.abs(steps[0]) <= MOST_YEARS_APART))
    return !columns.some((values) => areYears(values) && (values.length < 3 || leapOf(values) <= 1));
  if (steps.length === 0) return false;
  // A row of data may well be `0,1,2`, but hardly counts further.
  if (labels.every((label, at) => label === at) && (hasNames || hasCorner || labels.length > 3)) return true;
  if (hasNames && steps.length > 1 && steps.every((step) => step === steps[0])) return true;
  // Few rows show little of a column's span, and a steep series starts far from its other values.
  const isFar = (values: number[]): boolean => leapOf(values) > 2 + 20 / (values.length - 1);
  return columns.every(isFar) && !columns.every(isSorted);
}

function isUnitRow(row: TableRow, numeric: number[]): boolean {
  return namesIn(row, numeric) > 0 && row.cells.every((cell) => isUnit(cell) && !isNumberCell(cell));
}

/** In `dose,0.5,5` a name leads rising numbers, where `3,n.d.,1` is data with a bad cell. */
function isPartlyNamed(row: TableRow, numeric: number[]): boolean {
  const [first, ...others] = filledCells(row, numeric);
  const numbers = others.flatMap((cell) => readCell(cell)?.value ?? []);
  return (
    first !== undefined && !readCell(first) && !numbers.some((number, index) => number <= numbers[index - 1])
  );
}

/** NumPy writes the header as a comment, and a first name may be `# of cells`. */
function commentedHeader(above: TableRow[], width: number, delimiter: string): TableRow | undefined {
  const row = above.findLast(({ text }) => mayBeComment(text));
  // Among spaces, the sign is a cell of its own.
  const cells = row?.cells.slice(delimiter === ' ' && isRemark(row.text) ? 1 : 0);
  return row && cells?.length === width ? { ...row, cells } : undefined;
}

/** The header among the rows down to the first `complete` one, for a caller that knows no name. */
function headerByShape(
  rows: TableRow[],
  complete: TableRow,
  numeric: number[],
  delimiter: string,
): TableRow | undefined {
  const above = rows.slice(0, rows.indexOf(complete));
  const plain = above.filter(
    ({ text, cells }) =>
      !mayBeComment(text) && (numeric.length === 1 || cells.filter((cell) => cell.trim()).length > 1),
  );
  const isNamed = (row: TableRow): boolean => 2 * namesIn(row, numeric) > numeric.length;
  const [last, before] = plain.filter(isNamed).reverse();
  const commented = commentedHeader(above, complete.cells.length, delimiter);
  if (commented && isNamed(commented) && (last?.cells.length ?? 0) < widthOf(complete.cells))
    return commented;
  const isUnderNames =
    before && isUnitRow(last, numeric) && namesIn(before, numeric) >= namesIn(last, numeric);
  const isLabelled = (row: TableRow): boolean =>
    isPartlyNamed(row, numeric) || hasLabels(row, rows.slice(rows.indexOf(row) + 1), numeric);
  return isUnderNames ? before : (last ?? [...plain, complete].find(isLabelled));
}

function namesOf({ line, text, cells }: TableRow, width: number, delimiter: string): string[] {
  // pandas calls columns that have no names 0, 1, 2, and so on.
  const counted = cells[0] === '' ? cells.slice(1) : cells;
  if (counted.every((name, position) => name === String(position))) return cells.map(() => '');
  // In Markdown, the blanks only line the columns up.
  if (text.startsWith('|')) return cells.map((name) => name.trim());
  // R gives its column of row names no cell in the header.
  if (cells.length === width - 1 && ' \t'.includes(delimiter)) return ['', ...cells];
  if (cells.length >= width && (delimiter !== ' ' || cells.length === width)) return cells;
  const advice =
    delimiter === ' '
      ? 'Put a name that has spaces in double quotes.'
      : 'Name every column, and put a number that has a comma in double quotes.';
  throw new InputError(
    `line ${line} names ${cells.length} columns, and the rows have ${width} cells. ${advice}`,
  );
}

/** Finds the delimiter, the header and the start of the data among the first lines of a table of numbers. */
export function layoutOf(top: Line[], isHeader?: HeaderTest): Layout {
  const known = isHeader && headerByNames(top, isHeader);
  const delimiter = known ? delimiterUnder(known, top) : delimiterOf(top);
  const rows = rowsAmong(top, delimiter).filter(
    ({ line, text }) => !isBlank(text) && line > (known?.line ?? 0),
  );
  const shown = withoutComments(rows);
  const numeric = numericPositions(shown);
  if (numeric.length === 0 && !known) {
    throw new InputError(
      rows.length === 0
        ? 'it is empty.'
        : 'it has no rows of numbers. Give a table whose cells are split by commas, semicolons, tabs or spaces, or a workbook that has it on its first sheet.',
    );
  }
  const isComplete = ({ cells }: TableRow): boolean =>
    numeric.every((position) => isNumberCell(cells[position] ?? ''));
  const complete = shown.find(isComplete) ?? shown.at(-1);
  const header = known ?? (complete && headerByShape(rows, complete, numeric, delimiter));
  const width = numeric.length > 0 && complete ? widthOf(complete.cells) : 0;
  const names = header ? namesOf(header, width, delimiter) : (complete?.cells ?? []).map(() => '');
  const next = rows.find(({ line }) => line > (header?.line ?? Infinity));
  const units = next && isUnitRow(next, numeric) ? next : undefined;
  const firstLine = header
    ? (units ?? header).line + 1
    : (rows.find((row) => filledCells(row, numeric).some(readCell))?.line ?? 1);
  const sample = shown.filter(({ line }) => line >= firstLine);
  return { delimiter, header, firstLine, names, units: units?.cells, numeric, sample };
}
