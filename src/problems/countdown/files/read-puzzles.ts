import { InputError, rethrowAt, warningOnce } from '../../../errors.js';
import { plural } from '../../../format.js';
import { isBlank, isRemark, isTotalRow, mayBeComment, skippedNotes, widthOf } from '../../../tables/cells.js';
import { type InputFile, type Line, LineSplitter, textOf, withPlainBreaks } from '../../../tables/file.js';
import { type Header, headerByNames, MAX_TITLE_LINES } from '../../../tables/layout.js';
import { BROKEN_QUOTE, cellsOf, RowSplitter, type TableRow } from '../../../tables/rows.js';
import { targetRange } from '../deal/draw.js';
import type { Puzzle } from '../rules.js';
import { Columns, missingColumn, type ReadOptions, type Row, toRow } from './columns.js';
import { JsonDocumentReader, jsonRows } from './json.js';
import { parseTypedLine, type StatedPuzzle } from './typed-line.js';

const MAX_HEADER_CHARACTERS = 100_000;

const JSON_OBJECT = /^\s*\{\s*["'}]/;

/** The table under one header. */
interface Table {
  columns: Columns;
  splitter: RowSplitter;
  isChecked?: boolean;
}

function headerIn(line: Line, isHeader: (names: string[], delimiter: string) => unknown): Header | undefined {
  return headerByNames([{ ...line, text: line.text.slice(0, MAX_HEADER_CHARACTERS) }], isHeader);
}

/** The names on a line, whatever they are, if the line below holds data for them. */
function namesAbove(above: Line, below: Line): string[] | undefined {
  const isData = (cell: string): boolean => /^[\s"[]*\d/.test(cell);
  const { cells: names = [], delimiter = ' ' } = headerIn(above, () => true) ?? {};
  if (delimiter === ' ' || names.length < 2 || names.some(isData)) return undefined;
  const cells = cellsOf(below.text, delimiter);
  return cells.length === names.length && cells.some(isData) ? names : undefined;
}

/** The table that this line is the header of, if it names a column of numbers. */
function tableUnder(line: Line, options: ReadOptions): Table | undefined {
  const header = headerIn(line, (names, delimiter) => {
    const columns = new Columns(names, options);
    // `Tiles,3,75,2` is a row, though it starts with a known name.
    const isRow =
      options.numbersColumn === undefined &&
      columns.target === undefined &&
      names.some((name) => /^[\d\s]+$/.test(name.trim()));
    // Spaces also split a title such as "Friday puzzles", so they count only between n1, n2 and so on.
    const isTitle = delimiter === ' ' && columns.numbers.length === 1;
    return columns.holdPuzzles && !isRow && !isTitle;
  });
  return (
    header && { columns: new Columns(header.cells, options), splitter: new RowSplitter(header.delimiter) }
  );
}

function entryOf(cells: string[], columns: Columns): StatedPuzzle {
  const { names } = columns;
  if (cells.length === 0) throw new InputError(BROKEN_QUOTE);
  // One column may have no name, as an index has.
  if (widthOf(cells) > Math.min(widthOf(names) + 1, names.length)) {
    throw new InputError(
      `The row has ${widthOf(cells)} cells, and the header names ${widthOf(names)}. Put a list of numbers in double quotes.`,
    );
  }
  if (columns.numbers.length > 1 && cells.length <= Math.max(...columns.numbers, columns.target ?? 0)) {
    throw new InputError(`The row has only ${cells.length} of the header's ${widthOf(names)} cells.`);
  }
  return columns.read((position) => cells[position] ?? '');
}

/** Whether a row is a comment, a total or a note, by its start and by the cells where a puzzle would be. */
function isAside({ text, cells }: TableRow, { columns: { numbers, target } }: Table): boolean {
  const own = target === undefined ? numbers : [...numbers, target];
  if (mayBeComment(text)) {
    return own.includes(0) || cells.length <= Math.max(...own) || !/^\W*\d/.test(cells[numbers[0]]);
  }
  return (
    isTotalRow(cells) || (target !== undefined && own.every((position) => cells[position]?.trim() === ''))
  );
}

/** Reads the formats that have a puzzle to a line: tables, JSON Lines and typed lines. */
class LineReader {
  private readonly lines = new LineSplitter();
  private table: Table | undefined;
  /** Lines above the first puzzle: a title if a header follows, and else bad rows. Null from then on. */
  private titles: Line[] | null = [];
  private readonly skipped: number[] = [];

  constructor(private readonly options: ReadOptions) {}

  *read(chunk: string): Generator<Row> {
    for (const line of this.lines.read(chunk)) yield* this.take(line);
  }

  *end(): Generator<Row> {
    yield* this.read('\n');
    yield* this.table ? this.puzzlesIn(this.table.splitter.end(), this.table) : this.endTitles();
    for (const note of skippedNotes(this.skipped)) this.options.warn?.(note);
  }

  private take(next: Line): Row[] {
    const { line, text } = next;
    const { table, titles, options } = this;
    if (table?.splitter.isInCell) return this.puzzlesIn(table.splitter.read(next), table);
    if (isBlank(text)) return [];
    if (mayBeComment(text) && (!table || isRemark(text))) {
      // NumPy writes its header as a comment, and a first name may be `#id`.
      const found = titles && tableUnder({ ...next, text: text.replace(/^\s*#/, '') }, options);
      const isNamed = found?.columns.target !== undefined && !isRemark(text);
      if (found && (found.columns.numbers.length > 1 || (isNamed && !found.columns.numbers.includes(0))))
        return this.start(found);
      this.skipped.push(line);
      return [];
    }
    if (!table && JSON_OBJECT.test(text)) return [...this.endTitles(), ...jsonRows(text, line, options)];
    // Files that were joined have a header in the middle too.
    const mayBeHeader =
      titles || (table && /\p{L}/u.test(text) && !/(?:^|[\s,;|])\d/.test(text) && !mayBeComment(text));
    const found = mayBeHeader && tableUnder(next, options);
    if (found) return this.start(found);
    if (table) return this.puzzlesIn(table.splitter.read(next), table);
    return titles ? this.takeAboveFirst(next, titles) : [this.typedRow(next)];
  }

  private start(table: Table): Row[] {
    // Under a lone name, commas split numbers and not cells.
    const isLoneName = widthOf(table.columns.names) === 1 && this.options.targetColumn === undefined;
    this.table = isLoneName ? undefined : table;
    for (const { line } of this.titles ?? []) this.skipped.push(line);
    this.titles = null;
    return [];
  }

  private puzzlesIn(rows: TableRow[], table: Table): Row[] {
    return rows.flatMap((row) => {
      if (isAside(row, table)) {
        this.skipped.push(row.line);
        return [];
      }
      // Not before the first row, since a title may look like a header that lacks a target.
      if (!table.isChecked) table.columns.check();
      table.isChecked = true;
      return [toRow(row.line, () => entryOf(row.cells, table.columns), this.options)];
    });
  }

  private takeAboveFirst(next: Line, titles: Line[]): Row[] {
    // Data under names that we do not know must not pass for a plain list of numbers.
    const names = titles.length > 0 && namesAbove(titles[titles.length - 1], next);
    if (names) throw missingColumn('numbers', names, this.options);
    titles.push(next);
    const mayBeTitle = this.namedRole() || (/\p{L}/u.test(next.text) && 'error' in this.typedRow(next));
    return mayBeTitle && titles.length < MAX_TITLE_LINES ? [] : this.endTitles();
  }

  private endTitles(): Row[] {
    const titles = this.titles ?? [];
    this.titles = null;
    const role = this.namedRole();
    if (role && titles.length > 0)
      throw missingColumn(role, headerIn(titles[0], () => true)?.cells ?? [], this.options);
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

const BAD_ROWS_SHOWN = 10;
const MOST_CHARACTERS_TO_DECIDE = 4096;

/** Comments and a Markdown fence say nothing of the format under them. */
const PREAMBLE = /^(?:\s*[#/`].*)*/;
/** A list of anything but bare numbers, or an object whose first line is open and is no torn JSON line. */
const JSON_DOCUMENT = /^\s*(?:\[\s*[[{"\]]|\{(?:[^\n]*[[{,:])?[ \t]*\n(?!\{["'])|\{[^\n]*\[[ \t]*\n)/;
/** A start that could still turn out either way. */
const UNDECIDED = /^\s*(?:\[\s*|\{[^\n]*|\{(?:[^\n]*[[{,:])?[ \t]*\n.?)?$/;

async function* rowsOf(file: InputFile, options: ReadOptions): AsyncGenerator<Row> {
  let reader: JsonDocumentReader | LineReader | undefined;
  let head = '';
  for await (const piece of textOf(file)) {
    const text = withPlainBreaks(piece);
    if (reader) {
      yield* reader.read(text);
      continue;
    }
    head += text;
    const start = head.replace(PREAMBLE, '');
    if (head.length < MOST_CHARACTERS_TO_DECIDE && UNDECIDED.test(start)) continue;
    reader = JSON_DOCUMENT.test(start) ? new JsonDocumentReader(options) : new LineReader(options);
    yield* reader.read(head);
  }
  if (!reader) {
    reader = new LineReader(options);
    yield* reader.read(head);
  }
  yield* reader.end();
}

/**
 * Streams the rows of a CSV, TSV, JSON, JSON Lines or typed file; its content tells which. A fault of
 * the whole file is an InputError that starts with its name.
 */
export async function* readPuzzles(file: InputFile, options: ReadOptions): AsyncGenerator<Row> {
  try {
    let isEmpty = true;
    const warn = warningOnce((message) => options.warn?.(`${file.name}: ${message}`));
    for await (const row of rowsOf(file, { ...options, warn })) {
      isEmpty = false;
      yield row;
    }
    if (isEmpty) throw new InputError('there are no puzzles in it.');
  } catch (error) {
    rethrowAt(file.name, error);
  }
}

/** Every puzzle of a file, or an InputError that lists its bad rows. */
export async function readAllPuzzles(file: InputFile, options: ReadOptions): Promise<Puzzle[]> {
  const puzzles: Puzzle[] = [];
  const faults: string[] = [];
  let badRows = 0;
  for await (const row of readPuzzles(file, options)) {
    if ('puzzle' in row) puzzles.push(row.puzzle);
    else if (++badRows <= BAD_ROWS_SHOWN) faults.push(`  line ${row.line}: ${row.error}`);
  }
  if (badRows === 0) return puzzles;
  if (badRows > BAD_ROWS_SHOWN) faults.push('  …');
  throw new InputError(`${file.name} has ${plural(badRows, 'bad row')}:\n${faults.join('\n')}`);
}

/** The puzzles that a deal must avoid. Where it has one target, a row with none of its own has that one. */
export async function readExcluded(
  files: InputFile[],
  options: ReadOptions,
  targets?: string | number,
): Promise<Puzzle[]> {
  const range = targets === undefined ? undefined : targetRange(targets, options.rules);
  const target = range?.first === range?.last ? range?.first : undefined;
  const puzzles: Puzzle[][] = [];
  for (const file of files) puzzles.push(await readAllPuzzles(file, { ...options, target }));
  return puzzles.flat();
}
