import { quote } from 'shell-quote';

/** `50000` as `50,000`, whatever the locale. Intl would add 20 ms to the start of every command. */
export function formatCount(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** A measured value for people: whole from 100 up, else three significant digits. */
export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return '∞';
  return Math.abs(value) >= 100 ? formatCount(value) : String(Number(value.toPrecision(3)));
}

/** Errors that decide a record may differ only in their fourth digit. */
export function errorText(error: number | null): string | null {
  if (error === null) return null;
  return Math.abs(error) >= 1000 && Math.abs(error) < 1e15
    ? formatCount(error)
    : String(Number(error.toPrecision(4)));
}

/** Four decimals, and more where they would round a near fit up to a perfect one. */
export function r2Text(r2: number | null | undefined): string {
  if (typeof r2 !== 'number') return 'undefined';
  if (r2 < -99) return '< -99';
  if (r2 >= 1) return '1';
  const decimals = Math.max(4, Math.ceil(-Math.log10(1 - r2)) + 1);
  return decimals > 10 ? '>0.999999999' : r2.toFixed(decimals).replace(/^-(?=[0.]*$)/, '');
}

/** `1 run`, `2,000 runs`. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

type Word = string | number;

/** Values by the flag's name. A list repeats its flag, `true` stands alone, and `false` is left out. */
export type Flags = Record<string, Word | readonly Word[] | boolean | undefined>;

/** shell-quote would also escape the marks in `--set size=5,6`, which no shell reads. */
const PLAIN_WORD = /^[\w./:@,+-][\w./:@,+=-]*$/;

/** A command, or a part of one, that a POSIX shell hands on exactly as it is given here. */
export function commandLine(words: readonly Word[], flags: Flags = {}): string {
  const flagWords = Object.entries(flags).flatMap(([name, values]) => {
    if (values === undefined || values === false) return [];
    if (values === true) return [`--${name}`];
    // Standing apart, a value that starts with a dash would be read as a flag.
    return [values]
      .flat()
      .flatMap((value) => (`${value}`.startsWith('-') ? `--${name}=${value}` : [`--${name}`, value]));
  });
  return [...words, ...flagWords]
    .map(String)
    .map((word) => (PLAIN_WORD.test(word) ? word : quote([word])))
    .join(' ');
}

/** `a`, `a and b`, `a, b and c`. */
export function listText(items: string[], conjunction = 'and'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** The first `most` characters, and an ellipsis if there were more. */
export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

/** The last part of a path, as any system writes it. */
export function fileNameOf(path: string): string {
  return path.replace(/^.*[\\/]/s, '');
}

const MOST_LISTED = 12;

/** The first few lines, and a count of the rest. */
export function indentedList(lines: readonly string[], total = lines.length): string {
  const first = lines.slice(0, MOST_LISTED);
  const more = total > first.length ? [`and ${total - first.length} more`] : [];
  return [...first, ...more].map((line) => `  ${line}`).join('\n');
}

/** `a, b and 3 more`. */
export function firstFew(items: readonly string[], most = MOST_LISTED): string {
  const more = items.length > most ? ` and ${formatCount(items.length - most)} more` : '';
  return items.slice(0, most).join(', ') + more;
}

/** Puts each item in the latest row while that still fits, and else starts a row with it. */
export function inRows<Item>(items: Item[], fits: (row: Item[]) => boolean): Item[][] {
  const rows: Item[][] = [];
  for (const item of items) {
    const row = rows.at(-1);
    if (row && fits([...row, item])) row.push(item);
    else rows.push([item]);
  }
  return rows;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
