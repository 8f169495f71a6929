import { formatNumber } from '../../../format.js';

/** A tick or a tooltip's value, short at any magnitude. */
export function formatValue(value: number): string {
  const size = Math.abs(value);
  const extreme = size >= 1e7 || (size > 0 && size < 1e-4);
  return extreme ? Number(value.toPrecision(3)).toExponential().replace('+', '') : formatNumber(value);
}

/** Only a whole share makes 100%. */
export function formatShare(share: number): string {
  return `${formatNumber(share < 1 ? Math.min(share * 100, 99.9) : 100)}%`;
}

/** Breaks text into lines that fit: after a space or a comma where it can, else anywhere. */
export function wrap(text: string, fits: (line: string) => boolean): string[] {
  const words = text.split(/(?<= |,(?=\D))/);
  const pieces = words.flatMap((word) => (fits(word.trimEnd()) ? [word] : [...word]));
  const lines = [''];
  for (const piece of pieces) {
    if (fits((lines.at(-1) + piece).trimEnd())) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}
