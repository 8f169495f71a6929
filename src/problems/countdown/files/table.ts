import { InputError } from '../../../errors.js';
import { checkColumns, readCells } from './columns.js';
import { type Header, splitCells } from './header.js';
import { type Entry, type Line, type ReadOptions, type Row, toRow } from './row.js';

const MAX_LINES_IN_ROW = 1000;

function widthOf(cells: string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== '') + 1;
}

/** Reads the rows under one header. */
export class TableReader {
  /** The lines of a row whose quoted cell is still open. */
  private open: Line[] = [];
  private checked = false;

  constructor(
    private readonly header: Header,
    private readonly options: ReadOptions,
  ) {}

  get isInCell(): boolean {
    return this.open.length > 0;
  }

  read(next: Line): Row[] {
    // Not before the first row, since a title may look like a header that lacks a target.
    if (!this.checked) checkColumns(this.header.columns, this.header.names, this.options);
    this.checked = true;
    const opensOrCloses = next.text.split('"').length % 2 === 0;
    const lines = this.open.push(next);
    if (lines > 1 && !opensOrCloses) return lines > MAX_LINES_IN_ROW ? this.dropOpenRow() : [];
    const cells = splitCells(this.open.map(({ text }) => text).join('\n'), this.header.delimiter);
    if (!cells) return lines === 1 && opensOrCloses ? [] : this.dropOpenRow();
    const [{ line }] = this.open.splice(0);
    return this.isNoteAlone(cells) ? [] : [toRow(line, () => this.entryOf(cells), this.options)];
  }

  end(): Row[] {
    const rows: Row[] = [];
    while (this.isInCell) rows.push(...this.dropOpenRow());
    return rows;
  }

  /** A quote that never closes spoils only its own line, so the lines after it are read again. */
  private dropOpenRow(): Row[] {
    const [{ line }, ...rest] = this.open.splice(0);
    const later = rest.flatMap((next) =>
      this.isInCell || /[^\s,;|]/.test(next.text) ? this.read(next) : [],
    );
    return [{ line, error: 'A quoted cell is not closed properly.' }, ...later];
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
