import { InputError } from '../../../errors.js';
import { listText } from '../../../format.js';
import { quote } from '../../../tables/cells.js';
import { call, type Formula, isNumber, leaf, MAX_FORMULA_SIZE, sizeOf } from './formula.js';
import { OPERATOR_TABLE, OPERATORS, type OperatorName } from './operators.js';

/** A number, a name in quotes, a name such as `Sepal.Length`, or a sign. */
const TOKEN =
  /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|"(?:[^"\\]|\\.)+"|'[^']+'|`[^`]+`|[\p{L}_][\p{L}\p{M}\p{Nd}₀-₉_.]*|\*\*|\S/gu;
const NAME = /^(?:[\p{L}_]|["'`].)/u;
/** What people and other languages write for our signs and functions. */
const SPELLINGS = new Map(
  Object.entries({ '**': '^', '−': '-', '×': '*', '·': '*', '÷': '/', '[': '(', ']': ')', '~': '=' }),
);
const FUNCTION_NAMES = new Map(Object.entries({ ln: 'log', arctan: 'atan', pow: '^' }));
const negated = (x: Formula): Formula => call('*', leaf(-1), x);
/** Functions that are no operators, written out in those. */
const DEFINED = new Map<string, (x: Formula) => Formula>([
  ['log10', (x) => call('/', call('log', x), leaf(Math.LN10))],
  ['log2', (x) => call('/', call('log', x), leaf(Math.LN2))],
  ['tan', (x) => call('/', call('sin', x), call('cos', x))],
  ['sinh', (x) => call('/', call('-', call('exp', x), call('exp', negated(x))), leaf(2))],
  ['cosh', (x) => call('/', call('+', call('exp', x), call('exp', negated(x))), leaf(2))],
]);
const POWERS = new Map(Object.entries({ '²': 2, '³': 3 }));

function limited(formula: Formula): Formula {
  if (sizeOf(formula) <= MAX_FORMULA_SIZE) return formula;
  throw new InputError(`written out, it may have ${MAX_FORMULA_SIZE} nodes at most.`);
}

/** A formula as people type it, whose leaves are numbers and names. `left` is the name before any `=`. */
export function parseInfix(text: string): { left?: string; formula: Formula } {
  const matches = [...text.matchAll(TOKEN)];
  if (matches.length > MAX_FORMULA_SIZE)
    throw new InputError(`it may have ${MAX_FORMULA_SIZE} numbers, names and signs at most.`);
  const tokens = matches.map(([token]) => SPELLINGS.get(token) ?? token);
  // The left side is a name, perhaps with a unit or an argument, as in `N(t) =`.
  const equals = tokens[1] === '(' ? tokens.indexOf(')') + 1 : 1;
  const left = tokens[equals] === '=' ? text.slice(0, matches[equals].index).trim() : undefined;
  let at = left === undefined ? 0 : equals + 1;

  const takes = (...signs: string[]): boolean => signs.includes(tokens[at]) && ++at > 0;
  const unquoted = (name: string): string =>
    /^["'`]/.test(name) ? name.slice(1, -1).replace(/\\(["\\])/g, '$1') : name;
  function missing(what: string): InputError {
    const match = matches[at];
    const place = match ? `before ${quote(match[0])}, at character ${match.index + 1}` : 'at the end';
    return new InputError(`${what} is missing ${place}.`);
  }
  function closed<Inner>(inner: Inner): Inner {
    if (takes(')')) return inner;
    throw missing(at < tokens.length ? 'an operator such as * or a ")"' : 'a ")"');
  }

  function applied(written: string): Formula {
    const bare = written.toLowerCase().replace(/^(?:np|numpy|math)\./, '');
    const defined = DEFINED.get(bare);
    if (defined) return closed(limited(defined(sum())));
    const name = (FUNCTION_NAMES.get(bare) ?? bare) as OperatorName;
    if (!OPERATORS.includes(name)) {
      const functions = listText([...OPERATORS.filter((each) => NAME.test(each)), ...DEFINED.keys()]);
      throw new InputError(
        `${quote(written)} is not among the functions ${functions}. To multiply, write *. If it starts the name of a column, put that in quotes.`,
      );
    }
    const operands = [sum()];
    while (takes(',')) operands.push(sum());
    const { arity } = OPERATOR_TABLE[name];
    if (operands.length === arity) return closed(call(name, ...operands));
    throw new InputError(`${quote(written)} takes ${arity === 1 ? 'one operand' : 'two operands'}.`);
  }

  function atom(): Formula {
    const token = tokens[at] ?? '';
    if (takes('(')) return closed(sum());
    if (!isNumber(token) && !NAME.test(token)) throw missing('a number or a name');
    at++;
    if (isNumber(token)) return leaf(Number(token));
    return takes('(') ? applied(token) : leaf(unquoted(token));
  }

  /** As in mathematics, -x^2 is -(x^2), and a^b^c is a^(b^c). */
  function factor(): Formula {
    if (takes('+')) return factor();
    if (takes('-')) return negated(factor());
    const base = atom();
    const raised = POWERS.get(tokens[at]);
    if (raised && takes(tokens[at])) return call('^', base, leaf(raised));
    return takes('^') ? call('^', base, factor()) : base;
  }

  function chain(operand: () => Formula, ...signs: OperatorName[]): Formula {
    let chained = operand();
    while (takes(...signs)) chained = call(tokens[at - 1] as OperatorName, chained, operand());
    return chained;
  }
  const sum = (): Formula => chain(() => chain(factor, '*', '/'), '+', '-');

  const formula = limited(sum());
  if (at < tokens.length) throw missing(tokens[at] === ')' ? 'a "("' : 'an operator such as *');
  return { left: left && unquoted(left), formula };
}
