import { dequal } from 'dequal';
import { constantOf, type Gene, makeGene, primitiveOf, type ReadonlyGenome } from '../../engine/genome.js';
import { type Notation, parseRpn, type Tree, toInfix } from '../../engine/program-tree.js';
import { messageOf } from '../../errors.js';
import { shortened } from '../../format.js';
import { CONSTANTS, type Entry, type Vocabulary } from './definition.js';

/** How many evenly spaced fractions are tried in looking for the one that makes a value. */
const GRID = 4096;
/** How far a found constant may be from the number asked for, as a share of it or of 1. */
const TOLERANCE = 1e-6;

/** A constant as read from its token. */
interface Literal {
  primitive: number;
  value: unknown;
  /** The gene's constant, where the token gives it in place of the value. */
  constant?: number;
}

/** Text is bare where it can be, and else quoted as in JSON. */
function parse(text: string): unknown {
  if (String(Number(text)) === text) return Number(text);
  if (/^-?\d+n$/.test(text)) return BigInt(text.slice(0, -1));
  try {
    return JSON.parse(text);
  } catch {
    return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : text;
  }
}

function* spellingsOf(value: unknown): Generator<string> {
  if (typeof value === 'bigint') yield `${value}n`;
  else if (typeof value !== 'object' && typeof value !== 'function')
    yield Object.is(value, -0) ? '-0' : String(value);
  try {
    yield JSON.stringify(value).replace(
      /\s/g,
      (space) => `\\u${space.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  } catch {
    // It has no JSON form.
  }
}

/**
 * Writes constants as tokens that read back as the same value and type. Where two types have like values,
 * the later one's tokens end in `:type`. A value that has no text, such as a function, is `constant#123`.
 */
export class Literals {
  private readonly makers: number[] = [...this.entries.keys()].filter((gene) => this.entries[gene].constant);

  constructor(
    private readonly entries: readonly Entry[],
    private readonly module: string,
  ) {}

  valueOf(gene: Gene): unknown {
    try {
      return this.entries[primitiveOf(gene)].run(constantOf(gene) / CONSTANTS);
    } catch (cause) {
      throw new Error(`The problem ${this.module}: constant threw: ${messageOf(cause)}`, { cause });
    }
  }

  /** `text` is how a formula shows it. */
  write(gene: Gene): { token: string; text: string } {
    const primitive = primitiveOf(gene);
    const { returns } = this.entries[primitive];
    const value = this.valueOf(gene);
    for (const suffix of ['', `:${returns}`]) {
      for (const text of spellingsOf(value)) {
        if (!/^\S+$/.test(text) || this.isTaken(text, primitive, value)) continue;
        const token = text + suffix;
        const read = this.read(token);
        if (read?.primitive === primitive && dequal(read.value, value)) return { token, text };
      }
    }
    const text = `constant#${constantOf(gene)}`;
    return { token: primitive === this.makers[0] ? text : `${text}:${returns}`, text };
  }

  read(token: string): Literal | undefined {
    const named = this.makers.find((maker) => token.endsWith(`:${this.entries[maker].returns}`));
    const text = named === undefined ? token : token.slice(0, -this.entries[named].returns.length - 1);
    const constant = Number(/^constant#(\d+)$/.exec(text)?.[1]);
    if (constant < CONSTANTS && this.makers.length > 0) {
      const primitive = named ?? this.makers[0];
      return { primitive, value: this.valueOf(makeGene(primitive, constant)), constant };
    }
    const value = parse(text);
    const makesSuch = (maker: number): boolean =>
      [0, 1 / 2, 3 / 4].some(
        (share) => typeof this.valueOf(makeGene(maker, share * CONSTANTS)) === typeof value,
      );
    // A bare word is more likely a mistyped name than a constant of a kind that the problem seldom makes.
    const primitive = named ?? this.makers.find(makesSuch) ?? (value === text ? undefined : this.makers[0]);
    return primitive === undefined ? undefined : { primitive, value };
  }

  /** A gene that makes the token's value or, for a number, all but that value. */
  geneOf(token: string): Gene | undefined {
    const literal = this.read(token);
    if (!literal) return undefined;
    const { primitive, value, constant } = literal;
    if (constant !== undefined) return makeGene(primitive, constant);
    const valueAt = (at: number): unknown => this.valueOf(makeGene(primitive, at));
    const grid = Array.from({ length: GRID + 1 }, (_, step) =>
      Math.min((step * CONSTANTS) / GRID, CONSTANTS - 1),
    );
    const found =
      grid.find((at) => (typeof value === 'number' ? Object.is : dequal)(valueAt(at), value)) ??
      (typeof value === 'number' ? bisect((at) => Number(valueAt(at)) - value, grid, value) : undefined);
    return found === undefined ? undefined : makeGene(primitive, found);
  }

  /** A leaf named `1` or `true` is taken to be that value, so a constant of its type may share its token. */
  private isTaken(token: string, primitive: number, value: unknown): boolean {
    const entry = this.entries.find(({ name, kind }) => name === token && kind !== 'constant');
    if (!entry) return false;
    const isLeaf = entry.kind === 'primitive' && entry.arity === 0;
    return !(isLeaf && entry.returns === this.entries[primitive].returns && typeof value !== 'string');
  }
}

/** Where `missAt` is nearest 0, among the steps of the grid in which it changes sign. */
function bisect(missAt: (at: number) => number, grid: readonly number[], value: number): number | undefined {
  let nearest: number | undefined;
  let leastMiss = TOLERANCE * Math.max(1, Math.abs(value));
  for (let step = 1; step < grid.length; step++) {
    let [low, high] = [grid[step - 1], grid[step]];
    const side = Math.sign(missAt(low));
    while (high - low > 1 && side !== Math.sign(missAt(high))) {
      const middle = Math.floor((low + high) / 2);
      if (Math.sign(missAt(middle)) === side) low = middle;
      else high = middle;
    }
    for (const at of [low, high]) {
      const miss = Math.abs(missAt(at));
      if (miss < leastMiss) [nearest, leastMiss] = [at, miss];
    }
  }
  return nearest;
}

const WORD = /^[\p{L}\p{M}\p{N}_$.#]+$/u;
const NUMBER = /^-?(\d+\.?\d*(e[+-]?\d+)?n?|Infinity)$/;
const ENCLOSED = /^(".*"|\[.*\]|\{.*\})$/;
/** Every reader lets a minus sign bind tighter than these. It does not for a power, or an unknown sign. */
const LOOSER_THAN_MINUS = /^([-+*/%×÷<>&|]|[<>!=]==?|&&|\|\||<<|>>>?)$/;

const LONGEST_QUOTED = 80;

function needsGrouping(_text: string, { label: operator, children }: Tree, position: number): boolean {
  const { label, children: operands } = children[position];
  const isLeaf = operands.length === 0;
  const isSigned = isLeaf ? NUMBER.test(label) && label[0] === '-' : /^[-+!~¬]/.test(label);
  if (isSigned) return position === 0 && !LOOSER_THAN_MINUS.test(operator);
  // A leaf may be named like a formula, as `1/2` is.
  return isLeaf && ![WORD, NUMBER, ENCLOSED].some((form) => form.test(label));
}

/**
 * A name of signs alone, such as `+` or `&&`, stands between its two operands. A user's operators have no
 * known precedence, so all have the same, and every inner one gets parentheses.
 */
function notationOf(entries: readonly Entry[]): Notation {
  const signs = entries.filter(({ name, arity }) => arity === 2 && !/[\p{L}\p{N}]/u.test(name));
  const operators = Object.fromEntries(signs.map(({ name }) => [name, { precedence: 1 }]));
  return { operators, alsoGroups: needsGrouping };
}

/** Measures a problem's programs and writes them out. */
export class Writer {
  readonly literals: Literals = new Literals(this.vocabulary.entries, this.module);
  readonly arities: Uint8Array = Uint8Array.from(this.vocabulary.entries, ({ arity }) => arity);
  private readonly notation: Notation = notationOf(this.vocabulary.entries);

  /** `module` names the problem in messages. */
  constructor(
    readonly vocabulary: Vocabulary,
    readonly module: string,
  ) {}

  operationsIn({ genes, length }: ReadonlyGenome): number {
    let operations = 0;
    for (let index = 0; index < length; index++) operations += +(this.arities[primitiveOf(genes[index])] > 0);
    return operations;
  }

  write({ genes, length }: ReadonlyGenome): { expression: string; rpn: string } {
    const words = Array.from({ length }, (_, position) => {
      const { name, kind } = this.vocabulary.entries[primitiveOf(genes[position])];
      return kind === 'constant' ? this.literals.write(genes[position]) : { token: name, text: name };
    });
    const tree = parseRpn(
      words.map(({ text }) => text),
      (_, position) => this.arities[primitiveOf(genes[position])],
    );
    return { expression: toInfix(tree, this.notation), rpn: words.map(({ token }) => token).join(' ') };
  }

  /** A program as messages show it. */
  quote(program: ReadonlyGenome): string {
    return shortened(this.write(program).expression, LONGEST_QUOTED);
  }

  /** An error that names the problem and the programs of a call. */
  blame(programs: readonly ReadonlyGenome[], fault: string, cause?: unknown): Error {
    const texts = programs.map((program) => this.write(program));
    return new Error(`The problem ${this.module}: ${fault}. ${programsText(texts)}`, { cause });
  }
}

export function programsText(programs: readonly { expression: string }[]): string {
  const first = shortened(programs[0].expression, LONGEST_QUOTED);
  return programs.length > 1
    ? `The programs were ${first} and ${programs.length - 1} more`
    : `The program was ${first}`;
}
