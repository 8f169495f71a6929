import * as z from 'zod';
import { InputError } from '../errors.js';
import { plural } from '../format.js';
import { type Enumerator, isClosed } from './enumerator.js';
import { isLongest, type Language, widthOf } from './language.js';
import { type Counts, expressionsAfter, totalOf } from './levels.js';
import { capacityFor } from './table.js';

/** `problem.exact` of every problem that has cases. */
export const exactSchema = z
  .union([
    z.boolean(),
    z.strictObject({
      maxOperations: z.int().min(0).describe('Prove the best program of each length up to this one.'),
    }),
  ])
  .optional()
  .describe('The exact solver: false, or how far it goes. Default: as far as a fixed amount of work allows.');

export type ExactSetting = z.infer<typeof exactSchema>;

/** Undefined where the setting leaves it to the solver how far to go. */
export function maxOperationsOf(exact: ExactSetting): number | undefined {
  return typeof exact === 'object' ? exact.maxOperations : undefined;
}

// Work is counted, never timed, so that a proof goes equally far on every machine. A unit is about a nanosecond.
export const DEFAULT_WORK = 1e9;
export const MOST_WORK = 3e10;
/** What may be spent on the first levels, to tell how fast the later ones will grow. */
const FORECAST_WORK = 2e7;
/** A language that keeps this share of a level or less may soon close, which a forecast cannot foresee. */
const FILLING_UP = 0.03;
const WORK_PER_EXPRESSION = 30;
/** For the rare language whose levels stay small. */
export const MOST_OPERATIONS = 100;

export function workPerExpression(language: Language): number {
  return WORK_PER_EXPRESSION + widthOf(language) * language.cellCost;
}

/** How many expressions of a language this much work tries. */
function expressionsFor(language: Language, work: number): number {
  return Math.floor(work / workPerExpression(language));
}

/**
 * The most operations that this much work proves, given the counts of the first levels: Infinity where the
 * language ends before that, and -1 where even its leaves are too many. Later levels are taken to keep the
 * same share of their expressions as the last known one. The share falls, as a rule, so this errs on the short side.
 */
export function reachOf(language: Language, known: readonly Counts[], work: number): number {
  const levels: Counts[] = [];
  let expressions = expressionsFor(language, work);
  let room = capacityFor(language);
  let share = 1;
  while (!isClosed(language, levels)) {
    const operations = levels.length;
    const tried = expressionsAfter(language, levels);
    // The last level is not stored, and only whole programs are tried there.
    const lastLevel = operations === 0 ? totalOf(tried) : (tried.get(language.returns) ?? 0);
    if (lastLevel > expressions) return operations - 1;
    if (operations > 0 && isLongest(language, operations)) return Infinity;
    const kept =
      known[operations] ?? new Map([...tried].map(([type, count]) => [type, Math.ceil(count * share)]));
    if (operations < known.length && totalOf(tried) > 0) share = totalOf(kept) / totalOf(tried);
    expressions -= totalOf(tried);
    room -= totalOf(kept);
    if (expressions < 0 || room < 0 || operations === MOST_OPERATIONS)
      return operations === 0 ? -1 : operations;
    levels.push(kept);
  }
  return Infinity;
}

export function beyondReach(maxOperations: number, reach: number): InputError {
  const wanted = `The exact solver cannot go to ${plural(maxOperations, 'operation')}`;
  return new InputError(
    reach < 0
      ? `${wanted}: the cases are too many for any proof.`
      : `${wanted} here: there are too many programs of that length. The most that it can prove is ${reach}.`,
  );
}

/** Throws an InputError unless the solver can go this far. As a rule it takes a fraction of a second. */
export function checkReach(enumerator: Enumerator, maxOperations: number): void {
  const { language, counts } = enumerator;
  let tried = 0;
  let isFillingUp = false;
  for (let known = 0; ; known++) {
    const levels = counts.slice(0, known);
    const reach = reachOf(language, levels, MOST_WORK);
    if (reach >= maxOperations) return;
    const next = totalOf(expressionsAfter(language, levels));
    tried += next;
    const isAffordable = tried <= expressionsFor(language, isFillingUp ? DEFAULT_WORK : FORECAST_WORK);
    if (!isAffordable || known > MOST_OPERATIONS || (known === counts.length && !enumerator.grow()))
      throw beyondReach(maxOperations, reach);
    isFillingUp = totalOf(counts[known]) <= next * FILLING_UP;
  }
}
