import { constantOf, primitiveOf, type ReadonlyGenome } from '../../engine/genome.js';
import { type ConstantKind, type Primitive, Score, type Scorer, type Task } from '../../engine/task.js';
import { messageOf } from '../../errors.js';
import { postfixTree } from '../postfix-tree.js';
import { type Builder, compile, constantBuilder, primitiveBuilder, variableBuilder } from './compile.js';
import { expressionOf } from './notation.js';
import type { Definition } from './validate.js';

const DEFAULT_MAX_SIZE = 63;
const LONGEST_QUOTED = 80;
const CONSTANTS = 2 ** 32;

/** The `best` of a run. */
export interface CustomBest {
  expression: string;
  rpn: string;
  error: number;
  operations: number;
}

const FRACTION: ConstantKind = {
  create: (random) => random.int32() >>> 0,
  // Steps of every scale, so that a constant can both jump and be tuned.
  mutate: (constant, random) =>
    Math.min(Math.max(constant + (random.int32() >> random.below(24)), 0), CONSTANTS - 1),
};

// Single precision, so that rounding errors do not tell equal functions apart.
const rounded = new Float32Array(1);
const roundedBits = new Int32Array(rounded.buffer);

function mix(hash: number, bits: number): number {
  const product = Math.imul(hash ^ bits, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function hashOfGenes({ genes, length }: ReadonlyGenome): number {
  let hash = length;
  for (let index = 0; index < length; index++) hash = mix(mix(hash, genes[index]), constantOf(genes[index]));
  return hash;
}

function faultInScore(error: unknown): string {
  if (typeof error === 'number') return `score returned ${error}, but an error is 0 or more`;
  if (error instanceof Promise) return 'score returned a promise, but it cannot be async';
  return `score returned ${error === undefined ? 'nothing' : `a value of type ${typeof error}`}, not a number`;
}

class CustomTask implements Task<CustomBest>, Scorer<CustomBest> {
  readonly primitives: Primitive[] = [];
  readonly maxProgramSize: number;
  readonly prefersSmall: boolean = true;
  private readonly builders: Builder[] = [];
  private readonly definition: Definition;
  private readonly instance: { name: string };
  private readonly module: string;
  /** A hash of all that the program scored last has returned. */
  private behaviour: number = 0;

  constructor(definition: Definition, instance: { name: string }, module: string) {
    this.definition = definition;
    this.instance = instance;
    this.module = module;
    this.maxProgramSize = definition.maxSize ?? DEFAULT_MAX_SIZE;
    for (const [position, name] of (definition.variables ?? []).entries()) {
      this.add({ name, arity: 0 }, variableBuilder(position));
    }
    for (const [name, apply] of Object.entries(definition.primitives)) {
      this.add({ name, arity: apply.length }, primitiveBuilder(apply));
    }
    if (definition.constant) {
      const builder = constantBuilder((constant) => this.constantValue(constant));
      this.add({ name: 'constant', arity: 0, constant: FRACTION }, builder);
    }
  }

  createScorer(): Scorer<CustomBest> {
    return this;
  }

  score(program: ReadonlyGenome, score: Float64Array): void {
    score[Score.error] = this.errorOf(program);
    score[Score.length] = this.operationsIn(program);
    score[Score.root] = program.length - 1;
    score[Score.key] = this.behaviour;
  }

  describe(program: ReadonlyGenome, _root: number, error: number): CustomBest {
    return { ...this.write(program), error, operations: this.operationsIn(program) };
  }

  private add(primitive: Primitive, builder: Builder): void {
    this.primitives.push(primitive);
    this.builders.push(builder);
  }

  private constantValue(constant: number): unknown {
    try {
      return this.definition.constant?.(constant / CONSTANTS);
    } catch (cause) {
      throw new Error(`The problem ${this.module}: constant threw: ${messageOf(cause)}`, { cause });
    }
  }

  private errorOf(program: ReadonlyGenome): number {
    const evaluate = compile(program, this.builders);
    const needed = this.definition.variables?.length ?? 0;
    this.behaviour = 1;
    const run = (...variables: unknown[]): unknown => {
      if (variables.length < needed) {
        throw new Error(
          `call the program with every variable: program(${this.definition.variables?.join(', ')})`,
        );
      }
      const value = evaluate(variables);
      if (typeof value === 'number' || typeof value === 'boolean') {
        rounded[0] = Number(value) + 0;
        // NaN has many bit patterns, and which one arises depends on the processor.
        this.behaviour = mix(this.behaviour + 1, Number.isNaN(value) ? -1 : roundedBits[0]);
      } else {
        this.behaviour = hashOfGenes(program);
      }
      return value;
    };
    let error: unknown;
    try {
      error = this.definition.score(run, this.instance);
    } catch (cause) {
      throw new Error(this.blame(program, `score threw: ${messageOf(cause)}`), { cause });
    }
    if (typeof error === 'number' && !(error < 0)) return error;
    // Left unhandled, an async score's rejection would end the thread in place of this message.
    if (error instanceof Promise) error.catch(() => undefined);
    throw new Error(this.blame(program, faultInScore(error)));
  }

  private blame(program: ReadonlyGenome, fault: string): string {
    const { expression } = this.write(program);
    const shown = expression.length > LONGEST_QUOTED ? `${expression.slice(0, LONGEST_QUOTED)}…` : expression;
    return `The problem ${this.module}: ${fault}. The program was ${shown}`;
  }

  private operationsIn({ genes, length }: ReadonlyGenome): number {
    let operations = 0;
    for (let index = 0; index < length; index++) {
      if (this.primitives[primitiveOf(genes[index])].arity > 0) operations++;
    }
    return operations;
  }

  private write({ genes, length }: ReadonlyGenome): { expression: string; rpn: string } {
    const primitiveAt = (position: number): Primitive => this.primitives[primitiveOf(genes[position])];
    const labels = Array.from({ length }, (_, position) => {
      const { name, constant } = primitiveAt(position);
      return constant ? String(this.constantValue(constantOf(genes[position]))).replace(/\s/g, '_') : name;
    });
    const tree = postfixTree(labels, (_, position) => primitiveAt(position).arity);
    return { expression: expressionOf(tree), rpn: labels.join(' ') };
  }
}

/** `module` names the definition in messages. */
export function customTask(
  definition: Definition,
  instance: { name: string },
  module: string,
): Task<CustomBest> {
  return new CustomTask(definition, instance, module);
}
