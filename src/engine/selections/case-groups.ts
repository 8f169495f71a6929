import type { Random } from '../random.js';
import type { CaseErrors, Standings } from '../standings.js';

/** The legal members, in groups that have the same error on every case. */
export function groupByErrors({ size, errors }: Standings, { rows, rowLength }: CaseErrors): number[][] {
  const sameRows = (member: number, other: number): boolean => {
    const [start, otherStart] = [member * rowLength, other * rowLength];
    for (let index = 0; index < rowLength; index++) {
      if (rows[start + index] !== rows[otherStart + index]) return false;
    }
    return true;
  };
  const groupsByPrint = new Map<number, number[][]>();
  const groups: number[][] = [];
  for (let member = 0; member < size; member++) {
    if (errors[member] === Infinity) continue;
    const print = fingerprint(rows, member * rowLength, rowLength);
    const alike = groupsByPrint.get(print) ?? [];
    const group = alike.find(([other]) => sameRows(member, other));
    if (group) {
      group.push(member);
    } else {
      groups.push([member]);
      alike.push(groups[groups.length - 1]);
      groupsByPrint.set(print, alike);
    }
  }
  return groups;
}

/** Equal for equal rows, and seldom for others. */
function fingerprint(rows: ArrayLike<number>, start: number, length: number): number {
  let sum = 0;
  for (let index = 0; index < length; index++) {
    sum += rows[start + index] * (Math.imul(index + 1, 0x9e3779b1) >>> 12);
  }
  return sum;
}

/** A step of a shuffle: one of the cases in `order` from position `drawn` on. */
export function drawCase(order: Int32Array, drawn: number, random: Random): number {
  const other = drawn + random.below(order.length - drawn);
  const caseIndex = order[other];
  order[other] = order[drawn];
  order[drawn] = caseIndex;
  return caseIndex;
}
