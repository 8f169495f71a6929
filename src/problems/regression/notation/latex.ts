import type { Formula } from '../formula/formula.js';
import { type Dialect, infixOf, type Naming } from './infix.js';

const SYMBOL_NAMES: Record<string, string> = {
  '\\': 'textbackslash',
  '^': 'textasciicircum',
  '~': 'textasciitilde',
  '<': 'textless',
  '>': 'textgreater',
  '|': 'textbar',
};

/** pdfLaTeX has Greek letters only in mathematics, by name. These are in the order of Unicode, from α. */
const GREEK =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon phi chi psi omega'.split(
    ' ',
  );

function greekCommand(letter: string): string {
  const name = GREEK[letter.toLowerCase().charCodeAt(0) - 'α'.charCodeAt(0)];
  return `\\${letter === letter.toLowerCase() ? name : name[0].toUpperCase() + name.slice(1)}`;
}

function textLatex(text: string): string {
  const escaped = text.replace(/[\\^~<>|]|([#$%&_{}])|\s/g, (character, simple) => {
    if (simple) return `\\${character}`;
    return SYMBOL_NAMES[character] ? `\\${SYMBOL_NAMES[character]}{}` : ' ';
  });
  return text === '' ? '' : `\\textrm{${escaped}}`;
}

/** `x` and `x1` are set as symbols, and any other name as text. */
function nameLatex(name: string): string {
  const symbol = /^([a-z])_?(\d*)$/i.exec(name);
  if (symbol && !name.endsWith('_')) return symbol[2] ? `${symbol[1]}_{${symbol[2]}}` : symbol[1];
  return name
    .split(/([α-ξπ-ωΓΔΘΛΞΠΣΥΦΨΩ])/)
    .map((part, index) => (index % 2 === 1 ? greekCommand(part) : textLatex(part)))
    .join('');
}

const group = (inner: string): string => `\\left(${inner}\\right)`;

const LATEX: Dialect = {
  name: nameLatex,
  number: (value) =>
    String(value).replace(
      /^(-?)(.*)e\+?(-?\d+)$/,
      (_, sign, digits, power) => `${sign}{${digits} \\times 10^{${power}}}`,
    ),
  call: (operator, operand) =>
    operator === 'sqrt' ? `\\sqrt{${operand}}` : `\\${operator === 'log' ? 'ln' : operator}${group(operand)}`,
  group,
  times: '\\cdot',
  fraction: (numerator, denominator) => `\\frac{${numerator}}{${denominator}}`,
};

/** An equation for LaTeX's mathematics mode. It needs no package. */
export function formulaLatex(formula: Formula, naming: Naming & { targetName: string }): string {
  return `${nameLatex(naming.targetName)} = ${infixOf(formula, LATEX, naming)}`;
}
