import { createReadStream } from 'node:fs';
import { text as readText } from 'node:stream/consumers';
import Papa from 'papaparse';
import { InputError, messageOf, rethrowAt } from '../../../errors.js';
import { formatCount } from '../../../format.js';
import { ownKey } from '../key-sets.js';
import { MAX_KEYS } from '../schema.js';
import type { Bits } from '../steps.js';

const MAX_FILE_MEGABYTES = 32;
const MAX_TITLE_ROWS = 50;
const USUAL_NAMES = ['key', 'keys', 'id', 'ids'];
const SEPARATORS = [',', ';', '\t', '|'];

/** Decimal, perhaps as data tools write it (`12.0`), or hexadecimal. `1.000` may be a thousand. */
const WHOLE = /^(?:([-+]?\d+)(?:[.,]00?)?|(0x[\da-f]+))$/i;
const GROUPED = /^-?[1-9]\d{0,2}(?:[,'’\u00a0\u202f]\d{3})+$/;
/** A `#` starts a comment, but not in a cell such as `#N/A` or `#12`. */
const COMMENT = /^(?:#(?![A-Z\d])|\/\/|```).*/gm;
/** Keys side by side: a list in brackets, or a single line of numbers. */
const LIST = /^(?:\[[^\]]*\]|[-+\d][-+\d \t,;a-fx]*)$/i;

type Take = (place: string, cell: string) => void;

/** The text with `\n` for every line end, and its comment lines left empty. */
async function textOf(path: string): Promise<string> {
  const limit = MAX_FILE_MEGABYTES * 2 ** 20;
  const stream = createReadStream(path, { end: limit });
  const text = await readText(stream).catch((error) => {
    throw new InputError(`it cannot be read (${messageOf(error)}).`);
  });
  if (stream.bytesRead > limit)
    throw new InputError(`a file of keys may have at most ${MAX_FILE_MEGABYTES} MB.`);
  if (text.includes('\0')) throw new InputError('this is not UTF-8 text. Save it as "CSV UTF-8".');
  return text.replace(/\r\n?/g, '\n').replace(COMMENT, '');
}

/** Finds the header among the first lines. Without one, each line below any words is one key. */
function layoutOf(text: string, column: string | undefined) {
  const top = text.split('\n', MAX_TITLE_ROWS);
  for (const name of column === undefined ? USUAL_NAMES : [column.trim().toLowerCase()]) {
    for (const [index, line] of top.entries()) {
      for (const delimiter of line.toLowerCase().includes(name) ? SEPARATORS : []) {
        const [cells] = Papa.parse<string[]>(line.toLowerCase(), { delimiter }).data;
        const position = cells.findIndex((cell) => cell.trim() === name);
        if (position >= 0)
          return { delimiter, position, above: top.slice(0, index + 1), width: cells.length };
      }
    }
  }
  if (column !== undefined) throw new InputError(`there is no column named ${JSON.stringify(column)}.`);
  const first = top.findIndex((line) => /^\W*\d/.test(line));
  return { delimiter: ',', position: 0, above: top.slice(0, Math.max(0, first)), width: 1 };
}

function readTable(text: string, column: string | undefined, take: Take): void {
  const { delimiter, position, above, width } = layoutOf(text, column);
  const body = text.slice(above.reduce((length, line) => length + line.length + 1, 0));
  let line = above.length + 1;
  Papa.parse<string[]>(body, {
    delimiter,
    newline: '\n',
    fastMode: false,
    step({ data: cells, errors }) {
      const [place, row] = [`line ${line}`, cells.join(delimiter)];
      line += row.split('\n').length;
      if (errors.length > 0)
        throw new InputError(`${place}: a quotation mark is not closed, or is out of place.`);
      if (/^[\s,;|]*$/.test(row)) return;
      if (cells.slice(width).some((cell) => cell.trim())) throw notAKey(place, row);
      const cell = cells[position]?.trim();
      if (!cell) throw new InputError(`${place} has no key.`);
      take(place, cell);
    },
  });
}

function readList(text: string, take: Take): void {
  const thousands = /\d,?[\s;]+\d/.test(text) && /\d,\d{3}\b/.exec(text);
  if (thousands)
    throw new InputError(`the comma in "${thousands[0]}" may group thousands or split two keys.`);
  let count = 0;
  for (const [cell] of text.matchAll(/[^\s,;"[\]]+/g)) take(`key ${++count}`, cell);
}

function notAKey(place: string, text: string): InputError {
  return new InputError(
    `${place}: ${JSON.stringify(text.slice(0, 40))} is not a whole number. Give one key to a line in digits alone, or name a table's "column".`,
  );
}

/** The keys in a file: one to a line, a list, or a column of a table. */
export async function readKeys(path: string, bits: Bits, column?: string): Promise<number[]> {
  const keys: number[] = [];
  const take: Take = (place, cell) => {
    const match = WHOLE.exec(GROUPED.test(cell) ? cell.replace(/[^\d-]/g, '') : cell);
    if (!match) throw notAKey(place, cell);
    if (keys.length === MAX_KEYS)
      throw new InputError(`a file may have at most ${formatCount(MAX_KEYS)} keys.`);
    keys.push(ownKey(Number(match[1] ?? match[2]), bits, place));
  };
  try {
    const text = await textOf(path);
    if (column === undefined && LIST.test(text.trim())) readList(text, take);
    else readTable(text, column, take);
    if (keys.length === 0) throw new InputError('there are no keys in it.');
    return keys;
  } catch (error) {
    return rethrowAt(path, error);
  }
}
