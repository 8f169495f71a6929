import { InputError } from '../../../errors.js';
import { formatCount } from '../../../format.js';
import { MAX_ROW_CHARACTERS } from '../../../tables/file.js';
import { jsonRows } from './json.js';
import type { ReadOptions, Row } from './row.js';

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
