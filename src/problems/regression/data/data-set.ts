import { InputError } from '../../../errors.js';
import { formatCount, plural } from '../../../format.js';
import { listNames, quote } from '../../../tables/cells.js';
import { variablesFor } from './columns.js';

/** Through fewer points, almost any short formula can be made to pass. */
export const MIN_TRAINING_ROWS = 4;
export const MAX_INPUTS = 200;

/** Columns of one length, in which every value is finite. */
export interface DataSet {
  /** The inputs' names, as the file has them. */
  names: string[];
  /** The same names as tokens of an `rpn`: with no spaces, and never an operator or a number. */
  variables: string[];
  inputs: Float64Array[];
  targetName: string;
  target: Float64Array;
}

export interface ReadData {
  data: DataSet;
  /** Sentences on what was dropped or left out. */
  notes: string[];
}

export interface NamedColumn {
  name: string;
  values: Float64Array;
}

/** A data set of the rows in which no value is missing. It takes the columns over, and may change them. */
export function completeRows(inputs: NamedColumn[], target: NamedColumn): ReadData {
  if (inputs.length > MAX_INPUTS) {
    throw new InputError(`there are ${formatCount(inputs.length)} inputs, and the limit is ${MAX_INPUTS}.`);
  }
  const columns = [...inputs, target];
  const twin = columns.find(({ name }, index) => columns.findIndex((other) => other.name === name) < index);
  if (twin) throw new InputError(`two columns are named ${quote(twin.name)}. Rename one.`);
  const rows = target.values.length;
  const isDropped = new Uint8Array(rows);
  const withGaps = columns.filter(({ values }) => {
    let hasGap = false;
    for (let row = 0; row < rows; row++) {
      if (Number.isFinite(values[row])) continue;
      isDropped[row] = 1;
      hasGap = true;
    }
    return hasGap;
  });
  const keep = ({ values }: NamedColumn): Float64Array => {
    if (withGaps.length === 0) return values;
    let kept = 0;
    for (let row = 0; row < rows; row++) if (!isDropped[row]) values[kept++] = values[row];
    return values.subarray(0, kept);
  };
  const names = inputs.map(({ name }) => name);
  const data = {
    names,
    variables: variablesFor(names),
    inputs: inputs.map(keep),
    targetName: target.name,
    target: keep(target),
  };
  if (withGaps.length === 0) return { data, notes: [] };
  const where = `an empty or NA cell in ${listNames(withGaps.map(({ name }) => name))}`;
  if (data.target.length === 0) throw new InputError(`every row has ${where}.`);
  return {
    data,
    notes: [`Dropped ${plural(rows - data.target.length, 'row')} of ${formatCount(rows)} with ${where}.`],
  };
}

/** Refuses training rows in which there is nothing to find. */
export function checkFittable({ target, targetName }: DataSet): void {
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
