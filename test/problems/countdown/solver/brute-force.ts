// Writes out every expression and judges each from the wording of the rules. It shares no code with the solver.
import fc from 'fast-check';

const abs = (n) => (n < 0n ? -n : n);
const gcd = (a, b) => (b === 0n ? abs(a) : gcd(b, a % b));
const reduced = (n, d) => [n / gcd(n, d), d / gcd(n, d)].map((term) => (d < 0n ? -term : term));

function apply(operator, [a, b], [c, d]) {
  if (operator === '+') return reduced(a * d + c * b, b * d);
  if (operator === '-') return reduced(a * d - c * b, b * d);
  if (operator === '*') return reduced(a * c, b * d);
  return c === 0n ? null : reduced(a * d, b * c);
}

function allowed([n, d], values) {
  if (values === 'rational') return true;
  return d === 1n && (values === 'integer' || n > 0n || (n === 0n && values === 'non-negative'));
}

const leaf = (number) => ({
  tree: number,
  text: String(number),
  value: [BigInt(number), 1n],
  rank: 3,
  operators: '',
  byOne: false,
});

function join(operator, left, right, rules) {
  const value = apply(operator, left.value, right.value);
  if (value === null || !allowed(value, rules.values)) return [];
  const rank = '+-'.includes(operator) ? 1 : 2;
  const wrap = (operand, needed) => (needed ? `(${operand.text})` : operand.text);
  const text = `${wrap(left, left.rank < rank)} ${operator} ${wrap(right, right.rank <= rank)}`;
  const operators = left.operators + right.operators + operator;
  if (rules.eachOperatorOnce && new Set(operators).size < operators.length) return [];
  if (text.split('(').length - 1 > (rules.maxParentheses ?? Infinity)) return [];
  const isOne = (operand) => operand.value[0] === operand.value[1];
  const byOne =
    left.byOne || right.byOne || (rank === 2 && isOne(right)) || (operator === '*' && isOne(left));
  return [{ tree: { operator, left: left.tree, right: right.tree }, text, value, rank, operators, byOne }];
}

function* arrangements(numbers, rules, chosen = []) {
  if (chosen.length > 0 && (rules.use === 'any' || numbers.length === 0)) yield chosen;
  for (const [index, number] of numbers.entries()) {
    if (rules.keepOrder && rules.use === 'all' && index > 0) return;
    const rest = rules.keepOrder ? numbers.slice(index + 1) : numbers.toSpliced(index, 1);
    yield* arrangements(rest, rules, [...chosen, number]);
  }
}

/** Every legal expression, each tree once. */
export function everyExpression(numbers, rules) {
  const known = new Map();
  const over = (row) => {
    if (row.length === 1) return [leaf(row[0])];
    if (!known.has(row.join())) {
      const cuts = row
        .slice(1)
        .map((_, index) => [over(row.slice(0, index + 1)), over(row.slice(index + 1))]);
      const pairs = cuts.flatMap(([lefts, rights]) =>
        lefts.flatMap((left) => rights.map((right) => [left, right])),
      );
      known.set(
        row.join(),
        pairs.flatMap(([left, right]) =>
          [...rules.operators].flatMap((sign) => join(sign, left, right, rules)),
        ),
      );
    }
    return known.get(row.join());
  };
  const rows = new Map([...arrangements(numbers, rules)].map((row) => [row.join(), row]));
  return [...rows.values()].flatMap(over);
}

/** Negative where `a` is the better answer: closer, then shorter. */
export function compareAnswers(a, b, target) {
  const gap = ({ value: [n, d] }, other) => abs(n - BigInt(target) * d) * other.value[1];
  return Math.sign(Number(gap(a, b) - gap(b, a))) || a.operators.length - b.operators.length;
}

/** The exact value of a tree with other values in place of its numbers. */
export function valueWith(tree, substitute) {
  if (typeof tree === 'number') return [substitute(tree), 1n];
  return apply(tree.operator, valueWith(tree.left, substitute), valueWith(tree.right, substitute));
}

export const anyRules = fc.record({
  preset: fc.constant('countdown'),
  use: fc.constantFrom('any', 'all'),
  values: fc.constantFrom('positive', 'non-negative', 'integer', 'rational'),
  operators: fc.oneof(
    fc.constant('+-*/'),
    fc.constant('+-*/'),
    fc.subarray([...'+-*/'], { minLength: 1 }).map((signs) => signs.join('')),
  ),
  eachOperatorOnce: fc.constantFrom(false, false, false, true),
  keepOrder: fc.constantFrom(false, false, false, true),
  maxParentheses: fc.constantFrom(null, null, null, null, 0, 1, 2),
});

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const huge = fc.constantFrom(
  94_906_267,
  100_000_007,
  2 ** 32,
  2 ** 52,
  2 ** 52 + 1,
  2 ** 53 - 2,
  2 ** 53 - 1,
);

/** Any rules, with zeros, equal numbers, huge numbers and targets far out of reach. */
export function anyGame(minLength, maxLength) {
  const listOf = (number) =>
    between(minLength, maxLength).chain((length) =>
      fc.array(number, { minLength: length, maxLength: length }),
    );
  const numbers = fc.oneof(
    listOf(between(0, 4)),
    listOf(between(0, 13)),
    listOf(between(1, 100)),
    listOf(fc.oneof(between(0, 5), huge)),
  );
  const target = fc.oneof(between(-5, 12), between(-30, 60), between(0, 2000), huge);
  return fc.tuple(anyRules, numbers, target).map(([rules, numbers, target]) => {
    const least = rules.values === 'positive' ? 1 : 0;
    const signed = rules.values === 'integer' || rules.values === 'rational';
    const puzzle = {
      numbers: numbers.map((number) => Math.max(number, least)),
      target: signed ? target : Math.max(Math.abs(target), least),
    };
    return { rules, puzzle };
  });
}
