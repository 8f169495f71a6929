import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';

export const MAX_PUZZLE_NUMBERS = 100;

/** A user's text in a message: in quotes, on one line, and short. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** Data tools write a whole number as `888.0` or `888.`, but `1.000` may be a thousand. */
const WHOLE = /^([-+]?\d+)(?:\.0{0,2}|\.0{4,}|,00?)?$/;

function parseWhole(text: string, name: string): number {
  const digits = WHOLE.exec(text.replace('−', '-'))?.[1];
  if (digits === undefined) {
    const advice = /^\d{1,3}(\.\d{3})+$/.test(text) ? ' Write it as digits alone, with no point.' : '';
    throw new InputError(`${name} must be a whole number, not ${quote(text)}.${advice}`);
  }
  const number = Number(digits) + 0;
  if (Number.isSafeInteger(number)) return number;
  throw new InputError(`${name} must be below 2^53, and ${quote(text)} is too large.`);
}

/** One number that stands alone, so that a comma in it can only group thousands. */
export function parseNumber(text: string, name: string): number {
  const trimmed = text.trim();
  return parseWhole(/^-?[1-9]\d{0,2}(,\d{3})+$/.test(trimmed) ? trimmed.replaceAll(',', '') : trimmed, name);
}

/** Numbers split by spaces, commas or semicolons, perhaps as Python, NumPy or JSON print a list. */
export function parseNumbers(text: string): number[] {
  const list = text.replace(/np\.\w{1,8}|[[\](){}'"]/g, ' ').trim();
  const grouped = /(?<!\d)\d{1,3},0\d\d(?!\d)/.exec(list) ?? (/\d[\s;]+\d|,\s/.test(list) && groupIn(list));
  if (grouped) {
    throw new InputError(
      `${quote(grouped[0])} may be one number or two. Leave out the comma, or put a space after it.`,
    );
  }
  const words = list.split(/[\s,;|]+/, MAX_PUZZLE_NUMBERS + 2).filter(Boolean);
  if (words.length > MAX_PUZZLE_NUMBERS) {
    throw new InputError(`A puzzle may have at most ${formatCount(MAX_PUZZLE_NUMBERS)} numbers.`);
  }
  return words.map((word) => parseWhole(word, 'Each number'));
}

function groupIn(list: string): RegExpExecArray | null {
  return /(?<![\d,])\d{1,3}(,\d{3})+(?!,?\d)/.exec(list);
}
