import { isBlank, isComment } from '../../../tables/cells.js';
import { type Line, LineSplitter } from '../../../tables/file.js';
import { missingColumn } from './columns.js';
import { findHeader, type Header, isNamesAbove, namesIn } from './header.js';
import { jsonRows } from './json.js';
import { type ReadOptions, type Row, toRow } from './row.js';
import { TableReader } from './table.js';
import { parseTypedLine } from './typed-line.js';

const MAX_TITLE_LINES = 50;

const JSON_OBJECT = /^\s*\{\s*["'}]/;

/** Reads the formats that have a puzzle to a line: tables, JSON Lines and typed lines. */
export class LineReader {
  private readonly lines = new LineSplitter();
  private table: TableReader | undefined;
  /** Lines above the first puzzle: a title if a header follows, and else bad rows. Null from then on. */
  private titles: Line[] | null = [];

  constructor(private readonly options: ReadOptions) {}

  *read(chunk: string): Generator<Row> {
    for (const line of this.lines.read(chunk)) yield* this.take(line);
  }

  *end(): Generator<Row> {
    yield* this.read('\n');
    yield* this.table?.end() ?? this.endTitles();
  }

  private take(next: Line): Row[] {
    const { line, text } = next;
    if (this.table?.isInCell) return this.table.read(next);
    if (isBlank(text)) return [];
    if (isComment(text)) {
      // NumPy writes its header as a comment.
      const header = this.titles && findHeader(text.replace(/^\s*#/, ''), this.options);
      return header && header.columns.numbers.length > 1 ? this.start(header) : [];
    }
    if (!this.table && JSON_OBJECT.test(text))
      return [...this.endTitles(), ...jsonRows(text, line, this.options)];
    // Files that were joined have a header in the middle too.
    const mayBeHeader = this.titles || (this.table && /\p{L}/u.test(text) && !/(?:^|[\s,;|])\d/.test(text));
    const header = mayBeHeader && findHeader(text, this.options);
    if (header) return this.start(header);
    if (this.table) return this.table.read(next);
    return this.titles ? this.takeAboveFirst(next, this.titles) : [this.typedRow(next)];
  }

  private start(header: Header): Row[] {
    // Under a lone name, commas split numbers and not cells.
    const isLoneName = header.names.every((name, position) => position === 0 || name.trim() === '');
    const { targetColumn } = this.options;
    this.table = isLoneName && targetColumn === undefined ? undefined : new TableReader(header, this.options);
    this.titles = null;
    return [];
  }

  private takeAboveFirst(next: Line, titles: Line[]): Row[] {
    // Data under names that we do not know must not pass for a plain list of numbers.
    const above = titles.at(-1)?.text;
    if (above !== undefined && isNamesAbove(above, next.text)) {
      throw missingColumn('numbers', namesIn(above), this.options);
    }
    titles.push(next);
    const mayBeTitle = this.namedRole() || (/\p{L}/u.test(next.text) && 'error' in this.typedRow(next));
    return mayBeTitle && titles.length < MAX_TITLE_LINES ? [] : this.endTitles();
  }

  private endTitles(): Row[] {
    const titles = this.titles ?? [];
    this.titles = null;
    const role = this.namedRole();
    if (role && titles.length > 0) throw missingColumn(role, namesIn(titles[0].text), this.options);
    return titles.map((title) => this.typedRow(title));
  }

  /** A column that the user named, so that there must be a header. */
  private namedRole(): 'numbers' | 'target' | undefined {
    return (['numbers', 'target'] as const).find((role) => this.options[`${role}Column`] !== undefined);
  }

  private typedRow({ line, text }: Line): Row {
    return toRow(line, () => parseTypedLine(text, this.options.rules), this.options);
  }
}
