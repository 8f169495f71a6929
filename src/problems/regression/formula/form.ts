import { distance } from 'fastest-levenshtein';
import { postorder } from '../../../engine/program-tree.js';
import { InputError, withPlace } from '../../../errors.js';
import { listNames, plainName, quote } from '../../../tables/cells.js';
import type { DataSet } from '../data/data-set.js';
import { MAX_TUNED } from '../fitting/levenberg-marquardt.js';
import { call, type Formula, leaf, variablesOf } from './formula.js';
import { parseInfix } from './parse-infix.js';

/** The positions in a formula's postfix at which one number stands. */
export type Places = readonly number[];

/** A formula that is known but for some numbers. */
export interface Form {
  formula: Formula;
  parameters: { name: string; places: Places; start?: number }[];
}

export function withValues({ formula, parameters }: Form, values: readonly number[]): Formula {
  const copyOf = ({ label, children }: Formula): Formula => ({ label, children: children.map(copyOf) });
  const filled = copyOf(formula);
  const nodes = postorder(filled);
  for (const [index, { places }] of parameters.entries())
    for (const place of places) nodes[place].label = values[index];
  return filled;
}

export const readForm = (text: string): ReturnType<typeof parseInfix> =>
  withPlace('The formula', () => parseInfix(text));

/** A column goes by its header, by that without its unit or a text column's value, or by that with `_` for its spaces. */
const isNameOf = (name: string, column: string): boolean =>
  [column, column.replace(/\s*[([=].*/s, '')].some(
    (header) => name === header || name === header.trim().replace(/\s+/g, '_'),
  );

/** `mass0` beside `mass` is a parameter, and so is `T` beside `t` where the formula holds both. */
function mayMean(name: string, column: string, isUsed: boolean): boolean {
  const [typed, header] = [name, column].map((each) => plainName(each) || each);
  if (header.length < 3) return typed === header && !isUsed;
  if (typed !== header && typed.replace(/\d+$/, '') === header.replace(/\d+$/, '')) return false;
  const sorted = (text: string): string => [...text].sort().join('');
  const slips = sorted(typed) === sorted(header) ? 2 : Math.min(2, Math.floor(header.length / 4));
  return distance(typed, header) <= slips;
}

/** The inputs that a formula names or misspells, so that a gap in any other costs no row. */
export function inputsOfForm<Column extends { name: string }>(
  inputs: Column[],
  text?: string,
  leftOut: Column[] = [],
): Column[] {
  const names = text === undefined ? [] : variablesOf(readForm(text).formula);
  const lost = leftOut.find(({ name }) => names.includes(name));
  if (lost)
    throw new InputError(
      `the formula holds ${quote(lost.name)}, a column that is no input. If it is a parameter, give it another name.`,
    );
  const named = inputs.filter((input) =>
    names.some(
      (name) =>
        isNameOf(name, input.name) || name.startsWith(`${input.name}=`) || mayMean(name, input.name, false),
    ),
  );
  return named.length > 0 ? named : inputs;
}

/** Reads `text`, in which a name that is no column is a parameter. */
export function formOf(text: string, starts: Record<string, number>, data: DataSet): Form {
  const { left, formula: typed } = readForm(text);
  const { names: columns, variables, targetName } = data;
  const names = variablesOf(typed);
  if (left !== undefined && !isNameOf(left, targetName) && !mayMean(left, targetName, false))
    throw new InputError(`The formula gives ${quote(left)}, but the target is ${quote(targetName)}.`);
  const columnOf = (name: string): number => {
    const found = columns.includes(name) ? [name] : columns.filter((column) => isNameOf(name, column));
    if (found.length < 2) return columns.indexOf(found[0]);
    throw new InputError(
      `The formula's ${quote(name)} may be any of ${listNames(found)}. Write the one that you mean, in quotes.`,
    );
  };
  const isFree = (name: string): boolean => columnOf(name) < 0 && !Object.hasOwn(starts, name);

  const parameters: Form['parameters'] = [];
  const standIns = new Map<Formula, string>();
  const resolved = ({ label, children }: Formula): Formula => {
    if (label === '^' && children[0].label === 'e' && isFree('e')) return call('exp', resolved(children[1]));
    if (typeof label === 'number' || children.length > 0) return { label, children: children.map(resolved) };
    if (columnOf(label) >= 0) return leaf(variables[columnOf(label)]);
    if (label === 'pi' || label === 'π') return leaf(Math.PI);
    const standIn = leaf(0);
    standIns.set(standIn, label);
    return standIn;
  };
  const formula = resolved(typed);
  const nodes = postorder(formula);
  for (const name of new Set(standIns.values())) {
    if (isNameOf(name, targetName))
      throw new InputError(
        `The formula holds the target ${quote(targetName)}. Write only what it equals, or choose another target.`,
      );
    const isUsed = (column: string): boolean => names.some((each) => isNameOf(each, column));
    const meant = isFree(name) && columns.find((column) => mayMean(name, column, isUsed(column)));
    if (meant)
      throw new InputError(
        `The formula's ${quote(name)} is no column. Did you mean ${quote(meant)}? If it is a parameter, give it another name or a starting value.`,
      );
    const places = [...nodes.keys()].filter((position) => standIns.get(nodes[position]) === name);
    parameters.push({ name, places, start: Object.hasOwn(starts, name) ? starts[name] : undefined });
  }

  const free = parameters.map(({ name }) => name);
  const stray = Object.keys(starts).find((name) => !free.includes(name));
  if (stray !== undefined)
    throw new InputError(
      `There is a starting value for ${quote(stray)}, which is no parameter of the formula.`,
    );
  if (free.length > 1 && variablesOf(formula).length === 0)
    throw new InputError(
      `The formula holds none of the inputs ${listNames(columns)}, so ${listNames(free)} would all be parameters.`,
    );
  if (free.length > MAX_TUNED) throw new InputError(`A formula may have ${MAX_TUNED} parameters at most.`);
  return { formula, parameters };
}
