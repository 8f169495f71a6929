import { sum } from 'd3-array';
import { dequal } from 'dequal';
import { mix } from '../../engine/bits.js';
import { constantOf, type ReadonlyGenome } from '../../engine/genome.js';
import type { Case } from './definition.js';

/** The absolute difference where a number is expected, and else 0 or 1. Never NaN. */
export function caseError(actual: unknown, expected: unknown): number {
  // Both ways, since `dequal` finds a set of two equal lists in any set of two that has one of them.
  if (typeof expected !== 'number') return dequal(actual, expected) && dequal(expected, actual) ? 0 : 1;
  if (typeof actual !== 'number' && typeof actual !== 'boolean') return Infinity;
  const difference = Math.abs(Number(actual) - expected);
  return Number.isNaN(difference) ? Infinity : difference;
}

// Hashes of what a program returns, by which `diversity` knows programs that behave alike.

// Single precision, so that rounding errors do not tell equal functions apart.
const rounded = new Float32Array(1);
const roundedBits = new Int32Array(rounded.buffer);

function mixNumber(hash: number, value: number): number {
  rounded[0] = value + 0;
  // Whole numbers have no rounding errors, and past 2^24 single precision would lose their last bits.
  if (Math.abs(value) > 2 ** 24 && Number.isSafeInteger(value))
    return mix(mix(hash + 1, roundedBits[0]), value);
  // NaN has many bit patterns, and which one arises depends on the processor.
  return mix(hash + 1, Number.isNaN(value) ? -1 : roundedBits[0]);
}

function mixText(hash: number, text: string): number {
  let mixed = mix(hash + 1, text.length);
  for (let index = 0; index < text.length; index++) mixed = mix(mixed, text.charCodeAt(index));
  return mixed;
}

/** Undefined from the first value on that has no hash. */
export function mixValue(hash: number | undefined, value: unknown): number | undefined {
  if (hash === undefined) return undefined;
  if (typeof value === 'number') return mixNumber(hash, value);
  if (typeof value === 'boolean') return mixNumber(hash, value ? 1 : 0);
  return typeof value === 'string' ? mixText(hash, value) : undefined;
}

/** For a program whose values cannot be hashed. */
export function hashOfGenes({ genes, length }: ReadonlyGenome): number {
  let hash = length;
  for (let index = 0; index < length; index++) hash = mix(mix(hash, genes[index]), constantOf(genes[index]));
  return hash;
}

/** Getters can make a value endless. */
const MOST_OBJECTS = 1e6;
const TYPED_ARRAY = Object.getPrototypeOf(Uint8Array.prototype);

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** All that a primitive can see in an object, in its order. Undefined for a function or an instance of a class. */
export function partsOf(value: object): ArrayLike<unknown> | undefined {
  const prototype = Object.getPrototypeOf(value);
  if (prototype === Array.prototype) {
    const isDense = Object.values(value).length === (value as unknown[]).length;
    return isDense ? (value as unknown[]) : undefined;
  }
  if (prototype === Object.prototype)
    return Reflect.ownKeys(value).flatMap((key) => [key, Reflect.get(value, key)]);
  if (prototype && Object.getPrototypeOf(prototype) === TYPED_ARRAY) return value as Uint8Array;
  if (Reflect.ownKeys(value).length > 0) return undefined;
  if (prototype === Set.prototype) return [...(value as Set<unknown>)];
  if (prototype === Map.prototype) return [...(value as Map<unknown, unknown>)].flat();
  return prototype === Date.prototype ? [Number(value)] : undefined;
}

/** As `mixValue`, and by what a value holds. NaN from the first on that cannot be seen into. */
export function mixContent(hash: number, value: unknown): number {
  const queue = [value];
  let mixed = hash;
  for (const each of queue) {
    const parts = Object(each) === each ? partsOf(each as object) : [];
    if (Number.isNaN(hash) || !parts || queue.length > MOST_OBJECTS) return Number.NaN;
    mixed = mixValue(mixed, each) ?? mixText(~mixed, String(isObject(each) ? parts.length : each));
    for (let index = 0; index < parts.length; index++) queue.push(parts[index]);
  }
  return mixed;
}

/** Each object in a value, with its parts or its public fields. */
function* objectsIn(value: unknown): Generator<[object, ArrayLike<unknown>]> {
  const objects = new Set(isObject(value) ? [value] : []);
  for (const object of objects) {
    const parts = partsOf(object) ?? Object.values(object);
    yield [object, parts];
    for (let index = 0; index < parts.length && objects.size < MOST_OBJECTS; index++)
      if (isObject(parts[index])) objects.add(parts[index] as object);
  }
}

/** How many parts can be seen in a value, however deep. */
export function partCountOf(value: unknown): number {
  return isObject(value) ? sum(objectsIn(value), ([, parts]) => parts.length) : 0;
}

/** Private fields, as they are written and as compilers rewrite them, and the slots of a built-in class. */
const HIDDEN_STATE = /\.#[\p{L}_$]|\.set\(this,|_\w*[pP]rivate\w+\(this,|\[native code\]/u;
const COMPARED_BY_CONTENT = new Set<unknown>([Array, Set, Map, Date, RegExp, ArrayBuffer]);

function hidesState(object: object): boolean {
  if (COMPARED_BY_CONTENT.has(object.constructor) || ArrayBuffer.isView(object)) return false;
  let maker = object.constructor;
  for (; maker?.prototype && maker !== Object && maker !== Array; maker = Object.getPrototypeOf(maker))
    if (HIDDEN_STATE.test(String(maker))) return true;
  return !Array.isArray(object) && Reflect.ownKeys(object).length > Object.keys(object).length;
}

/** An object in the value that `dequal` would call equal to one that holds something else. */
export function incomparableIn(value: unknown): object | undefined {
  if (isObject(value)) for (const [object] of objectsIn(value)) if (hidesState(object)) return object;
  return undefined;
}

/** Of all that a primitive could change in the cases. */
function hashOfCases(cases: readonly Case<unknown>[]): number {
  let hash = 0;
  const mixObjects = (value: unknown): void => {
    for (const [, parts] of isObject(value) ? objectsIn(value) : []) {
      hash = mix(hash, parts.length);
      for (let index = 0; index < parts.length; index++) {
        const part = parts[index];
        hash = mixValue(hash, part) ?? mixText(hash, typeof part === 'bigint' ? String(part) : typeof part);
      }
    }
  };
  for (const { inputs, output } of cases) {
    inputs.forEach(mixObjects);
    mixObjects(output);
  }
  return hash;
}

const givenHashes = new WeakMap<object, number>();

/** Notes the cases as the module gave them, before any primitive has seen them. */
export function noteAsGiven(cases: readonly Case<unknown>[]): void {
  givenHashes.set(cases, hashOfCases(cases));
}

export function haveChanged(cases: readonly Case<unknown>[]): boolean {
  return givenHashes.has(cases) && givenHashes.get(cases) !== hashOfCases(cases);
}
