import { InputError } from '../errors.js';
import { type Line, LineSplitter } from './file.js';
import { type BadRow, RowSplitter, type TableRow } from './rows.js';

const TOP_LINES = 1000;
const TOP_CHARACTERS = 500_000;

/** A file's text in pieces, as `textOf` gives it. */
type Text = AsyncIterable<string> | Iterable<string>;

/** How to take the rows of one table. */
export interface RowTaker {
  delimiter: string;
  /** Titles and the header lie above this line. */
  firstLine: number;
  take(row: TableRow): void;
  /** A quicker way for lines that need no splitting into cells. False leaves the line to `take`. */
  takeLine?(line: Line): boolean;
}

/** The file's lines in batches, of which the first is its top. */
async function* batchesOf(text: Text): AsyncGenerator<Line[]> {
  const splitter = new LineSplitter();
  let batch: Line[] = [];
  let characters = 0;
  for await (const piece of text) {
    batch = batch.concat(splitter.read(piece));
    characters += piece.length;
    if ((batch.at(-1)?.line ?? 0) < TOP_LINES && (characters < TOP_CHARACTERS || batch.length < 2)) continue;
    yield batch;
    batch = [];
  }
  yield batch.concat(splitter.end());
}

/** The same lines however the bytes arrived. */
function topOf(batch: Line[]): Line[] {
  let characters = 0;
  return batch.slice(0, TOP_LINES).filter(({ line, text }) => {
    characters += text.length + 1;
    return line <= 2 || characters <= TOP_CHARACTERS;
  });
}

/** Streams a table. `start` is shown the first lines, to find the header and the delimiter among them. */
export async function readTable<Taker extends RowTaker>(
  text: Text,
  start: (top: Line[]) => Taker,
): Promise<Taker> {
  const batches = batchesOf(text);
  try {
    let batch = await batches.next();
    const taker = start(topOf(batch.value));
    const splitter = new RowSplitter(taker.delimiter);
    const take = (row: TableRow | BadRow): void => {
      if ('error' in row) throw new InputError(`line ${row.line}: ${row.error}`);
      taker.take(row);
    };
    for (; !batch.done; batch = await batches.next()) {
      for (const line of batch.value) {
        if (line.line < taker.firstLine || (!splitter.isInCell && taker.takeLine?.(line))) continue;
        splitter.read(line).forEach(take);
      }
    }
    splitter.end().forEach(take);
    return taker;
  } finally {
    // Closes the file where a fault ended the reading early.
    await batches.return(undefined);
  }
}
