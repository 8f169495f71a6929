import { InputError } from '../../../errors.js';
import { formatCount } from '../../../format.js';
import { checkColumns, missingColumn } from './columns.js';
import { jsonRows } from './json.js';
import { MAX_ROW_CHARACTERS, type ReadOptions, type Row, toRow } from './row.js';
import { possibleHeaders, readTableRow, splitCells, type Table, tableFrom } from './table.js';
import { parseTypedLine } from './typed-line.js';

const MAX_TITLE_LINES = 50;
const MAX_LINES_IN_CELL = 1000;
const MAX_HEADER_CHARACTERS = 100_000;

/** An empty row of a spreadsheet, or a ruled line. */
const EMPTY = /^[\s,;|"=:-]*$/;
/** A `#` starts a comment, but not in a first cell such as `#N/A` or a label such as `#1:`. */
const COMMENT = /^\s*(?:#(?![A-Z\d/!?]*[,;\t]|\d+[:.)])|\/\/|```)/;

interface Line {
  line: number;
  text: string;
}

/** Reads the formats that have a puzzle to a line: tables, JSON Lines and typed lines. */
export class LineReader {
  private line = 0;
  private unfinished = '';
  private table: Table | undefined;
  private tableChecked = false;
  /** Bad rows before the first good one: they are a title if a header follows. Null from then on. */
  private titles: (Row & Line)[] | null = [];
  /** The lines of a row whose quoted cell is still open. */
  private open: Line[] = [];

  constructor(private readonly options: ReadOptions) {}

  *read(chunk: string): Generator<Row> {
    const texts = chunk.split('\n');
    texts[0] = this.unfinished + texts[0];
    if (texts[0].length > MAX_ROW_CHARACTERS) {
      throw new InputError(`line ${this.line + 1} has over ${formatCount(MAX_ROW_CHARACTERS)} characters.`);
    }
    this.unfinished = texts.pop() ?? '';
    for (const text of texts) yield* this.take({ line: ++this.line, text });
  }

  *end(): Generator<Row> {
    yield* this.read('\n');
    while (this.open.length > 0) yield* this.closeRow(null);
    yield* this.endTitles();
  }

  private *take({ line, text }: Line): Generator<Row> {
    if (this.open.length > 0) yield* this.continueRow({ line, text });
    else if (EMPTY.test(text)) return;
    else if (COMMENT.test(text)) this.adoptHeader(text, { onlyNumbered: true });
    else if (this.table) yield* this.startRow({ line, text }, this.table);
    else if (/^\s*\{\s*["'}]/.test(text)) yield* [...this.endTitles(), ...jsonRows(text, line, this.options)];
    else yield* this.takeTyped({ line, text });
  }

  private *takeTyped({ line, text }: Line): Generator<Row> {
    const row = toRow(line, () => parseTypedLine(text), this.options);
    if (('error' in row || this.titles) && this.adoptHeader(text)) return;

    this.refuseUnknownHeader(text);
    if (this.titles && 'error' in row && /\p{L}/u.test(text) && this.titles.length < MAX_TITLE_LINES) {
      this.titles.push({ ...row, text });
    } else yield* [...this.endTitles(), row];
  }

  private *startRow({ line, text }: Line, table: Table): Generator<Row> {
    const cells = splitCells(text, table.delimiter);
    if (!cells) {
      this.open = [{ line, text }];
      return;
    }
    const row = toRow(line, () => readTableRow(cells, table, this.options), this.options);
    if ('error' in row && this.adoptHeader(text)) return;
    if (!this.tableChecked) checkColumns(table.columns, table.names, this.options);
    this.tableChecked = true;
    yield row;
  }

  private *continueRow(next: Line): Generator<Row> {
    this.open.push(next);
    const closesQuote = next.text.split('"').length % 2 === 0;
    const cells =
      closesQuote && splitCells(this.open.map(({ text }) => text).join('\n'), this.table?.delimiter ?? ',');
    if (cells) yield* this.closeRow(cells);
    else if (this.open.length > MAX_LINES_IN_CELL) yield* this.closeRow(null);
  }

  /** A quote that never closes spoils only its own line, so the lines after it are read again. */
  private *closeRow(cells: string[] | null): Generator<Row> {
    const [{ line }, ...rest] = this.open.splice(0);
    yield toRow(line, () => readTableRow(cells, this.table as Table, this.options), this.options);
    if (!cells) for (const next of rest) yield* this.take(next);
  }

  /** NumPy writes its header as a comment, so a comment above the rows counts if it has n1, n2 and so on. */
  private adoptHeader(text: string, { onlyNumbered = false } = {}): boolean {
    if (text.length > MAX_HEADER_CHARACTERS) return false;
    const table = tableFrom(text, this.options);
    if (!table || (onlyNumbered && (!this.titles || table.columns.numbers.length === 1))) return false;
    // Under a lone name, commas split numbers and not cells.
    const isLoneName = table.names.filter((name) => name.trim()).length === 1 && table.names[0].trim() !== '';
    this.table = isLoneName && this.options.targetColumn === undefined ? undefined : table;
    this.tableChecked = false;
    this.titles = null;
    return true;
  }

  /** Data under names that we do not know must not be taken for a plain list of numbers. */
  private refuseUnknownHeader(text: string): void {
    const above = this.titles?.at(-1)?.text;
    const isData = /(?:^|[,;\t|])[\s"[]*\d/.test(text);
    if (above === undefined || !isData || above.length > MAX_HEADER_CHARACTERS) return;
    const [{ names, delimiter }] = possibleHeaders(above);
    const fits =
      delimiter !== ' ' && names.length > 1 && splitCells(text, delimiter)?.length === names.length;
    if (fits && !names.some((name) => /^[\s"[]*\d/.test(name)))
      throw missingColumn('numbers', names, this.options);
  }

  private endTitles(): Row[] {
    const rows = (this.titles ?? []).map(({ text: _, ...row }) => row);
    this.titles = null;
    return rows;
  }
}
