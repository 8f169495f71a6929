import { isBlank, isComment } from './cells.js';
import type { Line } from './file.js';
import { splitCells } from './split-cells.js';

const MAX_LINES_IN_ROW = 1000;

export interface TableRow {
  /** The line on which it starts. */
  line: number;
  cells: string[];
}

export interface BadRow {
  line: number;
  error: string;
}

/** Makes rows of lines. A quoted cell may span several, and blank lines and comments make none. */
export class RowSplitter {
  /** The lines of a row whose quoted cell is still open. */
  private open: Line[] = [];

  constructor(private readonly delimiter: string) {}

  get isInCell(): boolean {
    return this.open.length > 0;
  }

  read(next: Line): (TableRow | BadRow)[] {
    if (!this.isInCell && (isBlank(next.text) || isComment(next.text))) return [];
    const opensOrCloses = next.text.split('"').length % 2 === 0;
    const lines = this.open.push(next);
    if (lines > 1 && !opensOrCloses) return lines > MAX_LINES_IN_ROW ? this.dropOpenRow() : [];
    const cells = splitCells(this.open.map(({ text }) => text).join('\n'), this.delimiter);
    if (!cells) return lines === 1 && opensOrCloses ? [] : this.dropOpenRow();
    const [{ line }] = this.open.splice(0);
    return [{ line, cells }];
  }

  end(): (TableRow | BadRow)[] {
    const rows = [];
    while (this.isInCell) rows.push(...this.dropOpenRow());
    return rows;
  }

  /** A quote that never closes spoils only its own line, so the lines after it are read again. */
  private dropOpenRow(): (TableRow | BadRow)[] {
    const [{ line }, ...rest] = this.open.splice(0);
    return [
      { line, error: 'A quoted cell is not closed properly.' },
      ...rest.flatMap((next) => this.read(next)),
    ];
  }
}

/** The well-formed rows among some lines. */
export function rowsAmong(lines: Line[], delimiter: string): TableRow[] {
  const splitter = new RowSplitter(delimiter);
  return [...lines.flatMap((line) => splitter.read(line)), ...splitter.end()].filter((row) => 'cells' in row);
}
