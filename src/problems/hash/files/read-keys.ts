import { createReadStream } from 'node:fs';
import { text as readText } from 'node:stream/consumers';
import Papa from 'papaparse';
import { InputError, messageOf } from '../../../errors.js';
import { formatCount } from '../../../format.js';
import { ownKey } from '../key-sets.js';
import { MAX_KEYS } from '../schema.js';
import type { Bits } from '../steps.js';

const MAX_FILE_MEGABYTES = 64;
const MAX_TITLE_ROWS = 50;
const USUAL_NAMES = ['key', 'keys', 'id', 'ids'];
const SEPARATORS = [',', ';', '\t', '|'];

/** Decimal, perhaps as data tools write it (`12.0`), or hexadecimal. `1.000` may be a thousand. */
const WHOLE = /^(?:([-+]?\d+)(?:[.,]00?)?|(0x[\da-f]+))$/i;
const GROUPED = /^-?[1-9]\d{0,2}(?:[,'’\u00a0\u202f]\d{3})+$/;
const EMPTY_OR_COMMENT = /^[\s,;|"]*$|^\s*#(?![A-Z])/;
/** Keys side by side: a list in brackets, or a single line with no header. */
const LIST = /^\s*(?:\[[^\]]*\]|[-+\d][-+\d \t,;a-fx]*)\s*$/i;

interface Layout {
  separator: string;
  position: number;
  /** The index of the first line that may hold a key. */
  start: number;
  width: number;
}

async function textOf(path: string): Promise<string> {
  const limit = MAX_FILE_MEGABYTES * 2 ** 20;
  const stream = createReadStream(path, { end: limit });
  const text = await readText(stream).catch((error) => {
    throw new InputError(`it cannot be read (${messageOf(error)}).`);
  });
  if (stream.bytesRead > limit)
    throw new InputError(`a file of keys may have at most ${MAX_FILE_MEGABYTES} MB.`);
  if (text.includes('\0')) throw new InputError('this is not UTF-8 text. Save it as "CSV UTF-8".');
  return text.replace(/\r\n?/g, '\n');
}

function cellsOf(line: string, separator: string): string[] {
  const cells = line.includes('"')
    ? Papa.parse<string[]>(line, { delimiter: separator }).data[0]
    : line.split(separator);
  return cells.map((cell) => cell.trim());
}

/** Finds the header among the first lines. Without one, each line below any words is one key. */
function layoutOf(lines: string[], column: string | undefined): Layout {
  const names = column === undefined ? USUAL_NAMES : [column.trim().toLowerCase()];
  const top = lines.slice(0, MAX_TITLE_ROWS);
  for (const name of names) {
    for (const [index, line] of top.entries()) {
      for (const separator of SEPARATORS) {
        const cells = cellsOf(line.toLowerCase(), separator);
        const position = cells.indexOf(name);
        if (position < 0) continue;
        return { separator, position, start: index + 1, width: cells.length };
      }
    }
  }
  if (column !== undefined) throw new InputError(`there is no column named ${JSON.stringify(column)}.`);
  const start = top.findIndex((line) => /^\W*\d/.test(line) && !EMPTY_OR_COMMENT.test(line));
  return { separator: ',', position: 0, start: Math.max(0, start), width: 1 };
}

function* keyCells(text: string, column: string | undefined): Generator<[place: string, cell: string]> {
  if (column === undefined && LIST.test(text)) {
    const thousands = /\d[\s;]+\d|\d,\s+\d/.test(text) && /\d,\d{3}\b/.exec(text);
    if (thousands)
      throw new InputError(`the comma in "${thousands[0]}" may group thousands or split two keys.`);
    let count = 0;
    for (const [cell] of text.matchAll(/[^\s,;"[\]]+/g)) yield [`key ${++count}`, cell];
    return;
  }
  const lines = text.split('\n', 2 * MAX_KEYS + MAX_TITLE_ROWS + 1);
  if (lines.length > 2 * MAX_KEYS + MAX_TITLE_ROWS) throw tooMany();
  const { separator, position, start, width } = layoutOf(lines, column);
  for (let index = start; index < lines.length; index++) {
    if (EMPTY_OR_COMMENT.test(lines[index])) continue;
    const cells = cellsOf(lines[index], separator);
    const place = `line ${index + 1}`;
    if (cells.slice(width).some(Boolean)) throw notAKey(place, lines[index]);
    yield [place, cells[position] ?? ''];
  }
}

function notAKey(place: string, text: string): InputError {
  return new InputError(
    `${place}: ${JSON.stringify(text.slice(0, 40))} is not a whole number. Give one key to a line in digits alone, or name a table's "column".`,
  );
}

function tooMany(): InputError {
  return new InputError(`a file may have at most ${formatCount(MAX_KEYS)} keys.`);
}

/** The keys in a file: one to a line, a list, or a column of a table. */
export async function readKeys(path: string, bits: Bits, column?: string): Promise<number[]> {
  try {
    const keys: number[] = [];
    for (const [place, cell] of keyCells(await textOf(path), column)) {
      const match = WHOLE.exec(GROUPED.test(cell) ? cell.replace(/[^\d-]/g, '') : cell);
      if (!match) throw notAKey(place, cell);
      if (keys.push(ownKey(Number(match[1] ?? match[2]), bits, place)) > MAX_KEYS) throw tooMany();
    }
    if (keys.length === 0) throw new InputError('there are no keys in it.');
    return keys;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}
