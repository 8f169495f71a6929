import { InputError } from '../../../errors.js';
import { formatCount } from '../../../format.js';
import { parseNumber, parseNumbers, quote } from '../number-text.js';
import type { Entry } from './row.js';

const MAX_TYPED_CHARACTERS = 20_000;

/** `R10:`, `Round 3:`, `2.`, `2)` or a bullet. */
const LABEL =
  /^(?:(?!target|goal|make)\p{L}[\p{L} #.]{0,30}\d{0,9} ?[:)]|#\d{1,9}[:.)]|\p{L}{0,9}\d{1,9}[.)] |[-*•] )/iu;
const NUMBERS_WORD = /\b(?:numbers|nums|tiles|cards|digits|selection|from|using|with)\b ?[:=]?/gi;
const NAMED_TARGET = /\b(?:target|goal|make)(?: is)? ?[:=]? ?([-−]?\d(?:[^\s,;:)]|,(?=\d{3}(?!,?\d)))*)/i;
const ARROW = /-{1,2}>|[–—]>|={1,2}>|[→⇒=]/;
/** A list and then, set off from it, one number: `3 75 2: 888`, or a CSV row with no header. */
const SET_OFF =
  /^([^:|]+[ ,][^ ,:|]+ ?[:|]|"[^"]+" ?[,;\t]|\[[^\]]+\] ?[,;\t]|(?:\d+ ){2,}\d+ ?[,;\t]) ?([^ ]+)$/;

function trimPunctuation(text: string): string {
  return text.replace(/^[\s,;:|.]{1,9}(?=\D|$)|^[,;:|]|[\s,;:|.(>=→-]{1,9}$/g, '').trim();
}

function entry(numbers: string, target: string): Entry {
  return {
    numbers: parseNumbers(trimPunctuation(numbers)),
    target: parseNumber(trimPunctuation(target).replaceAll('"', ''), 'The target'),
  };
}

/** Reads a puzzle as people type one: `3 75 2 4 1 1 -> 888`, `R10: 1, 3, 7. Target: 831.` */
export function parseTypedLine(line: string): Entry {
  if (line.length > MAX_TYPED_CHARACTERS) {
    throw new InputError(`The line is longer than ${formatCount(MAX_TYPED_CHARACTERS)} characters.`);
  }
  const text = line
    .replace(/(^|\s)#(?!\d).*/, '')
    .replace(/\s+/g, (gap) => (gap.includes('\t') ? '\t' : ' '))
    .trim()
    .replace(LABEL, '')
    .replace(NUMBERS_WORD, ' ')
    .replaceAll('\t', line.includes(' ') && /^[\d ]+\t\d+\s*$/.test(line) ? '\t' : ' ')
    .trim();

  const named = NAMED_TARGET.exec(text);
  if (named) {
    const around = [text.slice(0, named.index), text.slice(named.index + named[0].length)];
    return entry(around.map(trimPunctuation).join(' '), named[1]);
  }
  const sides = text.split(ARROW).map((side) => side.trim());
  if (sides.length > 2) throw new InputError(`${quote(text)} marks more than one target.`);
  if (sides.length === 2) {
    const [left, right] = sides;
    const targetFirst = /^\d+ ?=(?!>)/.test(text) && /\d,? \d/.test(right);
    return targetFirst ? entry(right, left) : entry(left.replace(/^\d+:/, ''), right);
  }
  const setOff = SET_OFF.exec(text);
  if (setOff) return entry(setOff[1], setOff[2]);
  if (/^\d+ ?:/.test(text)) {
    throw new InputError(
      `${quote(text)} starts with a label or a target. Write it as "3 75 2 4 1 1 -> 888".`,
    );
  }
  return { numbers: parseNumbers(trimPunctuation(text)) };
}
