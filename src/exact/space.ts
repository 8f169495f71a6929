import { range, sum } from 'd3-array';
import { DistinctCount } from '../engine/revisits.js';
import { Enumerator } from './enumerator.js';
import type { Cells, Target } from './language.js';
import { type Entry, expressionsAfter, totalOf } from './levels.js';
import { DEFAULT_WORK, MOST_OPERATIONS, MOST_WORK, workPerExpression } from './reach.js';
import { HashTable, NONE, resized } from './table.js';

/**
 * Counts trees without listing them. An entry stands for all the trees that have its type, operations, nodes and
 * outputs, so an operator makes as many trees of some entries as the product of their counts.
 */
export class CountingTable<Outputs extends Cells = Cells> extends HashTable<Outputs> {
  readonly enumerator: Enumerator<Outputs> = new Enumerator(this);
  trees: Float64Array = new Float64Array(0);

  override reserve(expressions: number): void {
    super.reserve(expressions);
    if (this.trees.length < this.capacity) this.trees = resized(this.trees, this.count, this.capacity);
  }

  protected override keep(seed: number, primitive: number, operands: Int32Array, levelStart: Entry): Entry {
    const { leaves, operators, maxSize } = this.language;
    const nodes = maxSize < Infinity ? this.sizeAbove(operands) : 0;
    const level = this.enumerator.levels.length;
    const entry = super.keep((seed << 20) | (nodes << 7) | level, primitive, operands, levelStart);
    if (entry === NONE) return entry;
    // Of `a + b` and `b + a`, only one is tried.
    let trees = operands[0] !== operands[1] && operators[primitive - leaves.length]?.commutes ? 2 : 1;
    for (let index = 0; index < operands.length; index++) trees *= this.trees[operands[index] / this.width];
    this.trees[entry] += trees;
    return entry;
  }
}

/** The programs of one instance, and how they are judged. It can be gone through once. */
export interface Space<Best = unknown, Outputs extends Cells = Cells> {
  table: CountingTable<Outputs>;
  target: Target<Outputs>;
  /** An error of this or less counts as none. */
  enough: number;
  /** Without it, counting goes as far as the default work allows. */
  maxOperations?: number;
  /** Replaces the default work. */
  work?: number;
  /** Names the programs that are counted, where the search can make others. */
  among?: string;
  /** A program of any type is a whole one. */
  returnsAnyType?: boolean;
  /** What tells one behaviour from another, where that is not the outputs themselves. */
  behaviourOf?(outputs: Outputs, error: number): ArrayLike<number>;
  describe(tokens: string[], error: number): Best;
  /** A quicker way to `densityOf`, once the goal is proven. */
  density?(goal: number, upTo: number): Density;
}

/** Why counting went no further. `precision` is for a length with more than 2^53 programs. */
export type Stop = 'end' | 'maxOperations' | 'work' | 'memory' | 'precision';

/** Finding an operator's joins in a level is about this much work. A large puzzle has many thousands. */
const WORK_PER_OPERATOR = 500;

/** Yields the entries of the whole programs of 0, 1, 2, … operations. */
function* levelsOf(space: Space, work?: number): Generator<Entry[], Stop> {
  const { table, maxOperations, returnsAnyType } = space;
  const { enumerator, language } = table;
  let left = work ?? (maxOperations === undefined ? (space.work ?? DEFAULT_WORK) : MOST_WORK);
  for (let operations = 0; operations <= enumerator.lastLevel; operations++) {
    if (operations > (maxOperations ?? Infinity)) return 'maxOperations';
    const tried = totalOf(expressionsAfter(language, enumerator.counts));
    left -= tried * workPerExpression(language) + language.operators.length * WORK_PER_OPERATOR;
    if (left < 0 || operations > MOST_OPERATIONS) return 'work';
    if (!enumerator.grow()) return 'memory';
    const entries = [...enumerator.levels[operations]].flatMap(([type, { start, end }]) =>
      returnsAnyType || type === language.returns ? range(start, end) : [],
    );
    if (maxOperations === undefined && !Number.isSafeInteger(treesIn(table, entries))) return 'precision';
    yield entries;
  }
  return 'end';
}

function treesIn({ trees }: CountingTable, entries: Entry[]): number {
  return sum(entries, (entry) => trees[entry]);
}

function errorOf({ table: { cells, width }, target }: Space, entry: Entry): number {
  return target.error(cells, entry * width, width);
}

/** Adds an entry's behaviour to those seen, and says whether it is new. */
function isNewIn(seen: DistinctCount, { table, behaviourOf }: Space, entry: Entry, error: number): boolean {
  const outputs = table.cells.subarray(entry * table.width, (entry + 1) * table.width);
  return seen.addNumbers(behaviourOf?.(outputs, error) ?? outputs);
}

export interface SpaceRow {
  operations: number;
  /** The legal trees of that many operations, and those of them that have no error. */
  programs: number;
  exact: number;
  /** The outputs that no shorter tree gives. */
  behaviours: number;
  /** Present where `programs` is past 2^53, so that it and `exact` are right to about 12 digits only. */
  rounded?: true;
}

export interface SurveyRequest {
  /** Adds `space`: the programs, behaviours and exact solutions of each length. */
  space?: boolean;
  /** Adds `ranking`: so many behaviours of least error, each as its shortest program. */
  best?: number;
}

export interface Survey<Best = unknown> {
  space?: SpaceRow[];
  ranking?: Best[];
  /** Both cover the programs of up to this many operations. `stop` says why no more, and `among` which. */
  counted: { upTo: number; stop: Stop; among?: string };
}

export function survey<Best>(space: Space<Best>, request: SurveyRequest): Survey<Best> {
  const { table, enough, among } = space;
  const { best = 0 } = request;
  const seen = new DistinctCount();
  const rows: SpaceRow[] = [];
  let ranked: { entry: Entry; error: number }[] = [];
  // The sort is stable, so of equal errors the shorter program comes first.
  const leaders = (): typeof ranked => ranked.sort((a, b) => a.error - b.error).slice(0, best);
  const levels = levelsOf(space);
  let level = levels.next();
  for (; !level.done; level = levels.next()) {
    const row = { operations: rows.length, programs: treesIn(table, level.value), behaviours: 0, exact: 0 };
    for (const entry of level.value) {
      const error = errorOf(space, entry);
      if (error <= enough) row.exact += table.trees[entry];
      if (!isNewIn(seen, space, entry, error)) continue;
      row.behaviours++;
      if (best > 0 && error < Infinity && ranked.push({ entry, error }) > 2 * best) ranked = leaders();
    }
    rows.push(Number.isSafeInteger(row.programs) ? row : { ...row, rounded: true });
  }
  const ranking = leaders().map(({ entry, error }) => space.describe(table.tokensOf(entry), error));
  return {
    ...(request.space && { space: rows }),
    ...(best > 0 && { ranking }),
    counted: { upTo: rows.length - 1, stop: level.value, ...(among && { among }) },
  };
}

/** One program for `programs` trees of its length and outputs. `isNew` marks the first with these outputs. */
export type Enumerated<Best> = Best & { programs: number; isNew: boolean };

/** Shortest first. A length is enumerated only when its first program is asked for. */
export function* programsOf<Best>(space: Space<Best>): Generator<Enumerated<Best>> {
  const { table } = space;
  const seen = new DistinctCount();
  for (const entries of levelsOf(space)) {
    for (const entry of entries) {
      const error = errorOf(space, entry);
      const program = space.describe(table.tokensOf(entry), error);
      yield { ...program, programs: table.trees[entry], isNew: isNewIn(seen, space, entry, error) };
    }
  }
}

/** Of the legal `programs` of up to `upTo` operations, so many are `solutions`. */
export interface Density {
  solutions: number;
  programs: number;
  upTo: number;
}

/** The programs whose error is `goal` or less. Undefined if `work` does not reach that far. */
export function densityOf(space: Space, goal: number, upTo: number, work: number): Density | undefined {
  if (space.density) return space.density(goal, upTo);
  const levels = [...levelsOf({ ...space, maxOperations: upTo }, work)];
  if (levels.length <= upTo) return undefined;
  const closest = levels.flat().filter((entry) => errorOf(space, entry) <= goal);
  return { solutions: treesIn(space.table, closest), programs: treesIn(space.table, levels.flat()), upTo };
}
