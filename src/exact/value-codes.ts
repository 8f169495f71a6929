import { OutOfRoom } from './language.js';

/** Doubles from here down stand for other values, one every STEP, which is the spacing of doubles there. */
const FIRST_CODE = -(2 ** 1023);
const STEP = 2 ** 971;
/** A rough count of bytes kept and characters read. It bounds both memory and time. */
const MOST_SPENT = 2e8;
const SPENT_PER_VALUE = 200;
const DEEPEST = 16;

function isData(value: unknown): value is object {
  if (typeof value !== 'object' || value === null) return false;
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
}

/**
 * Lets a cell hold any JavaScript value. A number stands for itself. Lists and plain objects with the same
 * content get one code, and any other object has a code of its own.
 */
export class ValueCodes {
  private readonly values: unknown[] = [];
  private readonly byIdentity = new Map<unknown, number>();
  private readonly byContent = new Map<unknown, number>();
  private spent = 0;

  valueOf(cell: number): unknown {
    return cell > FIRST_CODE ? cell : this.values[(FIRST_CODE - cell) / STEP];
  }

  codeOf(value: unknown): number {
    if (typeof value === 'number' && value > FIRST_CODE) return value;
    const index = isData(value)
      ? this.indexIn(this.byContent, this.contentOf(value, 0), value)
      : this.indexIn(this.byIdentity, value, value);
    return FIRST_CODE - index * STEP;
  }

  private indexIn(known: Map<unknown, number>, key: unknown, value: unknown): number {
    const length = typeof key === 'string' ? key.length : ArrayBuffer.isView(key) ? key.byteLength : 0;
    this.spend(length);
    const index = known.get(key);
    if (index !== undefined) return index;
    this.spend(SPENT_PER_VALUE + 4 * length);
    known.set(key, this.values.length);
    return this.values.push(value) - 1;
  }

  private contentOf(value: unknown, depth: number): string {
    this.spend(1);
    if (typeof value === 'number') return Object.is(value, -0) ? '-0' : String(value);
    if (!isData(value) || depth === DEEPEST) return `#${this.indexIn(this.byIdentity, value, value)}`;
    const contentOf = (part: unknown): string => this.contentOf(part, depth + 1);
    return Array.isArray(value)
      ? `[${Array.from(value, contentOf)}]`
      : `{${Object.entries(value).flat().map(contentOf)}}`;
  }

  private spend(amount: number): void {
    this.spent += amount;
    if (this.spent > MOST_SPENT) throw new OutOfRoom();
  }
}
