import { pipeline } from 'node:stream/promises';
import { ascending, group, range } from 'd3-array';
import Papa from 'papaparse';
import { InputError, messageOf, rethrowAt } from '../errors.js';
import { parseWith } from '../experiment/config/validate.js';
import { migrateModel } from '../experiment/migrate.js';
import { plural } from '../format.js';
import { inputFile } from '../node/user-files.js';
import { type NamedColumn, unseenText } from '../problems/regression/data/categories.js';
import { rowsWhere } from '../problems/regression/data/data-set.js';
import { readColumns } from '../problems/regression/data/read-data.js';
import type { Table } from '../problems/regression/data/table.js';
import { numberText } from '../problems/regression/formula/notation.js';
import { MODEL_VERSION, modelSchema, Predictor } from '../problems/regression/model.js';
import { listLines, quote, readCell, widthOf } from '../tables/cells.js';
import { type InputFile, wholeText } from '../tables/file.js';
import { cellsOf } from '../tables/rows.js';
import { defineCommand } from './command.js';
import { decimalFlag, wholeFlag, word } from './flags/flags.js';
import { warn } from './output/output.js';

const MAX_MODEL_MEGABYTES = 32;
const ROWS_PER_WRITE = 1000;
/** What a spreadsheet would run, unless it is a number or a gap. Neither `-5 dB` nor `+44 20 7946` is a formula. */
const SPREADSHEET_FORMULA = /^\s*(?:[=@]|[-+](?![\d.,]+ (?:[\p{L}°/ ]+|[\d(][\d() -]*)$))|^[\t\r]/u;

/** What a file holds, if `fit --out` of any release wrote it. */
export async function modelJsonIn(file: InputFile): Promise<{ modelVersion: number }> {
  const text = await wholeText(file, MAX_MODEL_MEGABYTES);
  try {
    const value = JSON.parse(text);
    if (value.modelVersion !== undefined) return value;
  } catch (error) {
    if (text.includes('"modelVersion"')) throw new InputError(`the model is damaged: ${messageOf(error)}`);
  }
  throw new InputError(
    'this is not a model. Give first the JSON file that fit --out wrote, and then the table.',
  );
}

async function readModel(file: InputFile, maxSize?: number): Promise<Predictor> {
  try {
    const value = await modelJsonIn(file);
    if (value.modelVersion > MODEL_VERSION) throw new InputError('a newer release wrote this model.');
    return new Predictor(parseWith(modelSchema, migrateModel(value), 'the model is damaged'), maxSize);
  } catch (error) {
    return rethrowAt(file.name, error);
  }
}

/** The rows' numbers, as many at a time as are written at once. */
function* batchesOf(rows: number): Generator<number[]> {
  for (let from = 0; from < rows; from += ROWS_PER_WRITE)
    yield range(from, Math.min(rows, from + ROWS_PER_WRITE));
}

/** The rows' texts with one cell more, split and with decimals marked as the file has them. */
function* tableChunks(
  { columns, layout }: Table,
  texts: string[],
  width: number,
  predictions: Float64Array,
): Generator<string> {
  const hasCommas = columns.every(({ mark }) => mark !== '.') && columns.some(({ mark }) => mark === ',');
  const cellText = (value: number): string =>
    Number.isFinite(value) ? String(value).replace('.', hasCommas ? ',' : '.') : '';
  const asText = (cell = ''): string =>
    SPREADSHEET_FORMULA.test(cell) && !readCell(cell) ? `'${cell}` : cell;
  const extended = (cells: string[], added: string): string[] => [
    ...Array.from({ length: width }, (_, position) => asText(cells[position])),
    added,
  ];
  const options = {
    delimiter: layout.delimiter === ' ' ? '\t' : layout.delimiter,
    newline: '\n',
    // Or a spreadsheet that splits at another sign could find a formula inside the cell.
    quotes: (cell: string) => cell.startsWith("'"),
  };
  const textOf = (rows: string[][]): string => `${Papa.unparse(rows, options)}\n`;

  let heading = 'prediction';
  while (layout.names.includes(heading)) heading += '_';
  const { header, names } = layout;
  // R's header has no cell for the row names.
  if (header) yield textOf([extended(header.cells.length < names.length ? names : header.cells, heading)]);
  for (const rows of batchesOf(texts.length))
    yield textOf(
      rows.map((row) => extended(cellsOf(texts[row], layout.delimiter), cellText(predictions[row]))),
    );
}

function* jsonChunks(predictions: Float64Array, lines: number[]): Generator<string> {
  for (const rows of batchesOf(lines.length))
    yield rows
      .map((row) => `${JSON.stringify({ prediction: predictions[row], line: lines[row] })}\n`)
      .join('');
}

/** Names the rows that have no prediction, and those whose prediction is an extrapolation. */
function warnOfRows(
  lines: number[],
  columns: NamedColumn[],
  predictions: Float64Array,
  predictor: Predictor,
): void {
  const tell = (rows: Iterable<number>, sentence: (count: string) => string): void => {
    const meant = Array.from(rows, (row) => lines[row]).sort(ascending);
    if (meant.length > 0) warn(`${sentence(plural(meant.length, 'row'))}: ${listLines(meant)}.`);
  };
  const noneWhere = (cause: string) => (count: string) => `No prediction for ${count}, where ${cause}`;
  const unexplained = new Set(rowsWhere(lines.length, (row) => !Number.isFinite(predictions[row])));
  for (const column of columns) {
    const unseen = [...(column.unseen?.values() ?? [])].flat();
    for (const row of unseen) unexplained.delete(row);
    tell(unseen, noneWhere(unseenText(column)));
    const { low, high, rows } = predictor.extrapolationIn(column);
    const bounds = `${numberText(low)} to ${numberText(high)}`;
    tell(rows, (count) => `${quote(column.name)} is outside the training range, ${bounds}, in ${count}`);
  }
  const byGap = group(unexplained, (row) => columns.some(({ values }) => Number.isNaN(values[row])));
  tell(byGap.get(true) ?? [], noneWhere('an input is empty or NA'));
  tell(byGap.get(false) ?? [], noneWhere('the formula has no finite value'));
}

export default defineCommand({
  flags: {
    model: word('The file that fit --out wrote'),
    file: word('A table with the same inputs; - is standard input'),
    maxSize: wholeFlag("Use the front's most accurate formula within this many nodes", 1),
    decimal: decimalFlag,
  },
  examples: ['predict model.json new.csv > predicted.csv # The table with a column of predictions'],
  async handler(flags) {
    const predictor = await readModel(inputFile(flags.model), flags.maxSize);
    // A row's text takes far less memory than its cells.
    const texts: string[] = [];
    // Without the empty cells with which spreadsheets pad rows.
    let width = 0;
    const { table, columns, notes } = await readColumns(
      inputFile(flags.file),
      { ...predictor.wanted, decimal: flags.decimal },
      (row) => {
        if (!flags.json) texts.push(row.text);
        width = Math.max(width, widthOf(row.cells));
      },
    );
    notes.forEach(warn);
    const predictions = predictor.predict(columns, table.rows);
    const chunks = flags.json
      ? jsonChunks(predictions, table.lines)
      : tableChunks(table, texts, Math.max(width, widthOf(table.layout.names)), predictions);
    // It waits for a slow reader, where printing would keep the whole output in memory.
    await pipeline(chunks, process.stdout, { end: false });
    warnOfRows(table.lines, columns, predictions, predictor);
  },
});
