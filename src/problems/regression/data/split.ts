import { InputError } from '../../../errors.js';
import { formatCount, plural } from '../../../format.js';
import { quote } from '../../../tables/cells.js';
import type { Split } from '../setup.js';
import { type DataSet, drawRows, firstEqualRows, rowsOf, rowsWhere } from './data-set.js';

export const SPLITS = ['random', 'last'] as const;
const DEFAULT_TEST_SHARE = 0.25;
/** Through fewer points, almost any short formula can be made to pass. */
const MIN_TRAINING_ROWS = 4;
/** A smaller table would lose much of its shape to a test, and the test would be too small to trust. */
const CAN_SPARE = { rows: 40, settings: 10 };

export interface SplitOptions {
  /** The share of rows to hold back, or other rows. By default a quarter, if the table can spare it. */
  test?: number | DataSet;
  split?: (typeof SPLITS)[number];
  seed: string | number;
  /** A given form is not chosen by the rows, so by default it gets them all. */
  formula?: string;
}

/** Refuses training rows in which there is nothing to find. */
function checkFittable({ target, targetName }: DataSet): void {
  if (target.length < MIN_TRAINING_ROWS) {
    throw new InputError(
      `There are too few rows: a fit needs ${MIN_TRAINING_ROWS} to train on, and has ${plural(target.length, 'row')}.`,
    );
  }
  if (target.every((value) => value === target[0])) {
    throw new InputError(
      `The target ${quote(targetName)} is constant: it is ${target[0]} in every training row. Choose another column as the target.`,
    );
  }
}

/** Refuses test rows that are all training rows, and tells of any that are. */
function overlapNotes(train: DataSet, test: DataSet): string[] {
  const rows = train.target.length;
  const joined = [...train.inputs, train.target].map((column, index) => {
    const both = new Float64Array(rows + test.target.length);
    both.set(column);
    both.set(test.inputs[index] ?? test.target, rows);
    return both;
  });
  const { length } = firstEqualRows(joined).filter((first, row) => row >= rows && first < rows);
  if (length === test.target.length)
    throw new InputError(
      'Every test row is a training row too, so they would test nothing. Give other rows, or a share to hold back.',
    );
  return length > 0 ? [`The training rows also hold ${plural(length, 'test row')}.`] : [];
}

/** Among neighbours that were trained on, even a formula for a random walk does well. */
function orderNotes({ inputs, names }: DataSet): string[] {
  const ordered = inputs.findIndex((column) => {
    let [rises, falls] = [0, 0];
    for (let row = 1; row < column.length && rises * falls === 0; row++) {
      rises += Number(column[row] > column[row - 1]);
      falls += Number(column[row] < column[row - 1]);
    }
    return rises * falls === 0 && rises + falls + 1 >= CAN_SPARE.settings;
  });
  if (ordered < 0) return [];
  return [
    `The rows are in order of ${quote(names[ordered])}, so a random test measures interpolation. To test a forecast, use --split last ("split": "last" in a config).`,
  ];
}

/** Holds rows back for testing, and checks that the others can be fitted. Rows with equal inputs stay together. */
export function splitRows(
  data: DataSet,
  { test, split, seed, formula }: SplitOptions,
): Split & { notes: string[] } {
  checkFittable(data);
  if (split && (test === 0 || typeof test === 'object'))
    throw new InputError(`"split" picks the rows to hold back, so "test" must be a share above 0.`);
  if (typeof test === 'object') return { train: data, test, notes: overlapNotes(data, test) };
  if (test === 0 || (formula && !test && !split)) return { train: data, test: null, notes: [] };
  const firsts = firstEqualRows(data.inputs);
  const settings = firsts.filter((first, row) => first === row);
  const rows = firsts.length;
  if (!test && !split && (rows < CAN_SPARE.rows || settings.length < CAN_SPARE.settings)) {
    const few =
      rows < CAN_SPARE.rows ? plural(rows, 'row') : `${plural(settings.length, 'setting')} of the inputs`;
    return { train: data, test: null, notes: [`There is no test: with ${few}, none can be spared.`] };
  }

  const shareOf = (count: number): number => Math.max(1, Math.round((test ?? DEFAULT_TEST_SHARE) * count));
  const isHeld = new Uint8Array(rows);
  if (split === 'last') isHeld.fill(1, rows - shareOf(rows));
  else
    for (const drawn of drawRows(settings.length, shareOf(settings.length), `${seed}/test rows`))
      isHeld[settings[drawn]] = 1;
  const [kept, held] = [0, 1].map((side) => rowsWhere(rows, (row) => isHeld[firsts[row]] === side));
  const remedy = 'Hold none back with --test 0 ("test": 0 in a config).';
  if (held.length === 0)
    throw new InputError(
      `The last rows only repeat the inputs of earlier ones, so they would test nothing. ${remedy}`,
    );
  if (kept.length < MIN_TRAINING_ROWS) {
    throw new InputError(
      `There are too few rows: a fit needs ${MIN_TRAINING_ROWS} to train on, and holding ${formatCount(held.length)} back leaves ${kept.length}. ${remedy}`,
    );
  }
  const train = rowsOf(data, kept);
  checkFittable(train);
  return { train, test: rowsOf({ ...data, weights: undefined }, held), notes: split ? [] : orderNotes(data) };
}
