import type { Formula } from '../formula/formula.js';
import { type Dialect, infixOf, type Naming, PLAIN_DIALECT } from './infix.js';

/** A string in both languages, which also ends no line and no `<script>` element. */
function stringLiteral(text: string): string {
  return JSON.stringify(text).replace(
    /[<\u0085\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A column is looked up in a row, so that its name never has to pass for an identifier. */
function dialectWith(library: string): Dialect {
  return {
    ...PLAIN_DIALECT,
    name: (name) => `row[${stringLiteral(name)}]`,
    call: (operator, operand) => `${library}.${operator}(${operand})`,
  };
}

/** A function of an object that has the columns' names as its keys. */
export function formulaJavaScript(formula: Formula, naming?: Naming): string {
  return `(row) => ${infixOf(formula, dialectWith('Math'), naming)}`;
}

/** A function of a dictionary or a whole data frame. It needs `import numpy as np`. */
export function formulaPython(formula: Formula, naming?: Naming): string {
  // Python would take a number with no point for an integer, which NumPy holds in 64 bits.
  const number = (value: number): string => String(value).replace(/^-?\d+$/, '$&.0');
  return `lambda row: ${infixOf(formula, { ...dialectWith('np'), number }, naming)}`;
}
