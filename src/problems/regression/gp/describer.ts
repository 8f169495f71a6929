import type { Genome } from '../../../engine/genome.js';
import { answerOf, type RegressionBest } from '../answer.js';
import { SumFitter } from '../fitting/sum-fitter.js';
import type { Formula } from '../formula/formula.js';
import { Code } from '../kernel/code.js';
import { Polisher, THOROUGH } from '../polisher.js';
import { hasWeights, type Setup } from '../setup.js';
import type { Scoring } from './row-scorer.js';
import { NEARLY_EXACT, pruningFor } from './sum-scorer.js';

/** Turns programs into printed formulas. It shares nothing with a scorer, so watching a run cannot change it. */
export class Describer {
  private readonly setup: Setup;
  private readonly scoring: Scoring;
  private readonly code: Code;
  private readonly fitter: SumFitter | undefined;
  private readonly polisher: Polisher;

  constructor(setup: Setup, scoring: Scoring) {
    const { box, tolerance, maxProgramSize } = scoring;
    this.setup = setup;
    this.scoring = scoring;
    this.code = new Code(maxProgramSize);
    this.fitter = hasWeights(setup) ? new SumFitter(setup.train, this.code, box, tolerance) : undefined;
    // A weight, with its `*`, at most doubles a sum's genes.
    this.polisher = new Polisher(setup.train, setup, 2 * maxProgramSize + 4);
  }

  describe(program: Genome, root: number): RegressionBest {
    this.scoring.alphabet.decode(program, this.code);
    const formula = this.weighted() ?? this.code.formulaAt(root, this.setup.train.variables);
    return answerOf(this.polisher.polish(formula), this.setup);
  }

  private weighted(): Formula | undefined {
    const { fitter } = this;
    const { tolerance, maxSize, cases } = this.scoring;
    // On a large table, a program may be undefined on a row that the search did not draw.
    if (!fitter || fitter.fit() === Infinity) return undefined;
    const { sum } = fitter;
    const roots = sum.terms.map(({ root }) => root);
    if (sum.error > tolerance && sum.error < tolerance * NEARLY_EXACT) fitter.tune(roots, THOROUGH);
    sum.prune(pruningFor(cases, maxSize));
    return sum.formula(this.setup.train.variables);
  }
}
