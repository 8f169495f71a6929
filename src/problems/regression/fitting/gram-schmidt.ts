import { dot } from './least-squares.js';

/** A column that the others explain but for this share of its length says nothing of its own. */
const DEPENDENT = 1e-12;
/** And one with less than this part in that explanation is not involved. */
const INVOLVED = 1e-6;

/** Columns at right angles to each other. They keep the digits that normal equations lose on a cubic in the year. */
export interface Basis {
  /** `mix` says how much of each given column one holds, and `square` is its squared length. */
  axes: { column: Float64Array; mix: Float64Array; square: number }[];
  /** Sets of columns of which the last adds nothing to the others, and so has no axis. */
  confounded: number[][];
}

/** Leaves of each column what the earlier ones do not explain. */
export function orthogonalise(columns: Float64Array[]): Basis {
  const squares = columns.map((column) => dot(column, column));
  const { axes, confounded }: Basis = { axes: [], confounded: [] };
  for (const [index, column] of columns.entries()) {
    const mix = Float64Array.from(columns, (_, other) => Number(other === index));
    // A second pass removes what rounding left in the first.
    for (const earlier of [...axes, ...axes]) {
      const share = dot(column, earlier.column) / earlier.square;
      for (let row = 0; row < column.length; row++) column[row] -= share * earlier.column[row];
      for (let other = 0; other < index; other++) mix[other] -= share * earlier.mix[other];
    }
    const square = dot(column, column);
    const isInvolved = (other: number): boolean =>
      other === index || mix[other] ** 2 * squares[other] > INVOLVED ** 2 * squares[index];
    if (square > DEPENDENT ** 2 * squares[index]) axes.push({ column, mix, square });
    else confounded.push([...columns.keys()].filter(isInvolved));
  }
  return { axes, confounded };
}
