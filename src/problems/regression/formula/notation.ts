import { type Notation, toInfix } from '../../../engine/program-tree.js';
import { latexEscaped } from '../../../tables/latex-text.js';
import { caseMatters, inputNamed, levelsOf, placesOf } from '../data/categories.js';
import type { DataSet } from '../data/data-set.js';
import { call, type Formula, isProduct, isSum, leaf } from './formula.js';
import { OPERATOR_TABLE, OPERATORS, type Operator } from './operators.js';

/** What turns a variable back into its column's name. */
type Naming = Pick<DataSet, 'names' | 'variables' | 'categories'>;

/** How a language writes all but the operators. */
interface Leaves extends Pick<Notation, 'group'> {
  name(name: string): string;
  number(value: number): string;
  /** 1 where a text column has this one of its values, and 0 where it has another. By default, its name. */
  indicator?(column: string, level: string, levels: string[]): string;
}

/** The label of a leading minus, which is only ever printed. */
const MINUS = 'minus';

/** A term without the minus sign that it starts with, if it has one. */
function withoutSign(term: Formula): Formula | undefined {
  const { label, children } = term;
  if (typeof label === 'number') return label < 0 ? leaf(-label) : undefined;
  if (label === MINUS) return children[0];
  const first = isProduct(term) ? withoutSign(children[0]) : undefined;
  return first && { label, children: [first, children[1]] };
}

/** a + -2 * b as a - 2 * b, and -1 * a as -a. Moving a sign rounds nothing. */
function withSignsMoved(formula: Formula): Formula {
  const children = formula.children.map(withSignsMoved);
  if (formula.label === '*' && children[0].label === -1) return { label: MINUS, children: [children[1]] };
  const unsigned = isSum(formula) && withoutSign(children[1]);
  return unsigned
    ? call(formula.label === '+' ? '-' : '+', children[0], unsigned)
    : { label: formula.label, children };
}

/** A negative number; and in LaTeX a fraction, or a number with a power of ten. */
const UNCLEAR_BASE = /^(-|\\frac|\{)/;

/** Every digit that the number needs, and a power of ten in place of a run of zeros: 2.5e19. */
export function numberText(value: number): string {
  const isPlain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
  return isPlain ? String(value) : value.toExponential().replace('+', '');
}

/** Read back from left to right, a writer's text makes the same steps as the formula, and so the same doubles. */
function writerOf(language: keyof Operator['notation'], { name, number, indicator, group }: Leaves) {
  const operators = Object.fromEntries(
    OPERATORS.map((each) => [each, OPERATOR_TABLE[each].notation[language]]),
  );
  // JavaScript refuses -a ** b.
  operators[MINUS] = { precedence: language === 'javascript' ? 3 : 2, write: ([a]) => `-${a}` };
  const variableText = (variable: string, naming?: Naming): string => {
    const input = inputNamed(
      naming?.names[naming.variables.indexOf(variable)] ?? variable,
      naming?.categories,
    );
    const levels = levelsOf(naming?.categories, input.column);
    return indicator && levels ? indicator(input.column, input.level as string, levels) : name(input.name);
  };
  return (formula: Formula, naming?: Naming): string =>
    toInfix(withSignsMoved(formula), {
      operators,
      group,
      leaf: (label) => (typeof label === 'number' ? number(label) : variableText(label, naming)),
      alsoGroups: (text, { label }, position) =>
        position > 0 || label === MINUS ? text.startsWith('-') : label === '^' && UNCLEAR_BASE.test(text),
    });
}

/** A header cell as it is shown, on one line. */
const tidied = (name: string): string => name.replace(/\s+/g, ' ').trim();

/** A name that could be misread as a part of a formula, such as `speed (m/s)`, is put in quotes. */
export function nameText(name: string): string {
  const shown = tidied(name);
  return /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u.test(shown) ? shown : JSON.stringify(shown);
}

/** The formula for people, with every digit of its numbers. */
export const formulaText = writerOf('text', { name: nameText, number: numberText });

/** Text as a literal of both languages, which ends no line and no `<script>` element. */
function literalOf(text: string): string {
  return JSON.stringify(text).replace(
    /[<\u0085\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A column is looked up in a row, so that its name never has to pass for an identifier. */
const cellOf = (name: string): string => `row[${literalOf(name)}]`;

/** Each text with its 1 or 0. Any other has no entry, and so gives NaN, as it gives no prediction. */
const codesOf = (level: string, levels: string[]): string[] =>
  [...placesOf(levels)].map(([text, place]) => `${literalOf(text)}: ${Number(levels[place] === level)}`);

const javascript = writerOf('javascript', {
  name: cellOf,
  number: numberText,
  indicator(column, level, levels) {
    const text = `String(${cellOf(column)}).trim()${caseMatters(levels) ? '' : '.toLowerCase()'}`;
    return `Number({ ${codesOf(level, levels).join(', ')} }[${text}])`;
  },
});

// NumPy's whole numbers overflow without a word, so every column and number is made a double.
const python = writerOf('python', {
  name: (name) => `np.float64(${cellOf(name)})`,
  number: (value) => numberText(value).replace(/^-?\d+$/, '$&.0'),
  indicator(column, level, levels) {
    const codes = codesOf(level, levels);
    // pandas reads the text None as NaN.
    if (levels.includes('None')) codes.push(`"nan": ${Number(level === 'None')}`);
    const text = `str(cell).strip()${caseMatters(levels) ? '' : '.lower()'}`;
    return `np.float64(np.vectorize(lambda cell: {${codes.join(', ')}}.get(${text}, np.nan), "d")(${cellOf(column)}))`;
  },
});

/** A function of an object that has the columns' names as its keys. */
export function formulaJavaScript(formula: Formula, naming?: Naming): string {
  return `(row) => ${javascript(formula, naming)}`;
}

/** A function of a dictionary or a whole data frame. It needs `import numpy as np`. */
export function formulaPython(formula: Formula, naming?: Naming): string {
  return `lambda row: ${python(formula, naming)}`;
}

/** `x` and `x1` are set as symbols, and any other name as text. */
function nameLatex(header: string): string {
  const name = tidied(header.replace(/\p{Cc}/gu, ' '));
  const symbol = /^([a-z])_?(\d*)$/i.exec(name);
  if (symbol && !name.endsWith('_')) return symbol[2] ? `${symbol[1]}_{${symbol[2]}}` : symbol[1];
  return `\\textrm{${latexEscaped(name)}}`;
}

const latex = writerOf('latex', {
  name: nameLatex,
  indicator: (column, level) => `\\left[${nameLatex(column)} = ${nameLatex(level)}\\right]`,
  number: (value) =>
    numberText(value).replace(
      /^(-?)(.*)e(-?\d+)$/,
      (_, sign, digits, power) => `${sign}{${digits} \\times 10^{${power}}}`,
    ),
  group: (inner) => `\\left(${inner}\\right)`,
});

/** An equation for LaTeX's mathematics mode. It needs no package. */
export function formulaLatex(formula: Formula, naming: Naming & { targetName: string }): string {
  return `${nameLatex(naming.targetName)} = ${latex(formula, naming)}`;
}

/** The equation as text and as LaTeX, and the formula as code. */
export function notationsOf(
  formula: Formula,
  naming: Naming & { targetName: string },
): Record<'text' | 'latex' | 'javascript' | 'python', string> {
  return {
    text: `${nameText(naming.targetName)} = ${formulaText(formula, naming)}`,
    latex: formulaLatex(formula, naming),
    javascript: formulaJavaScript(formula, naming),
    python: formulaPython(formula, naming),
  };
}
