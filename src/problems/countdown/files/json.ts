import { InputError, messageOf } from '../../../errors.js';
import { formatCount } from '../../../format.js';
import { MAX_ROW_CHARACTERS } from '../../../tables/file.js';
import { isRecord } from '../../../type-guards.js';
import { parseNumber, parseNumbers } from '../number-text.js';
import { Columns, FileFault, type ReadOptions, type Row, toRow } from './columns.js';
import { parseTypedLine, type StatedPuzzle } from './typed-line.js';

const MAX_KEY_DEPTH = 5;

function textOf(value: unknown): string {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw new InputError('A number is too large: each must be below 2^53.');
  }
  if (typeof value !== 'object') return String(value);
  if (value === null) return 'null';
  return Array.isArray(value) ? '[…]' : '{…}';
}

function cellOf(value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => textOf(item).trim() || 'empty').join(' ');
  return value === null ? '' : textOf(value);
}

type Field = [name: string, value: unknown];

/** An object's own keys, and after them those inside it, as `metadata.numbers`. */
function fieldsOf(record: object, prefix = '', depth = 1): Field[] {
  const own = Object.entries(record).map(([key, value]): Field => [prefix + key, value]);
  const inner = own.flatMap(([name, value]) =>
    isRecord(value) && depth < MAX_KEY_DEPTH ? fieldsOf(value, `${name}.`, depth + 1) : [],
  );
  return own.concat(inner);
}

function columnsOf(fields: Field[], options: ReadOptions): Columns {
  const names = fields.map(([name]) => name);
  return new Columns(names, options);
}

/** pandas writes a table by columns unless it is told otherwise. */
function isWholeColumn(value: unknown): boolean {
  return isRecord(value) && /^\d+$/.test(Object.keys(value)[0] ?? '');
}

function entryOf(value: unknown, options: ReadOptions): StatedPuzzle {
  if (typeof value === 'string') return parseTypedLine(value, options.rules);
  if (Array.isArray(value)) {
    const isPair = value.length === 2 && Array.isArray(value[0]);
    const numbers = parseNumbers(cellOf(isPair ? value[0] : value), options.rules);
    return { numbers, target: isPair ? parseNumber(cellOf(value[1]), 'The target') : undefined };
  }
  if (!isRecord(value)) throw new InputError(`Expected a puzzle, not ${textOf(value)}.`);
  const fields = fieldsOf(value);
  const columns = columnsOf(fields, options);
  if (columns.holdPuzzles && isWholeColumn(fields[columns.numbers[0]][1])) {
    throw new FileFault(
      'This JSON holds whole columns, not a puzzle to a row. Save it with orient="records".',
    );
  }
  columns.check();
  return columns.read((position) => {
    const [, field] = fields[position];
    // A list is the steps of one answer.
    return position === columns.answer && Array.isArray(field) ? field.map(textOf).join('\n') : cellOf(field);
  });
}

/** The list in a wrapper such as `{ "puzzles": [{ … }] }`. */
function wrappedList(value: unknown, options: ReadOptions): unknown[] | undefined {
  if (!isRecord(value)) return undefined;
  const lists = Object.values(value).filter((item) => Array.isArray(item) && isRecord(item[0])) as object[][];
  if (lists.length !== 1 || !columnsOf(fieldsOf(lists[0][0]), options).holdPuzzles) return undefined;
  const { holdPuzzles, numbers } = new Columns(Object.keys(value), options);
  return !holdPuzzles || Object.values(value)[numbers[0]] === lists[0] ? lists[0] : undefined;
}

/** The rows of one JSON value. */
export function jsonRows(text: string, line: number, options: ReadOptions): Row[] {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return [{ line, error: `Bad JSON: ${messageOf(error).replace(/\s+/g, ' ')}.` }];
  }
  const list = wrappedList(value, options);
  if (!list) return [toRow(line, () => entryOf(value, options), options)];
  return list.map((item, index) => {
    const row = toRow(line, () => entryOf(item, options), options);
    return 'error' in row ? { line, error: `Item ${index + 1}: ${row.error}` } : row;
  });
}

/** Cuts a JSON list into its items as the text arrives, since JSON.parse knows no streams and no lines. */
export class JsonDocumentReader {
  private line = 1;
  private item = '';
  private itemLine = 0;
  private depth = 0;
  private inList = false;
  private inString = false;
  private escaped = false;
  private inComment = false;

  constructor(private readonly options: ReadOptions) {}

  *read(chunk: string): Generator<Row> {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk[at];
      if (character === '\n') this.line++;
      if (this.itemLine === 0) {
        if (!this.startsItem(character)) continue;
        this.itemLine = this.line;
        start = at;
      }
      if (this.depth === 0 && !this.inString && /[,\]\n]/.test(character) && (at > start || this.item)) {
        yield* this.finishItem(chunk.slice(start, at));
        if (character === ']') this.inList = false;
      } else this.follow(character);
    }
    if (this.itemLine > 0) this.item += chunk.slice(start);
    if (this.item.length > MAX_ROW_CHARACTERS) {
      throw new InputError(
        `line ${this.itemLine} starts a row of over ${formatCount(MAX_ROW_CHARACTERS)} characters.`,
      );
    }
  }

  *end(): Generator<Row> {
    const cutShort = this.inList && this.depth === 0 && !this.inString;
    if (this.itemLine > 0) yield* this.finishItem('');
    if (cutShort)
      yield { line: this.line, error: 'The JSON list is never closed: the file may be cut short.' };
  }

  private startsItem(character: string): boolean {
    this.inComment = this.inComment ? character !== '\n' : '#/`'.includes(character);
    if (this.inComment) return false;
    if (character !== (this.inList ? ']' : '[')) return /[^\s,]/.test(character);
    this.inList = !this.inList;
    return false;
  }

  private follow(character: string): void {
    if (this.escaped) this.escaped = false;
    else if (character === '"') this.inString = !this.inString;
    else if (this.inString) this.escaped = character === '\\';
    else if (character === '{' || character === '[') this.depth++;
    else if (character === '}' || character === ']') this.depth = Math.max(0, this.depth - 1);
  }

  private finishItem(rest: string): Row[] {
    const rows = jsonRows(this.item + rest, this.itemLine, this.options);
    this.item = '';
    this.itemLine = 0;
    return rows;
  }
}
