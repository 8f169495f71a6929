import { formatCount } from '../../../format.js';
import type { Expression } from '../expression.js';
import type { Operator } from '../rules.js';
import type { BackwardSearch } from './backward-search.js';
import type { Entry } from './entries.js';
import { MAX_COUNTED_SOLUTIONS, MAX_SOLUTION_STEPS, TooManySolutions } from './limits.js';
import type { Grouping } from './sameness.js';
import type { Value } from './values.js';

export interface Group {
  /** The first member found, and so a shortest one. */
  expression: Expression;
  trees: number;
}

type Groups<Key> = Map<Key, Group>;

interface Operand<Key> {
  value: Value;
  groups: Groups<Key>;
}

function tooMany(limit: string): TooManySolutions {
  return new TooManySolutions(
    `This puzzle has too many solutions to go through: the limit is ${limit}. ` +
      'Use fewer numbers or stricter rules, or ask for the best solution alone.',
  );
}

/** Groups are merged at every node of an expression, so that repeats are dropped before they multiply. */
class Grouper<Key> {
  private readonly operands = new Map<Entry, Operand<Key>>();
  private steps = 0;

  constructor(
    private readonly search: BackwardSearch,
    private readonly grouping: Grouping<Key>,
    private readonly dropsOnes: boolean,
    private readonly maxSteps: number,
  ) {}

  /** Adds the expressions of the match that the search is showing. */
  addMatch(solutions: Groups<Key>, entry: Entry, depth: number): void {
    let { groups } = this.operandOf(entry);
    if (depth === 0) for (const [key, group] of groups) this.add(solutions, key, { ...group });
    for (let level = depth; level > 0; level--) {
      const { move, known, value } = this.search.goals[level];
      const [below, beside] = [{ value, groups }, this.operandOf(known)];
      groups = level === 1 ? solutions : new Map();
      if (move.knownOnLeft) this.join(groups, move.operator, beside, below);
      else this.join(groups, move.operator, below, beside);
    }
  }

  private operandOf(entry: Entry): Operand<Key> {
    const remembered = this.operands.get(entry);
    if (remembered !== undefined) return remembered;
    const { entries } = this.search.tables;
    const groups: Groups<Key> = new Map();
    const derivations = entries.derivationsOf(entry);
    const number = entries.doubles[entry];
    if (derivations.length === 0)
      groups.set(this.grouping.ofNumber(number), { expression: number, trees: 1 });
    for (const { operator, left, right } of derivations) {
      this.join(groups, operator, this.operandOf(left), this.operandOf(right));
    }
    const operand = { value: entries.exactValue(entry), groups };
    this.operands.set(entry, operand);
    return operand;
  }

  private join(groups: Groups<Key>, operator: Operator, left: Operand<Key>, right: Operand<Key>): void {
    this.steps += 1 + left.groups.size * right.groups.size;
    if (this.steps > this.maxSteps) throw tooMany(`${formatCount(this.maxSteps)} partial ones`);
    const byOne =
      operator === '*' ? left.value === 1 || right.value === 1 : operator === '/' && right.value === 1;
    if (byOne && this.dropsOnes) return;
    for (const [leftKey, leftGroup] of left.groups) {
      for (const [rightKey, rightGroup] of right.groups) {
        this.add(groups, this.grouping.join(operator, leftKey, rightKey), {
          expression: { operator, left: leftGroup.expression, right: rightGroup.expression },
          trees: leftGroup.trees * rightGroup.trees,
        });
      }
    }
  }

  private add(groups: Groups<Key>, key: Key, group: Group): void {
    const earlier = groups.get(key);
    if (earlier !== undefined) earlier.trees += group.trees;
    else if (groups.size < MAX_COUNTED_SOLUTIONS) groups.set(key, group);
    else throw tooMany(formatCount(MAX_COUNTED_SOLUTIONS));
  }
}

/** Every exact solution, in groups, shortest first. The search's hand must match `grouping.everyTree`. */
export function solutionGroups<Key>(
  search: BackwardSearch,
  target: number,
  grouping: Grouping<Key>,
  maxSteps = MAX_SOLUTION_STEPS,
): Groups<Key> {
  const mayLeaveOut = search.hand.fewest < search.hand.numbers.length;
  const grouper = new Grouper(search, grouping, mayLeaveOut && !grouping.everyTree, maxSteps);
  const solutions: Groups<Key> = new Map();
  search.run(target, target, (value, entry, depth) => {
    if (value === target) grouper.addMatch(solutions, entry, depth);
    return false;
  });
  return solutions;
}
