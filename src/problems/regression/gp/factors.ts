import type { Gene } from '../../../engine/genome.js';
import type { OperatorContext } from '../../../engine/operators.js';
import { type DataSet, sampleRows } from '../data/data-set.js';
import { Code, OPERATOR_OF, Op, opOf } from '../kernel/code.js';
import { Machine } from '../kernel/machine.js';
import { type Alphabet, drawMagnitude } from './alphabet.js';

/** A well-formed subtree. */
export type Genes = readonly Gene[];

const PROBE_ROWS = 16;
const [EXP, ABS] = [opOf('exp'), opOf('abs')];

/** How often each choice is taken where it applies. */
const CHANCES = {
  invertedTerm: 0.15,
  anotherFactor: 0.45,
  dividedInto: 0.05,
  dividedBy: 0.35,
  zeroAmongValues: 0.35,
  positiveSummand: 0.6,
  unscaledSummand: 0.4,
  clippedByFactor: 0.3,
  centred: 0.7,
  unscaledOperand: 0.2,
  decay: 0.7,
  phase: 0.3,
  notLifted: 0.45,
  mirrored: 0.2,
};

/** Draws one of some named choices, each as often as its weight says. Weights are whole numbers. */
export function chooser<Choice>(
  random: OperatorContext['random'],
  choices: Record<string, [weight: number, choice: Choice]>,
): () => Choice {
  const urn = Object.values(choices).flatMap(([weight, choice]) => Array<Choice>(weight).fill(choice));
  return () => random.pick(urn);
}

/**
 * Draws the pieces that terms are built from. A new constant is scaled to the values that it meets, taken
 * on a few rows of the inputs, so a column's unit makes no difference. The target plays no part.
 */
export class Factors {
  private readonly random: OperatorContext['random'];
  private readonly variables: number;
  private readonly functions: Op[];
  private readonly code: Code;
  private readonly machine: Machine;
  private readonly drawFactor: () => () => Genes;
  private readonly drawMonomial: () => (variable: Genes) => Genes;

  constructor(
    private readonly alphabet: Alphabet,
    data: DataSet,
    { random, maxSize }: OperatorContext<unknown>,
  ) {
    const maxNodes = 2 * maxSize + 256;
    this.random = random;
    this.variables = data.variables.length;
    this.functions = alphabet.ops.flatMap((op) => Array(OPERATOR_OF[op]?.wraps?.weight ?? 0).fill(op));
    this.code = new Code(maxNodes);
    this.machine = new Machine(sampleRows(data, PROBE_ROWS, 'probes'), maxNodes, 0);
    this.drawFactor = chooser(random, {
      monomial: [28, () => this.monomial(0.2)],
      shifted: [16, () => this.shifted(this.monomial(0.3))],
      sum: [8, () => this.plus(this.monomial(0.3), this.monomial(0.3))],
      function: [31, () => this.wrapped(this.monomial(0.5))],
      shiftedFunction: [7, () => this.shifted(this.wrapped(this.monomial(0.2)))],
      shiftedSum: [4, () => this.shifted(this.plus(this.variable(), this.variable()))],
      functionOfSum: [3, () => this.wrapped(this.plus(this.monomial(0.5), this.monomial(0.5)))],
      power: [this.has(Op.power) ? 5 : 0, () => this.raised(this.variable())],
      bell: [3, () => this.bell(this.variable())],
    });
    this.drawMonomial = chooser(random, {
      square: [45, (x: Genes) => this.squared(x)],
      inverse: [20, (x) => this.inverse(x)],
      shiftedInverse: [10, (x) => this.inverse(this.shifted(x))],
      withAnother: [25, (x) => (this.variables > 1 ? this.times(x, this.variable()) : x)],
    });
  }

  variable(): Genes {
    return [this.alphabet.geneFor(Op.variable) + this.random.below(this.variables)];
  }

  /** A variable: bare, shifted, in a function, or beside another. */
  factor(): Genes {
    return this.drawFactor()();
  }

  term(): Genes {
    const { random } = this;
    let term = this.factor();
    if (random.chance(CHANCES.invertedTerm)) term = this.inverse(term);
    for (let more = 0; more < 3 && random.chance(CHANCES.anotherFactor); more++)
      term = this.times(term, this.factor());
    return term;
  }

  /** The product or, less often, a quotient. */
  times(genes: Genes, other: Genes): Genes {
    const draw = this.has(Op.divide) ? this.random.fraction() : 1;
    if (draw < CHANCES.dividedInto) return this.join(other, Op.divide, genes);
    if (this.isInverse(other)) return this.join(genes, Op.divide, other.slice(1, -1));
    return this.join(genes, draw < CHANCES.dividedInto + CHANCES.dividedBy ? Op.divide : Op.multiply, other);
  }

  /** Plus a constant: one that puts a zero among the values, or one that moves them away from it. */
  shifted(genes: Genes): Genes {
    const { random } = this;
    if (random.chance(CHANCES.zeroAmongValues)) return this.centred(genes);
    const { mean, spread } = this.measure(genes);
    const shift = (Math.abs(mean) + spread) * drawMagnitude(random, 0.04, 3) * (mean < 0 ? -1 : 1);
    return this.join(genes, Op.add, this.constant(shift));
  }

  /** Plus a multiple of `other` that varies about as much. */
  plus(genes: Genes, other: Genes): Genes {
    const { random } = this;
    const ratio = this.measure(genes).spread / this.measure(other).spread;
    const sign = random.chance(CHANCES.positiveSummand) ? 1 : -1;
    if (ratio > 0.2 && ratio < 5 && random.chance(CHANCES.unscaledSummand))
      return this.join(genes, sign < 0 && this.has(Op.subtract) ? Op.subtract : Op.add, other);
    return this.join(genes, Op.add, this.scaled(other, sign * ratio * drawMagnitude(random, 0.2, 3)));
  }

  /** Inside a function, at a scale where that function is neither straight nor wild. */
  wrapped(genes: Genes): Genes {
    const { random } = this;
    if (this.functions.length === 0) return this.squared(genes);
    const op = random.pick(this.functions);
    const call = (inner: Genes): Genes => [...inner, this.alphabet.geneFor(op)];
    const operand = OPERATOR_OF[op].wraps?.operand;
    if (op === Op.power) return this.raised(this.positive(genes));
    if (operand === 'positive') return call(this.positive(genes));
    const { mean, spread } = this.measure(genes);
    if (operand === 'clipped') {
      const level = this.constant(mean + spread * (random.fraction() * 3 - 1.5));
      return this.join(genes, op, random.chance(CHANCES.clippedByFactor) ? this.factor() : level);
    }
    if (operand === 'centred') {
      const inner = random.chance(CHANCES.centred) ? this.centred(genes) : genes;
      return call(op === ABS ? inner : this.scaled(inner, drawMagnitude(random, 0.3, 5) / spread));
    }
    if (spread > 0.1 && spread < 5 && random.chance(CHANCES.unscaledOperand)) return call(genes);
    if (operand === 'exponent') {
      const rate = drawMagnitude(random, 0.2, 3) / spread;
      return call(this.scaled(genes, random.chance(CHANCES.decay) ? -rate : rate));
    }
    const angle = this.scaled(genes, drawMagnitude(random, 0.4, 10) / spread);
    return call(
      random.chance(CHANCES.phase) ? this.join(angle, Op.add, this.constant(random.fraction() * 3)) : angle,
    );
  }

  /** As a power only where that is shorter, since a product is faster. */
  squared(genes: Genes): Genes {
    const isPower = genes.length > 1 && this.has(Op.power);
    return isPower ? this.join(genes, Op.power, this.constant(2)) : this.join(genes, Op.multiply, genes);
  }

  private raised(genes: Genes): Genes {
    return this.join(genes, Op.power, this.constant(this.random.fraction() * 5 - 2));
  }

  private centred(genes: Genes): Genes {
    const { mean, spread } = this.measure(genes);
    return this.join(genes, Op.add, this.constant(-mean + spread * (this.random.fraction() * 4 - 2)));
  }

  /** A Gaussian peak, narrow or wide. Without a power it is a function of x (x + c), which has the same shape. */
  private bell(x: Genes): Genes {
    if (!this.has(EXP) || !this.has(Op.power))
      return this.wrapped(this.join(x, Op.multiply, this.shifted(x)));
    const width = this.measure(x).spread * drawMagnitude(this.random, 0.2, 3);
    return [...this.scaled(this.squared(this.centred(x)), -1 / (width * width)), this.alphabet.geneFor(EXP)];
  }

  /** A variable or, with the chance `rich`, its square or inverse, or its product or quotient with another. */
  private monomial(rich: number): Genes {
    return this.random.chance(rich) ? this.drawMonomial()(this.variable()) : this.variable();
  }

  /** As it is, or with a constant that is likely to keep it above 0: c + f, or c - f. */
  private positive(genes: Genes): Genes {
    const draw = this.random.fraction();
    if (draw < CHANCES.notLifted) return genes;
    const { mean, spread } = this.measure(genes);
    const margin = spread * drawMagnitude(this.random, 2.2, 10);
    if (draw < CHANCES.notLifted + CHANCES.mirrored && this.has(Op.subtract))
      return this.join(this.constant(mean + margin), Op.subtract, genes);
    return this.join(genes, Op.add, this.constant(margin - mean));
  }

  private inverse(genes: Genes): Genes {
    return this.has(Op.divide) ? this.join(this.constant(1), Op.divide, genes) : genes;
  }

  /** Whether it is 1 / f, whose 1 is needless in a product. */
  private isInverse(genes: Genes): boolean {
    const { alphabet, code } = this;
    const root = genes.length - 1;
    if (genes[0] !== alphabet.constant(1) || alphabet.opOf(genes[root]) !== Op.divide) return false;
    alphabet.decode({ genes, length: genes.length }, code);
    return code.leftOf(root) === 0;
  }

  private has(op: Op): boolean {
    return this.alphabet.geneFor(op) >= 0;
  }

  private join(left: Genes, op: Op, right: Genes): Genes {
    return left.concat(right, this.alphabet.geneFor(op));
  }

  private constant(value: number): Genes {
    return [this.alphabet.constant(value)];
  }

  private scaled(genes: Genes, factor: number): Genes {
    if (this.isInverse(genes)) return this.join(this.constant(factor), Op.divide, genes.slice(1, -1));
    return this.join(this.constant(factor), Op.multiply, genes);
  }

  private measure(genes: Genes): { mean: number; spread: number } {
    const { code, machine } = this;
    const { doubles, rows } = machine.kernel;
    this.alphabet.decode({ genes, length: genes.length }, code);
    const first = machine.run(code, code.root) / 8;
    let [mean, squares] = [0, 0];
    for (let row = 0; row < rows; row++) mean += doubles[first + row] / rows;
    for (let row = 0; row < rows; row++)
      squares += (doubles[first + row] - mean) * (doubles[first + row] - mean);
    return { mean, spread: Math.sqrt(squares / rows) || Math.abs(mean) || 1 };
  }
}
