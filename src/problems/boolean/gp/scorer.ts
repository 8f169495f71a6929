import { type Genome, primitiveOf } from '../../../engine/genome.js';
import type { Random } from '../../../engine/random.js';
import { Score, type Scorer, type ScoringOptions } from '../../../engine/task.js';
import { type BooleanAnswer, toAnswer } from '../answer.js';
import { primitivesOf } from '../gates.js';
import type { BooleanFunction } from '../instance.js';
import { Formula } from './formula.js';
import { allRows, sampledRows } from './rows.js';

/** Fitness is the count of wrong rows, and then of gates. */
export class BooleanScorer implements Scorer<BooleanAnswer> {
  readonly caseErrors: Int32Array;
  applications: number = 0;
  private readonly target: BooleanFunction;
  private readonly options: ScoringOptions;
  private readonly onAllRows: Formula;
  private onSample: { cases: Int32Array; formula: Formula } | undefined;
  private formula: Formula;

  constructor(target: BooleanFunction, options: ScoringOptions, _random: Random) {
    this.target = target;
    this.options = options;
    this.onAllRows = new Formula(allRows(target), target.inputs, target.gates);
    this.formula = this.onAllRows;
    this.caseErrors = new Int32Array(target.outputs.length);
  }

  score(program: Genome, score: Float64Array): void {
    const { formula, options } = this;
    formula.run(program);
    const { gates } = formula;
    let root = program.length - 1;
    let error = formula.errorAt(root);
    this.applications += gates[root];
    if (options.subexpressions) {
      for (let node = root - 1; node >= 0; node--) {
        const own = formula.errorAt(node);
        if (own > error || (own === error && gates[node] >= gates[root])) continue;
        root = node;
        error = own;
      }
    }
    if (options.byCase) formula.writeWrongRows(root, this.caseErrors);
    score[Score.error] = error;
    score[Score.length] = gates[root];
    score[Score.root] = root;
    score[Score.key] = formula.hashAt(root);
  }

  sampleCases(cases: Int32Array | null): void {
    const { target } = this;
    this.caseErrors.fill(0);
    if (cases === null) {
      this.formula = this.onAllRows;
      return;
    }
    const known = this.onSample?.cases;
    if (!this.onSample || known?.length !== cases.length || known.some((row, at) => row !== cases[at])) {
      const formula = new Formula(sampledRows(target, cases), target.inputs, target.gates);
      this.onSample = { cases: cases.slice(), formula };
    }
    this.formula = this.onSample.formula;
  }

  describe({ genes }: Genome, root: number, error: number): BooleanAnswer {
    const primitives = primitivesOf(this.target.inputs, this.target.gates);
    const tokens: string[] = [];
    for (let node = root, open = 1; open > 0; node--) {
      const { name, arity } = primitives[primitiveOf(genes[node])];
      tokens.push(name);
      open += arity - 1;
    }
    return toAnswer(tokens.reverse(), error);
  }
}
