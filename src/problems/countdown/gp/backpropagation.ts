import type { Child } from '../../../engine/operators.js';
import type { Random } from '../../../engine/random.js';
import { Score } from '../../../engine/task.js';
import { OPERATORS, type Puzzle, type Rules } from '../rules.js';
import { type Decoder, LEAF, operatorCodes } from './decoder.js';
import { ExpressionStore, NONE } from './expression-store.js';
import { ADD, DIVIDE, MULTIPLY, SUBTRACT } from './registers.js';

export const KNOBS = { wrap: 0.3, stop: 0.4, near: 0.1 };

/**
 * Semantic backpropagation. It walks one path down the program scored last, inverting each step to learn
 * what value a node would need for the whole to hit the target, and looks that one value up in the store.
 */
export class Backpropagation {
  private readonly puzzle: Puzzle;
  private readonly usesAll: boolean;
  private readonly decoder: Decoder;
  private readonly random: Random;
  private readonly store: ExpressionStore;
  private readonly primitiveOfOperator: number[];
  private readonly allowed: number[];
  /** The register that holds the needed value. */
  private readonly need: number;
  private root: number = -1;
  private maxOperations: number = 0;
  private closest: number = Infinity;
  private scoringOwnSuggestion: boolean = false;

  constructor(puzzle: Puzzle, rules: Rules, decoder: Decoder, random: Random) {
    const codes = operatorCodes(puzzle.numbers.length, rules);
    this.puzzle = puzzle;
    this.usesAll = rules.use === 'all';
    this.decoder = decoder;
    this.random = random;
    this.primitiveOfOperator = OPERATORS.map((_, code) => codes.indexOf(code));
    this.allowed = [...codes].filter((code) => code !== LEAF);
    this.store = new ExpressionStore(decoder, this.primitiveOfOperator);
    this.need = decoder.firstSpareRegister;
  }

  /** Takes note of the program that was just scored. */
  observe(score: Float64Array, maxOperations: number): void {
    this.store.learn(maxOperations - 1);
    this.maxOperations = maxOperations;
    // A suggestion that missed would only lead to itself again.
    this.root = this.scoringOwnSuggestion ? -1 : score[Score.root];
    this.scoringOwnSuggestion = false;
    if (score[Score.error] < this.closest) this.closest = score[Score.error];
  }

  suggest(child: Child): boolean {
    const { decoder, random, need, root } = this;
    if (root < 0) return false;
    this.root = -1;
    decoder.values.numerators[need] = this.puzzle.target;
    decoder.values.denominators[need] = 1;

    let node = root;
    while (decoder.operators[node] !== LEAF && !random.chance(node === root ? KNOBS.wrap : KNOBS.stop)) {
      const toLeft = random.chance(0.5);
      if (this.invert(decoder.operators[node], toLeft, toLeft ? decoder.right[node] : decoder.left[node]))
        node = toLeft ? decoder.left[node] : decoder.right[node];
      else if (
        this.invert(decoder.operators[node], !toLeft, !toLeft ? decoder.right[node] : decoder.left[node])
      )
        node = !toLeft ? decoder.left[node] : decoder.right[node];
      else break;
    }
    let taken = decoder.used[root];
    let kept = decoder.operations[root] + 1;
    let operator = LEAF;
    let holeOnLeft = false;
    if (node === root || (kept <= this.maxOperations && random.chance(KNOBS.near))) {
      let tries = 0;
      do {
        if (tries++ > 8) return false;
        operator = random.pick(this.allowed);
        holeOnLeft = random.chance(0.5);
      } while (!this.invert(operator, holeOnLeft, node));
    } else {
      taken &= ~decoder.used[node];
      kept -= decoder.operations[node] + 1;
    }
    const room = this.maxOperations - kept;
    const entry = this.store.find(need, taken, this.usesAll ? room : 0, room);
    if (entry === NONE) return false;
    this.write(root, child, node, entry, operator, holeOnLeft);
    this.scoringOwnSuggestion = true;
    return true;
  }

  /** Turns the value needed of a step into the value needed of one operand, given the other. */
  private invert(operator: number, ofLeft: boolean, other: number): boolean {
    const { need } = this;
    const { values } = this.decoder;
    if (operator === ADD) return values.apply(SUBTRACT, need, other, need);
    if (operator === MULTIPLY) return values.apply(DIVIDE, need, other, need);
    if (ofLeft) return values.apply(operator === SUBTRACT ? ADD : MULTIPLY, need, other, need);
    return values.apply(operator, other, need, need);
  }

  private write(
    node: number,
    child: Child,
    hole: number,
    entry: number,
    operator: number,
    holeOnLeft: boolean,
  ): void {
    const { decoder } = this;
    if (node === hole) {
      if (operator === LEAF || holeOnLeft) this.store.write(entry, child);
      if (operator === LEAF) return;
      this.write(node, child, -1, entry, operator, holeOnLeft);
      if (!holeOnLeft) this.store.write(entry, child);
      child.push(this.primitiveOfOperator[operator]);
    } else if (decoder.operators[node] === LEAF) {
      child.push(decoder.left[node]);
    } else {
      this.write(decoder.left[node], child, hole, entry, operator, holeOnLeft);
      this.write(decoder.right[node], child, hole, entry, operator, holeOnLeft);
      child.push(this.primitiveOfOperator[decoder.operators[node]]);
    }
  }
}
