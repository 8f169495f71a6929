import type { DataSet } from '../data/data-set.js';
import { ARITY_OF, type Code, joinsTerms, OPERATOR_OF, Op } from '../kernel/code.js';
import { between, type Interval } from './operators.js';

/** The range of each variable. */
export type Box = readonly Interval[];

/** Boxes tried before a formula that none of them clears is taken to have a pole. */
const MAX_BOXES = 400;

export function boxOf({ inputs }: DataSet): Box {
  return inputs.map((column) => {
    let [low, high] = [Infinity, -Infinity];
    for (let row = 0; row < column.length; row++) {
      if (column[row] < low) low = column[row];
      if (column[row] > high) high = column[row];
    }
    return { low, high };
  });
}

/** A tenth wider on each side, as new rows may be. A variable that keeps its sign goes on keeping it. */
export function widened(box: Box): Box {
  return box.map(({ low, high }) => {
    const margin = (high - low) / 10;
    return {
      low: low >= 0 ? Math.max(low - margin, low / 2) : low - margin,
      high: high <= 0 ? Math.min(high + margin, high / 2) : high + margin,
    };
  });
}

function isSquare({ ops, values, starts }: Code, node: number): boolean {
  const size = node - starts[node - 1];
  if (node - starts[node] !== 2 * size) return false;
  for (let index = node - size; index < node; index++)
    if (ops[index] !== ops[index - size] || values[index] !== values[index - size]) return false;
  return true;
}

/** Bounds on a subtree's values by interval arithmetic, or null where it may be undefined. */
function rangeOf(code: Code, node: number, box: Box): Interval | null {
  const op: Op = code.ops[node];
  if (op === Op.variable) return box[code.values[node]];
  if (op === Op.constant) return between(code.values[node], code.values[node]);
  const b = rangeOf(code, node - 1, box);
  if (!b || !Number.isFinite(b.high - b.low)) return null;
  const a = ARITY_OF[op] === 2 ? rangeOf(code, code.leftOf(node), box) : b;
  const range = a && Number.isFinite(a.high - a.low) ? OPERATOR_OF[op].interval(a, b) : null;
  return range && op === Op.multiply && range.low < 0 && isSquare(code, node)
    ? between(0, range.high)
    : range;
}

/** Whether a subtree may be undefined in the box, or vary there by `span` or more. It errs on the side of yes. */
export function hasPole(code: Code, root: number, box: Box, span: number = Infinity): boolean {
  const range = rangeOf(code, root, box);
  return !range || !(range.high - range.low < span);
}

/** The same with fewer false alarms: intervals are tighter on smaller boxes, so it halves the box. */
export function hasPoleOnCloserLook(code: Code, root: number, box: Box): boolean {
  if (!hasPole(code, root, box)) return false;
  const { ops, values, starts } = code;
  if (code.operandsOf(root).some((operand) => hasPoleOnCloserLook(code, operand, box))) return true;
  // These make no pole of their own, and a quotient makes one only by its divisor.
  if (joinsTerms(ops[root]) || ops[root] === Op.multiply) return false;
  const used = new Set<number>();
  for (let node = starts[ops[root] === Op.divide ? root - 1 : root]; node < root; node++)
    if (ops[node] === Op.variable) used.add(values[node]);
  const variables = [...used];
  const open = [{ part: box, depth: 0 }];
  for (let tried = 0; tried < MAX_BOXES && variables.length > 0; tried++) {
    const next = open.pop();
    if (!next) return false;
    const { part, depth } = next;
    if (!hasPole(code, root, part)) continue;
    const split = variables[depth % variables.length];
    const { low, high } = part[split];
    for (const half of [between(low, (low + high) / 2), between((low + high) / 2, high)])
      open.push({ part: part.map((range, index) => (index === split ? half : range)), depth: depth + 1 });
  }
  return true;
}
