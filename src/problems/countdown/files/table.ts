import Papa from 'papaparse';
import { InputError } from '../../../errors.js';
import { type Columns, findColumns, readCells } from './columns.js';
import type { Entry, ReadOptions } from './row.js';

const DELIMITERS = [',', ';', '\t', '|', ' '];

export interface Header {
  names: string[];
  delimiter: string;
}

export interface Table extends Header {
  columns: Columns;
}

/** Null while a quoted cell is open or broken. */
export function splitCells(text: string, delimiter: string): string[] | null {
  if (delimiter === ' ') return text.trim().split(/\s+/);
  if (!text.includes('"')) return text.split(delimiter);
  // People put a space after the delimiter, which would hide the quote that opens a cell.
  const tight = text.replaceAll(`${delimiter} "`, `${delimiter}"`);
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: '\n' });
  return errors.length === 0 && data.length === 1 ? data[0] : null;
}

/** The ways to read a line as names of columns, the one with the most first. */
export function possibleHeaders(text: string): Header[] {
  const delimiters = DELIMITERS.filter((delimiter) => delimiter !== ' ' || !/[,;\t|]/.test(text));
  return delimiters
    .map((delimiter) => ({ delimiter, names: splitCells(text, delimiter) ?? [] }))
    .sort((a, b) => b.names.length - a.names.length);
}

/** The table that this line is the header of, if any. */
export function tableFrom(text: string, options: ReadOptions): Table | undefined {
  for (const header of possibleHeaders(text)) {
    const columns = findColumns(header.names, options);
    if (!columns) continue;
    const holdsData =
      options.numbersColumn === undefined && header.names.some((name) => /^[\d\s]+$/.test(name.trim()));
    // Spaces also split a title such as "Friday puzzles", so they count only between several known names.
    const isTitle = header.delimiter === ' ' && columns.numbers.length === 1;
    if (!holdsData && !isTitle) return { ...header, columns };
  }
  return undefined;
}

export function readTableRow(cells: string[] | null, table: Table, options: ReadOptions): Entry {
  if (!cells) throw new InputError('A quoted cell is not closed properly.');
  const width = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
  const namedWidth = table.names.findLastIndex((name) => name.trim() !== '') + 1;
  // One column may have no name, as an index has.
  if (width > Math.min(namedWidth + 1, table.names.length)) {
    throw new InputError(
      `The row has ${width} cells, and the header names ${namedWidth}. Put a list of numbers in double quotes.`,
    );
  }
  if (cells.length <= Math.max(...table.columns.numbers) && table.columns.numbers.length > 1) {
    throw new InputError(`The row has only ${cells.length} of the header's ${namedWidth} cells.`);
  }
  return readCells((position) => cells[position] ?? '', table.columns, options);
}
