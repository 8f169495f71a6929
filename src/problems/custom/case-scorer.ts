import { primitiveOf, type ReadonlyGenome } from '../../engine/genome.js';
import { SCORE_SLOTS, Score } from '../../engine/task.js';
import { InputError } from '../../errors.js';
import type { Case, CustomInstance } from './definition.js';
import { ModuleScorer } from './scorer.js';
import { caseError, hashOfGenes, haveChanged, mixContent, mixValue } from './values.js';

/** Cases that go through a program together: few enough that its columns stay in the processor's cache. */
const BLOCK = 256;

/** Some cases, as a column for each variable and one of outputs. */
interface Block {
  inputs: unknown[][];
  outputs: unknown[];
}

function blocksOf(cases: readonly Case<unknown>[]): Block[] {
  return Array.from({ length: Math.ceil(cases.length / BLOCK) }, (_, block) => {
    const rows = cases.slice(block * BLOCK, (block + 1) * BLOCK);
    return {
      inputs: rows[0].inputs.map((_, variable) => rows.map(({ inputs }) => inputs[variable])),
      outputs: rows.map(({ output }) => output),
    };
  });
}

/** Scores on a module's `cases`, a node at a time over many cases. */
export class CaseScorer extends ModuleScorer {
  readonly caseErrors: Float64Array = new Float64Array(this.cases.length);
  private readonly allBlocks: Block[] = blocksOf(this.cases);
  private blocks: Block[] = this.allBlocks;
  private readonly stack: unknown[][] = [];
  /** By gene, then by height on the stack. A column that holds one kind of value is not boxed. */
  private readonly columns: unknown[][][];

  constructor(
    problem: CustomInstance,
    private readonly cases: readonly Case<unknown>[],
    private readonly countsRevisits: boolean = false,
  ) {
    super(problem);
    const { entries } = this.writer.vocabulary;
    const byType = new Map(entries.map(({ returns }): [string, unknown[][]] => [returns, []]));
    this.columns = entries.map(({ returns }) => byType.get(returns) as unknown[][]);
  }

  score(program: ReadonlyGenome, score: Float64Array): void {
    const { blocks, caseErrors } = this;
    let count = 0;
    let error = 0;
    let key: number | undefined = 1;
    this.behaviour = 1;
    this.scored++;
    for (const block of blocks) {
      const { outputs } = block;
      const values = this.run(program, block);
      if (!values) {
        caseErrors.fill(Infinity);
        error = Infinity;
        key = 0;
        break;
      }
      for (let row = 0; row < outputs.length; row++, count++) {
        caseErrors[count] = caseError(values[row], outputs[row]);
        error += caseErrors[count];
        key = mixValue(key, values[row]);
        if (this.countsRevisits) this.behaviour = key ?? mixContent(this.behaviour, values[row]);
      }
    }
    score[Score.error] = error;
    score[Score.length] = this.writer.operationsIn(program);
    score[Score.root] = program.length - 1;
    score[Score.key] = key ?? hashOfGenes(program);
  }

  sampleCases(cases: Int32Array | null): void {
    this.blocks = cases ? blocksOf(Array.from(cases, (position) => this.cases[position])) : this.allBlocks;
  }

  errorsOf(program: ReadonlyGenome): Float64Array {
    const { blocks } = this;
    // Before too, since a second reverse() undoes the first.
    const hadChanged = haveChanged(this.cases);
    this.blocks = this.allBlocks;
    this.score(program, new Float64Array(SCORE_SLOTS));
    this.blocks = blocks;
    if (hadChanged || haveChanged(this.cases)) {
      throw new InputError(
        `The problem ${this.writer.module}: a primitive has changed its cases. Let each work on a copy of its operands, as in toSorted() for sort().`,
      );
    }
    return this.caseErrors.slice();
  }

  /** Undefined if a primitive throws. */
  private run(program: ReadonlyGenome, { inputs, outputs: { length: count } }: Block): unknown[] | undefined {
    const { stack, columns, caller, writer } = this;
    let height = 0;
    for (let index = 0; index < program.length; index++) {
      const primitive = primitiveOf(program.genes[index]);
      if (primitive < inputs.length) {
        stack[height++] = inputs[primitive];
        continue;
      }
      const { arity, constant } = writer.vocabulary.entries[primitive];
      height -= arity;
      columns[primitive][height] ??= [];
      const results = columns[primitive][height];
      if (constant) {
        const value = writer.literals.valueOf(program.genes[index]);
        for (let row = 0; row < count; row++) results[row] = value;
      } else {
        try {
          caller.machine.columnLoops[primitive](stack, height, results, count);
        } catch (cause) {
          this.countThrow(() => caller.throwText(program, { cause, primitive }));
          return undefined;
        }
      }
      stack[height++] = results;
    }
    return stack[0];
  }
}
