import { InputError } from '../../../errors.js';
import { isTotalRow, widthOf } from '../../../tables/cells.js';
import type { Line } from '../../../tables/file.js';
import { type BadRow, RowSplitter, type TableRow } from '../../../tables/rows.js';
import { checkColumns, readCells } from './columns.js';
import type { Header } from './header.js';
import { type Entry, type ReadOptions, type Row, toRow } from './row.js';

/** Reads the rows under one header. */
export class TableReader {
  private readonly splitter: RowSplitter;
  private checked = false;

  constructor(
    private readonly header: Header,
    private readonly options: ReadOptions,
  ) {
    this.splitter = new RowSplitter(header.delimiter);
  }

  get isInCell(): boolean {
    return this.splitter.isInCell;
  }

  read(next: Line): Row[] {
    // Not before the first row, since a title may look like a header that lacks a target.
    if (!this.checked) checkColumns(this.header.columns, this.header.names, this.options);
    this.checked = true;
    return this.splitter.read(next).flatMap((row) => this.puzzlesIn(row));
  }

  end(): Row[] {
    return this.splitter.end().flatMap((row) => this.puzzlesIn(row));
  }

  private puzzlesIn(row: TableRow | BadRow): Row[] {
    if ('error' in row) return [row];
    const { line, cells } = row;
    if (this.isNoteAlone(cells)) return [];
    if (!isTotalRow(cells)) return [toRow(line, () => this.entryOf(cells), this.options)];
    this.options.warn?.(`Skipped the total row on line ${line}.`);
    return [];
  }

  private isNoteAlone(cells: string[]): boolean {
    const { numbers, target } = this.header.columns;
    return target !== undefined && [...numbers, target].every((position) => cells[position]?.trim() === '');
  }

  private entryOf(cells: string[]): Entry {
    const { names, columns } = this.header;
    // One column may have no name, as an index has.
    if (widthOf(cells) > Math.min(widthOf(names) + 1, names.length)) {
      throw new InputError(
        `The row has ${widthOf(cells)} cells, and the header names ${widthOf(names)}. Put a list of numbers in double quotes.`,
      );
    }
    if (columns.numbers.length > 1 && cells.length <= Math.max(...columns.numbers, columns.target ?? 0)) {
      throw new InputError(`The row has only ${cells.length} of the header's ${widthOf(names)} cells.`);
    }
    return readCells((position) => cells[position] ?? '', columns, this.options);
  }
}
