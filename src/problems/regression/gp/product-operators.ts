import type { ReadonlyGenome } from '../../../engine/genome.js';
import type { Child, Crossover, Mutation, OperatorContext } from '../../../engine/operators.js';
import { type DataSet, sampleRows } from '../data/data-set.js';
import {
  applied,
  constant,
  EXP,
  type Product,
  ProductWriter,
  partsOf,
  plus,
  raised,
  readProduct,
  SQRT,
  scaled,
  times,
  variable,
} from '../formula/product.js';
import { ARITY_OF, Code, OPERATOR_OF, Op } from '../kernel/code.js';
import { Machine } from '../kernel/machine.js';
import { meanOf, spreadOf } from '../setup.js';
import { type Alphabet, drawMagnitude } from './alphabet.js';
import { chooser } from './factors.js';

const PROBE_ROWS = 16;
/** The share of mutations that start from the front, and how strongly they lean to its short end. */
const FROM_FRONT = { share: 0.8, bias: 1.5 };
/** A new term whose size is within this factor of the right one may go without a coefficient. */
const PLAIN = { within: 20, chance: 0.6 };

type Draw = () => Product;
type Edit = (part: Product) => Product;

/** Varies the factors of a product. Their exponents, and the variables beside them, are left to the scorer. */
export class ProductOperators {
  private readonly random: OperatorContext['random'];
  private readonly code: Code;
  private readonly writer: ProductWriter;
  private readonly machine: Machine;
  private readonly variables: number;
  private readonly functions: Op[];
  /** The parent and its parts. A law often holds the same group of variables twice. */
  private known: Product[] = [];
  private readonly drawTerm: () => Draw;
  private readonly drawFactor: () => Draw;
  private readonly drawEdit: () => Edit;
  private readonly drawChange: () => Edit;

  constructor(
    private readonly alphabet: Alphabet,
    data: DataSet,
    private readonly context: OperatorContext<unknown>,
  ) {
    const { random } = context;
    this.random = random;
    this.code = new Code(2 * context.maxSize + 256);
    this.writer = new ProductWriter(this.code, alphabet.has);
    this.machine = new Machine(sampleRows(data, PROBE_ROWS, 'probes'), this.code.ops.length, 0);
    this.variables = data.variables.length;
    const functions = alphabet.ops.filter((op) => ARITY_OF[op] === 1 && op !== SQRT);
    this.functions = functions.flatMap((op) =>
      OPERATOR_OF[op].wraps?.operand === 'positive' ? [op] : [op, op, op],
    );
    const square = (): Product => raised(this.added(this.variable(), this.variable()), 2);
    const peak = (): Product => raised(this.shifted(this.variable()), 2);
    this.drawTerm = chooser<Draw>(random, {
      monomial: [12, () => this.monomial()],
      function: [4, () => this.call()],
      timesFunction: [4, () => times(this.monomial(), this.call())],
      known: [2, () => this.copyOf(random.pick(this.known) ?? this.variable())],
      square: [1, square],
      peak: [1, peak],
    });
    this.drawFactor = chooser<Draw>(random, {
      onePlusTerm: [10, () => this.added(constant(1), this.term())],
      onePlusFunction: [5, () => this.onePlusCall()],
      twoTerms: [4, () => this.added(this.monomial(), this.term())],
      threeTerms: [1, () => this.added(this.added(constant(1), this.term()), this.term())],
      shifted: [1, () => this.shifted(this.monomial())],
      function: [6, () => this.call()],
      functionOfSum: [1, () => this.wrapped(this.added(this.variable(), this.variable()))],
      functionOfTerm: [2, () => this.wrapped(this.term())],
    });
    this.drawEdit = chooser<Edit>(random, {
      timesVariable: [5, (part) => this.resized(times(part, this.variable(random.pick([1, -1]))), part)],
      timesRatio: [3, (part) => this.resized(times(part, times(this.variable(), this.variable(-1))), part)],
      raise: [2, (part) => this.resized(raised(part, random.pick([2, 2, -1])), part)],
      rescale: [3, (part) => scaled(part, random.pick([-1, -1, 2, 0.5, 1 / Math.abs(part.coefficient)]))],
      addTerm: [5, (part) => this.added(part, this.term())],
      addConstant: [2, (part) => (random.chance(0.5) ? this.shifted(part) : this.added(part, constant(1)))],
      timesFactor: [
        3,
        (part) => this.resized(times(part, raised(this.factor(), random.pick([1, 1, -1]))), part),
      ],
      bendPower: [5, (part) => this.resized(this.bent(part), part)],
      wrap: [2, (part) => this.wrapped(part)],
      replace: [3, (part) => this.resized(this.term(), part)],
      shrink: [5, (part) => this.resized(this.shrunk(part), part)],
    });
    this.drawChange = chooser<Edit>(random, {
      editPart: [13, (product) => this.edited(product, this.drawEdit())],
      addFactor: [5, (product) => times(product, this.factor())],
      replaceFactor: [2, (product) => times(this.withoutFactor(product), this.factor())],
      bendPower: [2, (product) => this.bent(product)],
      mergeFactors: [2, (product) => this.merged(product)],
      dropFactor: [
        2,
        (product) =>
          this.shrunk({ coefficient: 1, factors: product.factors.filter(({ op }) => op !== Op.variable) }),
      ],
      addToAll: [1, (product) => this.added(product, random.chance(0.5) ? constant(1) : this.term())],
    });
  }

  /** Most mutations start from a program of the run's front, and of those most from a short one. */
  mutation(front: () => readonly { program: ReadonlyGenome }[]): Mutation {
    const { random } = this;
    return (parent, child) => {
      const members = front();
      const place = Math.floor(random.fraction() ** FROM_FRONT.bias * members.length);
      let product = this.read(
        members.length > 0 && random.chance(FROM_FRONT.share) ? members[place].program : parent,
      );
      this.known = [product, ...partsOf(product)]
        .filter(({ factors }) => factors.length > 0)
        .map((part) => ({ ...part, coefficient: 1 }));
      do product = this.drawChange()(product);
      while (random.chance(0.2));
      this.write(product, child);
    };
  }

  /** The mother gains the father's factors, or a part of hers gives way to one of his. */
  readonly crossover: Crossover = (mother, father, child) => {
    const { random } = this;
    const [product, donor] = [this.read(mother), this.read(father)];
    const parts = partsOf(donor);
    const swaps = parts.length > 0 && random.chance(0.5);
    this.write(
      swaps ? this.edited(product, () => random.pick(parts)) : times(product, this.withoutFactor(donor)),
      child,
    );
  };

  /** An RPN string that is no tree yet gives a variable. */
  private read(genome: ReadonlyGenome): Product {
    let height = 0;
    for (let index = 0; index < genome.length && height >= 0; index++) {
      height -= this.context.arityOf(genome.genes[index]);
      if (height >= 0) height++;
    }
    if (height < 1) return this.variable();
    this.alphabet.decode(genome, this.code);
    return readProduct(this.code);
  }

  /** False for a product that is too long. */
  private load(product: Product): boolean {
    this.code.length = 0;
    this.writer.write(product);
    return !this.code.overflows;
  }

  private write(product: Product, child: Child): void {
    if (!this.load({ ...product, coefficient: 1 })) this.load(this.variable());
    this.alphabet.encode(this.code, child);
  }

  private variable(exponent: number = 1): Product {
    return variable(this.random.below(this.variables), exponent);
  }

  private monomial(): Product {
    const { random } = this;
    const powers =
      random.chance(0.4) && random.pick(this.known)?.factors.filter(({ op }) => op === Op.variable);
    if (powers && powers.length > 0) {
      // Where least squares has given several variables about one exponent, they form a group.
      const unit = Math.abs(random.pick(powers).exponent) * (random.chance(0.25) ? -1 : 1);
      const factors = powers.map((factor) => ({ ...factor, exponent: Math.round(factor.exponent / unit) }));
      return {
        coefficient: 1,
        factors: factors.filter(({ exponent }) => exponent !== 0 && Math.abs(exponent) <= 4),
      };
    }
    let monomial = this.variable(random.chance(0.15) ? -1 : 1);
    for (let more = 0; more < 3 && random.chance(0.45); more++)
      monomial = times(monomial, this.variable(random.chance(0.6) ? -1 : 1));
    if (monomial.factors.length === 0) return this.variable();
    return random.chance(0.25) ? raised(monomial, 2) : monomial;
  }

  private copyOf(product: Product): Product {
    return this.load(product) ? readProduct(this.code) : this.variable();
  }

  private call(): Product {
    return this.wrapped(this.random.chance(0.4) ? this.variable() : this.monomial());
  }

  private onePlusCall(call: Product = this.call()): Product {
    return plus(constant(1), scaled(call, this.random.pick([1, -1])));
  }

  private term(): Product {
    return this.drawTerm()();
  }

  private factor(): Product {
    return this.drawFactor()();
  }

  private edited(product: Product, edit: Edit): Product {
    const parts = partsOf(product);
    if (parts.length === 0) return times(product, this.factor());
    const part = this.random.pick(parts);
    Object.assign(part, edit({ ...part }));
    return product;
  }

  /** A function of a variable in place of a power of it, which may have stood in for that. Odd powers go first. */
  private bent(product: Product): Product {
    const { random } = this;
    const powers = product.factors.filter(({ op }) => op === Op.variable);
    const odd = powers.filter(({ exponent }) => exponent % 1 !== 0);
    const power = random.pick(odd.length > 0 ? odd : powers);
    if (!power) return times(product, this.call());
    const x = variable(power.variable);
    const draw = random.fraction();
    const bent =
      draw < 0.45
        ? this.wrapped(x)
        : draw < 0.8
          ? this.onePlusCall(this.wrapped(x))
          : this.added(x, constant(1));
    const exponent = Math.sign(power.exponent) * random.pick([1, 1, 1, 2]);
    return times(times(product, variable(power.variable, -power.exponent)), raised(bent, exponent));
  }

  /** Without one of its sums or functions. */
  private withoutFactor({ coefficient, factors }: Product): Product {
    const dropped = this.random.pick(factors.filter(({ op }) => op !== Op.variable));
    return { coefficient, factors: factors.filter((factor) => factor !== dropped) };
  }

  /** Without one factor. An operand of that factor may take its place, as it is or added to 1. */
  private shrunk({ coefficient, factors }: Product): Product {
    const { random } = this;
    const dropped = random.pick(factors);
    const rest = { coefficient, factors: factors.filter((factor) => factor !== dropped) };
    if (!dropped?.operands.length || random.chance(0.4)) return rest;
    const operand = random.pick(dropped.operands);
    return times(
      rest,
      dropped.op === EXP && random.chance(0.7)
        ? plus(constant(1), scaled(operand, dropped.exponent))
        : operand,
    );
  }

  /** A factor that corrects the whole becomes a term that corrects one part. */
  private merged(product: Product): Product {
    const rest = this.withoutFactor(product);
    const pieces = product.factors.flatMap((factor) =>
      rest.factors.includes(factor) ? [] : factor.operands,
    );
    const piece = this.random.pick(pieces.filter(({ factors }) => factors.length > 0)) ?? this.term();
    return this.edited(rest, (part) => this.added(part, times(this.copyOf(part), piece)));
  }

  /** Plus or minus a term of about the same size. */
  private added(product: Product, term: Product): Product {
    return plus(product, scaled(this.resized(term, product), this.random.pick([1, -1])));
  }

  /** Less a constant that puts a zero among its values. */
  private shifted(product: Product): Product {
    return plus(
      product,
      constant(-this.random.pick(this.valuesOf(product)) * drawMagnitude(this.random, 0.99, 1.01)),
    );
  }

  /** Inside a function, at a scale where that is neither straight nor wild. */
  private wrapped(product: Product): Product {
    const { random } = this;
    if (this.functions.length === 0) return raised(this.shifted(product), 2);
    const op = random.pick(this.functions);
    const operand = OPERATOR_OF[op].wraps?.operand;
    if (operand === 'positive')
      return applied(op, random.chance(0.5) ? product : this.added(product, constant(1)));
    const spread = spreadOf(this.valuesOf(product));
    const isPlain = spread < PLAIN.within && spread > 1 / PLAIN.within && random.chance(PLAIN.chance);
    const rate = isPlain
      ? random.pick([1, 1, 1, 1, 0.5, 0.5, 2])
      : drawMagnitude(random, 0.3, operand === 'angle' ? 12 : 3) / spread;
    return applied(op, scaled(product, op === EXP && random.chance(0.6) ? -rate : rate));
  }

  /** As it is, or with a coefficient that gives it about the size of another, whatever the columns' units. */
  private resized(product: Product, other: Product): Product {
    const { random } = this;
    const ratio = meanOf(this.valuesOf(other).map(Math.abs)) / meanOf(this.valuesOf(product).map(Math.abs));
    const isPlain = ratio < PLAIN.within && ratio > 1 / PLAIN.within && random.chance(PLAIN.chance);
    return isPlain ? product : scaled(product, ratio * drawMagnitude(random, 0.1, 4));
  }

  /** On a few rows, until the next call. */
  private valuesOf(product: Product): Float64Array {
    if (!this.load(product)) this.load(constant(1));
    return this.machine.kernel.view(this.machine.run(this.code, this.code.root));
  }
}
