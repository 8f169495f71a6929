import { formatNumber, inRows } from '../../format.js';

/** `1.5e-7`, with at most so many digits. */
export function exponential(value: number, digits: number): string {
  return Number(value.toPrecision(digits)).toExponential().replace('+', '');
}

/** A tick or a tooltip's value, short at any magnitude. */
export function formatValue(value: number): string {
  const size = Math.abs(value);
  const extreme = size >= 1e7 || (size > 0 && size < 1e-4);
  return extreme ? exponential(value, 3) : formatNumber(value);
}

/** Only a whole share makes 100%. */
export function formatShare(share: number): string {
  return `${formatNumber(share < 1 ? Math.min(share * 100, 99.9) : 100)}%`;
}

/** Breaks text into lines that fit: after a space or a comma where it can, else anywhere. */
export function wrap(text: string, fits: (line: string) => boolean): string[] {
  const words = text.split(/(?<= |,(?=\D))/);
  const pieces = words.flatMap((word) => (fits(word.trimEnd()) ? [word] : [...word]));
  const lineOf = (row: string[]): string => row.join('').trimEnd();
  return inRows(pieces, (row) => fits(lineOf(row))).map(lineOf);
}

const LONGEST_LABEL = 56;

const isTooLong = (name: string): boolean => [...name].length > LONGEST_LABEL;

/** A sweep's variants differ in their values, so their options' names can go. */
const valuesOnly = (name: string): string => name.replace(/(?<=[[,])[\w.]+=/g, '');

function cutInMiddle(name: string): string {
  if (!isTooLong(name)) return name;
  const characters = [...name];
  const half = LONGEST_LABEL / 2;
  return `${characters.slice(0, half - 1).join('')}…${characters.slice(-half).join('')}`;
}

/** Names cut to a length that a legend can hold, and numbered where that makes them alike. */
export function labelsFor(names: string[]): string[] {
  const lines = names.map((name) => name.replace(/[\s\p{Cc}]+/gu, ' '));
  // All variants lose their options' names or none does, so that they can be compared.
  const isCrowded = lines.some((line) => isTooLong(line) && valuesOnly(line) !== line);
  const labels = (isCrowded ? lines.map(valuesOnly) : lines).map(cutInMiddle);
  return labels.map((label, index) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} (${index + 1})`,
  );
}
