import { latexEscaped } from '../../../tables/latex-text.js';
import type { Formula } from '../formula/formula.js';
import { type Dialect, infixOf, type Naming } from './infix.js';

/** `x` and `x1` are set as symbols, and any other name as text. */
function nameLatex(name: string): string {
  const symbol = /^([a-z])_?(\d*)$/i.exec(name);
  if (symbol && !name.endsWith('_')) return symbol[2] ? `${symbol[1]}_{${symbol[2]}}` : symbol[1];
  return `\\textrm{${latexEscaped(name.replace(/[\s\p{Cc}]/gu, ' '))}}`;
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
