import { type Gene, primitiveOf, type ReadonlyGenome } from '../../engine/genome.js';
import { depthOf } from '../../engine/representations/postfix.js';
import type { Candidate, Entry, Program, Vocabulary } from './definition.js';
import { mixValue } from './values.js';
import type { Writer } from './writer.js';

// A call that serves every primitive is slow, since the compiler can inline none of them there. So the two
// loops that run programs are generated once for a problem, with a call of its own for each primitive.
// Their source holds positions only, and none of a user's text.

/** Applies a primitive to `count` rows of the columns from `operands[first]` on. */
type ColumnLoop = (operands: readonly unknown[][], first: number, results: unknown[], count: number) => void;

export interface Machine {
  /** The program as a function of its variables. */
  functionOf(execution: Execution): Program<unknown>;
  /** By gene, for each primitive. */
  readonly columnLoops: readonly ColumnLoop[];
}

function list(count: number, item: (position: number) => string): string {
  return Array.from({ length: count }, (_, position) => item(position)).join(', ');
}

/** Values go from one slot of the stack to another, since a variable that held them would box each number. */
function stepSource({ kind, arity }: Entry, gene: number): string {
  const value = {
    variable: `variable${gene}`,
    constant: 'constants[constant++]',
    primitive: `run${gene}(${list(arity, (position) => `stack[top + ${position}]`)})`,
  }[kind];
  return `case ${gene}: top += ${1 - arity}; stack[top] = ${value}; break;`;
}

function columnLoopSource({ kind, arity }: Entry, gene: number): string {
  if (kind !== 'primitive') return 'null';
  return `(operands, first, results, count) => {
    ${arity > 0 ? `const ${list(arity, (position) => `column${position} = operands[first + ${position}]`)};` : ''}
    for (let row = 0; row < count; row++) results[row] = run${gene}(${list(arity, (position) => `column${position}[row]`)});
  }`;
}

function machineSource({ entries, variables }: Vocabulary): string {
  return `'use strict';
    const [${list(entries.length, (gene) => `run${gene}`)}] = runs;
    // A primitive may call the program again, and that call must not find the stack in use.
    let idleStack = null;
    return {
      functionOf: (execution) => function program(${list(variables.length, (gene) => `variable${gene}`)}) {
        if (arguments.length < ${variables.length}) execution.lacksVariables();
        const { code, constants } = execution;
        const stack = idleStack ?? [];
        idleStack = null;
        let top = -1, constant = 0, index = 0;
        try {
          for (; index < code.length; index++) {
            switch (code[index]) { ${entries.map(stepSource).join('\n')} }
          }
        } catch (cause) {
          throw execution.threw(cause, code[index]);
        }
        idleStack = stack;
        return execution.returned(stack[0], execution.isAwaited && [${list(variables.length, (gene) => `variable${gene}`)}]);
      },
      columnLoops: [${entries.map(columnLoopSource).join(', ')}],
    };`;
}

/** Kept from run to run, so that a short run does not wait for the compiler each time. */
const machines = new WeakMap<object, { source: string; runs: unknown[]; machine: Machine }>();

/** `owner` is the definition, which a caller of the library may have changed since the last run. */
export function machineFor(vocabulary: Vocabulary, owner: object): Machine {
  const source = machineSource(vocabulary);
  const runs = vocabulary.entries.map(({ kind, run }) => (kind === 'primitive' ? run : null));
  const known = machines.get(owner);
  if (known?.source === source && known.runs.every((run, gene) => run === runs[gene])) return known.machine;
  const machine: Machine = new Function('runs', source)(runs);
  machines.set(owner, { source, runs, machine });
  return machine;
}

const EXECUTION = Symbol('execution');

const PROPERTIES: Record<string, (program: ReadonlyGenome, writer: Writer) => unknown> = {
  size: ({ length }) => length,
  operations: (program, writer) => writer.operationsIn(program),
  depth: (program, { arities }) => depthOf(arities, program),
  expression: (program, writer) => writer.write(program).expression,
  rpn: (program, writer) => writer.write(program).rpn,
};

/** The prototype of candidates. What one says of itself is worked out only if `score` asks. */
const CANDIDATE = Object.create(Function.prototype);
for (const [name, valueFor] of Object.entries(PROPERTIES)) {
  Object.defineProperty(CANDIDATE, name, {
    get() {
      return valueFor(this[EXECUTION].inspected(), this[EXECUTION].writer);
    },
  });
}
CANDIDATE.toString = function (): string {
  return this.expression;
};

export function lacksVariables(variables: readonly string[]): Error {
  return new Error(`call the program with every variable: program(${variables.join(', ')})`);
}

/** What a program threw. No primitive is known where a function that the program returned did so. */
export interface Throw {
  cause: unknown;
  primitive?: number;
}

/** One program in the hands of `score` or `test`. It has its own genes, since the module may keep it. */
export class Execution implements ReadonlyGenome {
  readonly genes: Gene[] = [];
  /** Each node's primitive, and the values of the constants, in postfix order. */
  readonly code: number[] = [];
  readonly constants: unknown[] = [];
  readonly length: number;
  private lastThrow: Throw | undefined;
  /** A hash of all that the program has returned. */
  private behaviour: number | undefined = 1;
  private hasRun = false;
  private wasInspected = false;

  /** `watchesFunctions` wraps the functions in what the program returns, to see what they throw. */
  constructor(
    { genes, length }: ReadonlyGenome,
    readonly writer: Writer,
    private readonly watchesFunctions: boolean,
    readonly isAwaited: boolean = false,
  ) {
    const { entries } = writer.vocabulary;
    this.length = length;
    for (let index = 0; index < length; index++) {
      const primitive = primitiveOf(genes[index]);
      this.genes.push(genes[index]);
      this.code.push(primitive);
      if (entries[primitive].constant) this.constants.push(writer.literals.valueOf(genes[index]));
    }
  }

  /** A program that is judged by its text alone has no behaviour to go by. */
  get key(): number | undefined {
    return this.wasInspected && !this.hasRun ? undefined : this.behaviour;
  }

  /** Whether the program has returned something that may hold a function. */
  get returnedCode(): boolean {
    return this.behaviour === undefined;
  }

  candidate(machine: Machine): Candidate<unknown> {
    const candidate = Object.setPrototypeOf(machine.functionOf(this), CANDIDATE);
    candidate[EXECUTION] = this;
    return candidate;
  }

  inspected(): ReadonlyGenome {
    this.wasInspected = true;
    return this;
  }

  /** An async score may make its calls in any order, so those with `inputs` that have a hash are summed. */
  returned(value: unknown, inputs: unknown[] | false): unknown {
    const { behaviour } = this;
    const call = inputs && behaviour !== undefined && [...inputs, value, 0].reduce(mixValue, 1);
    this.behaviour = call ? ((behaviour as number) + call) | 0 : mixValue(behaviour, value);
    this.hasRun = true;
    return this.watchesFunctions ? this.watched(value) : value;
  }

  /** A generator is an object whose method `next` runs it. A list's own methods are no part of the program. */
  private watched(value: unknown, owner?: object): unknown {
    if (Array.isArray(value)) return value.map((item) => this.watched(item));
    if (typeof value === 'object' && value !== null) {
      // A proxy may not replace the members of a frozen target.
      const target = Object.isFrozen(value) ? Object.create(value) : value;
      return new Proxy(target, { get: (_, key) => this.watched(Reflect.get(value, key), value) });
    }
    if (typeof value !== 'function') return value;
    return (...operands: unknown[]) => {
      try {
        return this.watched(value.apply(owner, operands));
      } catch (cause) {
        throw this.threw(cause);
      }
    };
  }

  threw(cause: unknown, primitive?: number): unknown {
    this.lastThrow = { cause, primitive };
    return cause;
  }

  /** The program's own throw, if that is what the module has let through. */
  thrownAs(cause: unknown): Throw | undefined {
    return Object.is(this.lastThrow?.cause, cause) ? this.lastThrow : undefined;
  }

  lacksVariables(): never {
    throw lacksVariables(this.writer.vocabulary.variables);
  }
}
