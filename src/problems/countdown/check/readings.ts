import { narrowed } from '../number-text.js';
import { closingBrace } from './final-answer.js';

const LATEX_OPERATORS: Record<string, string> = { times: '*', cdot: '*', ast: '*', div: '/' };
const LATEX_SPACING =
  /\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle|(?:begin|end)\{[a-z*]+\})(?![a-z])|\\[()[\],;:! ]|[$&`]/g;
const LATEX_WITH_BRACES = /\\(?:([dt]?frac)|boxed|fbox|text\w{0,2}|math\w{2}) ?\{/;

const LIST_OF_TEXTS = /^\[\s*(["']).*\1,?\s*\]$/s;
const BOLD = /\*\*(?<=(?:^[-•\s]*|^\d+\. |[:=] *)\*\*)(?=[^\s*])(.*?[^\s*])\*\*/gm;
/** Such as `Steps:`. A line with a digit in it is never dropped. */
const HEADING = /^(?=.*\p{L})[^\d\n]*[:.!] *$/gmu;
const NUMBERS_LEFT = /\((?:numbers )?(?:left|remaining):[-\d\s.,/]*\)/gi;
const STEP_LABEL = /(?<=^|[;,]) *(?:[-*•] )?step ?\d+ ?[:.)]|(?<=^|;)[ \t]*\d+[.)][ \t](?=[ \t]*[\d([])/gim;
const LEAD_IN = /(?<=^|[;,]) *(?:so|thus|therefore|hence|then|finally|recap|check)\b[,:]?/gim;
/** `30 : 5` and `30:5`, but not the label in `1: 5 * 8`. */
const COLON = /(?<=[\d)\]])(?: +: +|:)(?=[\d([])/g;
/** A dash or a star may be arithmetic, so it passes for a bullet only where a stated result will check that. */
const BULLET = /^[ \t]*(?:[•◦]|[-–*] (?=.*=))/gm;

/** `\frac{a}{b}` becomes a division in brackets, and a box or a change of font its contents. */
function withoutBraces(text: string): string {
  const match = LATEX_WITH_BRACES.exec(text);
  if (!match) return text;
  const start = match.index + match[0].length;
  const end = closingBrace(text, start);
  if (end < 0) return text;
  const [before, first, rest] = [text.slice(0, match.index), text.slice(start, end), text.slice(end + 1)];
  const group = (part: string): string => (/^\s*[\d.]+\s*$/.test(part) ? part.trim() : `(${part})`);
  if (!match[1]) {
    const isJoined = /[-+*/] *$/.test(before) || /^ *[-+*/]/.test(rest);
    return withoutBraces(`${before} ${isJoined && !first.includes('=') ? group(first) : first} ${rest}`);
  }
  const last = rest[0] === '{' ? closingBrace(rest, 1) : -1;
  if (last < 0) return text;
  return withoutBraces(`${before}(${group(first)}/${group(rest.slice(1, last))})${rest.slice(last + 1)}`);
}

/** Takes the dress off, and changes no number and no operator. */
function undressed(answer: string): string {
  const lines = LIST_OF_TEXTS.test(answer) ? answer.slice(1, -1).replace(/(["']),?/g, '\n') : answer;
  const arithmetic = narrowed(lines)
    .replace(/^"(.*)"$/s, '$1')
    .replace(/^```\w*$|\\\\|\r/gm, '\n')
    .replace(/\\(times|cdot|ast|div)(?![a-z])/g, (_, name) => LATEX_OPERATORS[name])
    .replace(LATEX_SPACING, ' ')
    .replace(BOLD, ' $1 ');
  return withoutBraces(arithmetic)
    .replace(/\. +(?=\p{L})/gu, '.\n')
    .replace(HEADING, '')
    .replace(NUMBERS_LEFT, '')
    .replace(STEP_LABEL, '')
    .replace(LEAD_IN, '')
    .replace(COLON, ' / ')
    .replace(/\. *$/gm, '');
}

/**
 * An answer as plain arithmetic, in each way that it may be meant, the likeliest first. A comma may split
 * steps, group thousands or start the decimals, and a dash may be a bullet or a sign.
 */
export function readingsOf(answer: string): string[] {
  const plain = undressed(answer);
  const readings = [plain.replace(BULLET, ''), plain].flatMap((text) => {
    const grouped = text.replace(/(?<=\d),(?=\d{3}(?!\d))/g, '');
    const decimal = text.replace(/(?<=\d),(?=\d)/g, '.');
    if (/(?<!\d)0,\d/.test(text)) return [decimal, text, grouped];
    return /\d,0\d\d/.test(text) ? [grouped, text, decimal] : [text, grouped, decimal];
  });
  return [...new Set(readings)];
}
