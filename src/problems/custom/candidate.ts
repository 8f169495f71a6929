import { type Gene, primitiveOf, type ReadonlyGenome } from '../../engine/genome.js';
import { depthOf } from '../../engine/representations/depth.js';
import { hashOfGenes, mixNumber } from './behaviour.js';
import { lacksVariables } from './compile.js';
import type { Candidate } from './definition.js';
import type { Loaded, Machine } from './machine.js';
import type { Vocabulary } from './vocabulary.js';
import type { Writer } from './writer.js';

const TRIAL = Symbol('trial');

/** What a candidate says of itself is worked out only if `score` asks. */
const CANDIDATE = Object.setPrototypeOf(
  {
    get size(): number {
      return trialOf(this).inspected().length;
    },
    get operations(): number {
      return trialOf(this).writer.operationsIn(trialOf(this).inspected());
    },
    get depth(): number {
      return depthOf(trialOf(this).writer.arities, trialOf(this).inspected());
    },
    get expression(): string {
      return trialOf(this).writer.write(trialOf(this).inspected()).expression;
    },
    get rpn(): string {
      return trialOf(this).writer.write(trialOf(this).inspected()).rpn;
    },
    toString(): string {
      return this.expression;
    },
  },
  Function.prototype,
);

function trialOf(candidate: object): Trial {
  return (candidate as { [TRIAL]: Trial })[TRIAL];
}

/** One program in the hands of `score` or `test`. It has its own genes, since the module may keep it. */
export class Trial implements Loaded, ReadonlyGenome {
  readonly genes: Gene[] = [];
  readonly code: number[] = [];
  readonly constants: unknown[] = [];
  readonly length: number;
  readonly writer: Writer;
  /** A hash of all that the program has returned. */
  behaviour: number = 1;
  private readonly variables: readonly string[];
  private hasRun: boolean = false;
  private wasInspected: boolean = false;
  private geneHash: number | undefined;

  constructor({ genes, length }: ReadonlyGenome, { entries, variables }: Vocabulary, writer: Writer) {
    this.length = length;
    this.variables = variables;
    this.writer = writer;
    for (let index = 0; index < length; index++) {
      const primitive = primitiveOf(genes[index]);
      this.genes.push(genes[index]);
      this.code.push(primitive);
      if (entries[primitive].constant) this.constants.push(writer.literals.valueOf(genes[index]));
    }
  }

  /** A program that is judged by its text alone has no behaviour but that text. */
  get key(): number {
    return this.wasInspected && !this.hasRun ? hashOfGenes(this) : this.behaviour;
  }

  candidate(machine: Machine): Candidate<unknown> {
    const candidate = Object.setPrototypeOf(machine.functionOf(this), CANDIDATE);
    candidate[TRIAL] = this;
    return candidate;
  }

  inspected(): ReadonlyGenome {
    this.wasInspected = true;
    return this;
  }

  returned(value: unknown): void {
    this.hasRun = true;
    if (typeof value === 'number') this.behaviour = mixNumber(this.behaviour, value);
    else if (typeof value === 'boolean') this.behaviour = mixNumber(this.behaviour, value ? 1 : 0);
    else this.behaviour = this.geneHash ??= hashOfGenes(this);
  }

  lacksVariables(): never {
    throw lacksVariables(this.variables);
  }
}
