import Fraction from 'fraction.js';
import { type Genome, primitiveOf } from '../../../engine/genome.js';
import { ARITHMETIC, needsParentheses, tree } from '../../../engine/program-tree.js';
import { type Expression, nearestNumber } from '../expression.js';
import { lowestValue, OPERATORS, type Rules } from '../rules.js';

/** Operators by their position in OPERATORS. */
export const ADD = 0;
export const SUBTRACT = 1;
export const MULTIPLY = 2;
export const DIVIDE = 3;

const LARGEST = Number.MAX_SAFE_INTEGER;

/** In doubles, so the result may be rounded or have a remainder. */
export function applyToDoubles(operator: number, left: number, right: number): number {
  if (operator === ADD) return left + right;
  if (operator === SUBTRACT) return left - right;
  return operator === MULTIPLY ? left * right : left / right;
}

/** Exact values in numbered slots. A step that the rules forbid, or that passes 2^53, is refused. */
class Registers {
  readonly numerators = new Float64Array(this.count);
  /** Positive, and in lowest terms. */
  readonly denominators = new Float64Array(this.count).fill(1);
  /** Steps tried, legal or not. */
  applications: number = 0;
  private readonly lowest = Math.max(lowestValue(this.rules), -LARGEST);
  private readonly fractions = this.rules.values === 'rational';

  constructor(
    private readonly count: number,
    private readonly rules: Rules,
  ) {}

  numberAt(slot: number): number {
    return this.fractions ? this.numerators[slot] / this.denominators[slot] : this.numerators[slot];
  }

  /** The nearest double to the exact distance, as the solver reports it. */
  distanceTo(target: number, slot: number): number {
    const numerator = this.numerators[slot];
    if (!this.fractions) return Math.abs(numerator - target);
    const denominator = this.denominators[slot];
    const scaled = target * denominator;
    if (Math.abs(scaled) + Math.abs(numerator) <= LARGEST) return Math.abs(numerator - scaled) / denominator;
    return nearestNumber(this.exactDistanceTo(target, slot));
  }

  exactDistanceTo(target: number, slot: number): Fraction {
    const value = new Fraction(BigInt(this.numerators[slot]), BigInt(this.denominators[slot]));
    return value.sub(BigInt(target)).abs();
  }

  /**
   * Distances with denominators p and q differ by at least 1 / pq. So where two of them round to one double,
   * this holds for the one with the larger denominator.
   */
  roundsCoarsely(distance: number, slot: number): boolean {
    const denominator = this.denominators[slot];
    return denominator === 1 ? distance > LARGEST : distance * denominator * denominator >= 2 ** 51;
  }

  /** Stores `left operator right` in slot `into`, if that step is legal. */
  apply(operator: number, left: number, right: number, into: number): boolean {
    this.applications++;
    if (this.fractions) return this.applyToFractions(operator, left, right, into);
    const { numerators } = this;
    const value = applyToDoubles(operator, numerators[left], numerators[right]);
    // Below 2^53 a quotient with a remainder never rounds to a whole number.
    if (!(value >= this.lowest && value <= LARGEST && value === Math.floor(value))) return false;
    numerators[into] = value;
    return true;
  }

  private applyToFractions(operator: number, left: number, right: number, into: number): boolean {
    const { numerators, denominators } = this;
    const first = numerators[left] * (operator === MULTIPLY ? numerators[right] : denominators[right]);
    const second = operator < MULTIPLY ? numerators[right] * denominators[left] : 0;
    const numerator = operator === SUBTRACT ? first - second : first + second;
    const denominator = denominators[left] * (operator === DIVIDE ? numerators[right] : denominators[right]);
    const largest = Math.max(Math.abs(first), Math.abs(second), Math.abs(numerator), Math.abs(denominator));
    if (denominator === 0 || largest > LARGEST) return false;
    let divisor = Math.abs(denominator);
    for (let rest = divisor === 1 ? 0 : Math.abs(numerator); rest > 0; ) {
      const remainder = divisor % rest;
      divisor = rest;
      rest = remainder;
    }
    numerators[into] = numerator / (divisor * Math.sign(denominator));
    denominators[into] = Math.abs(denominator) / divisor;
    return true;
  }
}

/** The `operator` of a node that is a number. */
export const LEAF = -1;

const SYNTAX = OPERATORS.map((sign) => ARITHMETIC[sign]);

/**
 * Reads a program as a tree of legal steps. Primitives are the puzzle's numbers in order, then the allowed
 * operators. Each node is known by the position of its gene.
 */
export class Decoder {
  readonly numbers = Float64Array.from(this.given);
  /** By primitive: its operator's position in OPERATORS, or LEAF. */
  readonly operatorOf = operatorCodes(this.given.length, this.rules);
  /** The reverse, with -1 for an operator that is not allowed. */
  readonly primitiveOfOperator = OPERATORS.map((_, code) => this.operatorOf.indexOf(code));
  private readonly capacity = 2 * this.given.length;
  readonly values = new Registers(this.capacity + 1, this.rules);
  /** A slot past the nodes, for a caller's own arithmetic. */
  readonly spareRegister = this.capacity;
  readonly operators = new Int8Array(this.capacity);
  /** A leaf's `left` is the position of its number in the puzzle. */
  readonly left = new Int32Array(this.capacity);
  readonly right = new Int32Array(this.capacity);
  /** A bit for each number under the node. */
  readonly used = new Int32Array(this.capacity);
  readonly operations = new Int32Array(this.capacity);
  private readonly pairs = new Int32Array(this.capacity);
  /** Whether the numbers under the node are out of the given order. */
  private readonly disordered = new Uint8Array(this.capacity);
  /** The nodes of the last program, operands first. */
  readonly nodes = new Int32Array(this.capacity);
  nodeCount: number = 0;
  /** Those of them that are no numbers. */
  readonly steps = new Int32Array(this.capacity);
  stepCount: number = 0;
  /** Values are whole, and no rule limits parentheses or order. */
  readonly isPlain =
    this.rules.values !== 'rational' && this.rules.maxParentheses === null && !this.rules.keepOrder;
  private readonly stack = new Int32Array(this.capacity);
  private readonly swaps = this.lenient && !this.rules.keepOrder;
  private readonly skips = this.lenient && this.rules.use === 'any';
  private readonly sorts = this.lenient && this.rules.keepOrder;

  constructor(
    private readonly given: number[],
    private readonly rules: Rules,
    private readonly lenient: boolean,
  ) {}

  /** The root node, or -1 if a step is illegal. The nodes before that step are still listed. */
  decode(program: Genome): number {
    const { genes, length } = program;
    const { stack, operatorOf, values, numbers, operators, left, right, used, operations, nodes } = this;
    const { numerators } = values;
    let unplaced = this.sorts ? this.numbersIn(program) : 0;
    let depth = 0;
    let count = 0;
    this.stepCount = 0;
    for (let node = 0; node < length; node++) {
      const primitive = primitiveOf(genes[node]);
      const operator = operatorOf[primitive];
      if (operator === LEAF) {
        const number = unplaced === 0 ? primitive : 31 - Math.clz32(unplaced & -unplaced);
        unplaced &= unplaced - 1;
        numerators[node] = numbers[number];
        left[node] = number;
        used[node] = 1 << number;
        operations[node] = 0;
      } else {
        let second = stack[--depth];
        let first = stack[--depth];
        if (!values.apply(operator, first, second, node)) {
          const reversible = this.swaps && (operator === SUBTRACT || operator === DIVIDE);
          if (!(reversible && values.apply(operator, second, first, node))) {
            this.nodeCount = count;
            if (!this.skips) return -1;
            depth++;
            continue;
          }
          second = first;
          first = stack[depth + 1];
        }
        this.steps[this.stepCount++] = node;
        left[node] = first;
        right[node] = second;
        used[node] = used[first] | used[second];
        operations[node] = operations[first] + operations[second] + 1;
      }
      operators[node] = operator;
      if (!this.isPlain) this.annotate(node);
      nodes[count++] = node;
      stack[depth++] = node;
    }
    this.nodeCount = count;
    return stack[0];
  }

  /** How many of the rules on whole expressions a node breaks, counting each missing number and extra pair. */
  violations(node: number): number {
    const { use, maxParentheses } = this.rules;
    const missing = use === 'all' ? this.numbers.length - 1 - this.operations[node] : 0;
    const extraPairs = maxParentheses === null ? 0 : Math.max(0, this.pairs[node] - maxParentheses);
    return missing + extraPairs + this.disordered[node];
  }

  expressionAt(node: number): Expression {
    const { operators, left, right } = this;
    if (operators[node] === LEAF) return tree(this.numbers[left[node]]);
    return tree(OPERATORS[operators[node]], this.expressionAt(left[node]), this.expressionAt(right[node]));
  }

  private numbersIn({ genes, length }: Genome): number {
    let present = 0;
    for (let position = 0; position < length; position++) {
      const primitive = primitiveOf(genes[position]);
      if (this.operatorOf[primitive] === LEAF) present |= 1 << primitive;
    }
    return present;
  }

  /** Notes what only fractions and the rules on whole expressions need. Other runs would take a tenth longer. */
  private annotate(node: number): void {
    const { used, disordered, pairs } = this;
    const operator = this.operators[node];
    if (operator === LEAF) {
      this.values.denominators[node] = 1;
      pairs[node] = disordered[node] = 0;
      return;
    }
    const [left, right] = [this.left[node], this.right[node]];
    if (this.rules.maxParentheses !== null)
      pairs[node] =
        this.pairsAsOperand(left, operator, 'left') + this.pairsAsOperand(right, operator, 'right');
    const crosses = this.rules.keepOrder && used[left] > (used[right] & -used[right]);
    disordered[node] = disordered[left] | disordered[right] | Number(crosses);
  }

  private pairsAsOperand(node: number, parent: number, side: 'left' | 'right'): number {
    const operator = this.operators[node];
    if (operator === LEAF) return 0;
    return this.pairs[node] + Number(needsParentheses(SYNTAX[parent], SYNTAX[operator], side));
  }
}

/** For each primitive, its operator's position in OPERATORS, or LEAF. */
export function operatorCodes(numberCount: number, rules: Rules): Int8Array {
  const allowed = OPERATORS.flatMap((sign, code) => (rules.operators.includes(sign) ? [code] : []));
  return Int8Array.from([...Array<number>(numberCount).fill(LEAF), ...allowed]);
}
