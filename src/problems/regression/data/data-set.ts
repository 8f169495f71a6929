import { InputError } from '../../../errors.js';
import { plural } from '../../../format.js';
import { quote } from '../../../tables/cells.js';

/** Through fewer points, almost any short formula can be made to pass. */
export const MIN_TRAINING_ROWS = 4;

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
