import { Random } from '../../../engine/random.js';
import { InputError } from '../../../errors.js';
import { formatCount } from '../../../format.js';
import { checkFittable, type DataSet, MIN_TRAINING_ROWS } from './data-set.js';

export const DEFAULT_TEST_SHARE = 0.25;

/** Draws `count` of the rows, each set as likely as any other. Both parts keep the rows' order. */
function drawRows(rows: number, count: number, seed: string): { drawn: Int32Array; others: Int32Array } {
  const random = new Random(seed);
  const drawn = new Int32Array(count);
  const others = new Int32Array(rows - count);
  for (let row = 0, taken = 0; row < rows; row++) {
    if (random.below(rows - row) < count - taken) drawn[taken++] = row;
    else others[row - taken] = row;
  }
  return { drawn, others };
}

export function rowsOf(data: DataSet, rows: Int32Array): DataSet {
  const pick = (column: Float64Array): Float64Array => {
    const values = new Float64Array(rows.length);
    for (let index = 0; index < rows.length; index++) values[index] = column[rows[index]];
    return values;
  };
  return { ...data, inputs: data.inputs.map(pick), target: pick(data.target) };
}

/** Holds a share of the rows back for testing, and checks that the others can be fitted. */
export function splitRows(
  data: DataSet,
  share: number,
  seed: string,
): { train: DataSet; test: DataSet | null } {
  checkFittable(data);
  if (share === 0) return { train: data, test: null };
  const rows = data.target.length;
  const count = Math.max(1, Math.round(share * rows));
  if (rows - count < MIN_TRAINING_ROWS) {
    throw new InputError(
      `There are too few rows: a fit needs ${MIN_TRAINING_ROWS} to train on, and holding ${formatCount(count)} back leaves ${rows - count}. Hold none back with --test 0 ("test": 0 in a config).`,
    );
  }
  const { drawn, others } = drawRows(rows, count, `${seed}/test rows`);
  const train = rowsOf(data, others);
  checkFittable(train);
  return { train, test: rowsOf(data, drawn) };
}

/** At most `count` of the rows. */
export function sampleRows(data: DataSet, count: number, seed: string): DataSet {
  const rows = data.target.length;
  return rows <= count ? data : rowsOf(data, drawRows(rows, count, `${seed}/sample`).drawn);
}
