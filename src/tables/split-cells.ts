import Papa from 'papaparse';

/** A space as the delimiter stands for any run of blanks. Null while a quoted cell is open or broken. */
export function splitCells(text: string, delimiter: string): string[] | null {
  if (delimiter === ' ') return Array.from(text.matchAll(/"([^"]*)"|\S+/g), (match) => match[1] ?? match[0]);
  if (!text.includes('"')) return text.split(delimiter);
  // People put a space after the delimiter, which would hide the quote that opens a cell.
  const tight = text.replace(/^ +"/, '"').replaceAll(`${delimiter} "`, `${delimiter}"`).replace(/" +$/, '"');
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: '\n' });
  return errors.length === 0 && data.length === 1 ? data[0] : null;
}
