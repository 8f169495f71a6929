import { least } from 'd3-array';

/** Plain text, for the terminal, the page or a paper. */
export interface TextTable {
  header: string[];
  rows: string[][];
  /** So many columns hold words. The rest hold figures. */
  textColumns: number;
  /** By row and column, whether a cell holds its column's best figure. */
  best?: boolean[][];
}

export const UNKNOWN = '–';

/** A name must not move the cursor or break a row. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

/** A title on two lines as even as its words allow, which keeps the columns narrow. */
export function titleLines(title: string): string[] {
  const text = printable(title);
  const breaks = [...text.matchAll(/ /g)].map(({ index }) => [text.slice(0, index), text.slice(index + 1)]);
  return least(breaks, ([first, second]) => Math.max(first.length, second.length)) ?? [text];
}
