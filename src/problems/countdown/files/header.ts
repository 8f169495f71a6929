import { DELIMITERS } from '../../../tables/cells.js';
import { splitCells } from '../../../tables/split-cells.js';
import { type Columns, findColumns } from './columns.js';
import type { ReadOptions } from './row.js';

const MAX_HEADER_CHARACTERS = 100_000;

interface Split {
  names: string[];
  delimiter: string;
}

export interface Header extends Split {
  columns: Columns;
}

/** The ways to split a line into names, the one with the most first. */
function splitsOf(line: string): Split[] {
  const text = line.slice(0, MAX_HEADER_CHARACTERS);
  const delimiters = DELIMITERS.some((delimiter) => text.includes(delimiter)) ? DELIMITERS : [',', ' '];
  return delimiters
    .map((delimiter) => ({ delimiter, names: splitCells(text, delimiter) ?? [] }))
    .sort((a, b) => b.names.length - a.names.length);
}

export function namesIn(text: string): string[] {
  return splitsOf(text)[0].names;
}

function isData(cell: string): boolean {
  return /^[\s"[]*\d/.test(cell);
}

/** Whether these lines look like names of columns, whatever they are, and a row of data under them. */
export function isNamesAbove(above: string, below: string): boolean {
  const [{ names, delimiter }] = splitsOf(above);
  if (delimiter === ' ' || names.length < 2 || names.some(isData)) return false;
  const cells = splitCells(below, delimiter);
  return cells?.length === names.length && cells.some(isData);
}

/** The header that this line is, if it names a column of numbers. */
export function findHeader(text: string, options: ReadOptions): Header | undefined {
  for (const { names, delimiter } of splitsOf(text)) {
    const columns = findColumns(names, options);
    if (!columns) continue;
    // `Tiles,3,75,2` is a row, though it starts with a known name.
    const isRow =
      options.numbersColumn === undefined &&
      columns.target === undefined &&
      names.some((name) => /^[\d\s]+$/.test(name.trim()));
    // Spaces also split a title such as "Friday puzzles", so they count only between n1, n2 and so on.
    const isTitle = delimiter === ' ' && columns.numbers.length === 1;
    if (!isRow && !isTitle) return { names, delimiter, columns };
  }
  return undefined;
}
