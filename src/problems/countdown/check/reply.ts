import { narrowed } from '../number-text.js';

const SPECIAL_TOKEN = /<\|\w{1,40}\|>|<\/s>/g;
/** Characters that are not seen, and ticks. */
const DECORATION = /\p{Cf}|[✓✔✅]\ufe0f?/gu;
const END_OF_THOUGHT = /<\/(?:think|thinking|reasoning)>/gi;
const ANSWER_TAG = /<(?:answer|solution)>/gi;
const BOX = /\\(?:boxed|fbox) ?\{/g;
const LABEL =
  /\*{0,3}(?:the )?(?:final )?\b(?:answer|solution|expression|equation|result)\*{0,3}(?: is\b:?| ?[:：=])(?:\*\*)?|^####/gim;
/** Markdown's `### Final answer`, which is a label with no colon. */
const ANSWER_HEADING = /^[#* ]{0,12}(?:final )?answer[*: ]{0,12}$/gim;
const HAS_OPERATOR = /\d\W{0,20}(?:[-−–+*x×·/÷:]|\\(?:times|cdot|div)).{0,20}\d|frac\{|\d \d/i;
/** Arithmetic that an operator or `=` joins to a box, as in `\boxed{5 * 8} = 41`, belongs to the answer. */
const JOINED_BEFORE =
  /(?:[\d()+\-−*×/÷=$ ]|\\(?:times|cdot|div))*(?:[-−+×/÷=^]|(?<!\*)\*|\\(?:times|cdot|div))[ $(]*$/;
const JOINED_AFTER = /^[ $)]*(?:[-−+×/÷=^!]|\*(?!\*)|\\(?:times|cdot|div))(?:[^\n,;.]|[.,]\d)*/;
const SENTENCE = /(?<=\. |\n)\p{Lu}\p{L}*:? \p{L}+ \p{L}+/u;
const MOST_JOINED_CHARACTERS = 200;

function lastMatch(text: string, pattern: RegExp): { start: number; end: number } | undefined {
  const last = [...text.matchAll(pattern)].at(-1);
  return last && { start: last.index, end: last.index + last[0].length };
}

/** Where the brace that is open at `from` closes; -1 if it never does. */
function closingBrace(text: string, from: number): number {
  for (let at = from, depth = 1; at < text.length; at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at;
  }
  return -1;
}

function inTags(text: string): string {
  const tag = lastMatch(text, ANSWER_TAG);
  if (tag) return text.slice(tag.end).split(/<\/(?:answer|solution)>/i, 1)[0];
  return text.slice(lastMatch(text, END_OF_THOUGHT)?.end ?? 0);
}

/** A box around a number alone, as in `5 * 8 = \boxed{40}`, marks no answer but its value. */
function inBox(text: string): string | undefined {
  const box = lastMatch(text, BOX);
  const close = box ? closingBrace(text, box.end) : -1;
  if (!box || close < 0 || !HAS_OPERATOR.test(text.slice(box.end, close))) return undefined;
  const before = JOINED_BEFORE.exec(text.slice(Math.max(0, box.start - MOST_JOINED_CHARACTERS), box.start));
  const after = JOINED_AFTER.exec(text.slice(close + 1));
  return `${before?.[0] ?? ''}${text.slice(box.start, close + 1)}${after?.[0] ?? ''}`;
}

/**
 * What follows the last label, without closing sentences that calculate nothing. Where that is a value
 * alone, the work above it is the answer too.
 */
function afterLabel(text: string): string {
  const parts = text.split(LABEL);
  const from = parts.findLastIndex((part) => HAS_OPERATOR.test(part));
  const last = parts[parts.length - 1];
  const end = parts.length > 1 ? last.search(SENTENCE) : -1;
  if (end > 0 && !HAS_OPERATOR.test(last.slice(end))) parts[parts.length - 1] = last.slice(0, end);
  return parts.slice(Math.max(0, from)).join('\n');
}

/**
 * The part of a reply that its writer marks as the answer, or else all of it. The last mark counts,
 * right or wrong: nothing here knows the puzzle, so it cannot pick a lucky line out of scratch work.
 */
export function finalAnswer(reply: string): string {
  const plain = reply
    .replace(SPECIAL_TOKEN, ' ')
    .replace(DECORATION, '')
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[‐‑]/g, '-')
    .replace(ANSWER_HEADING, 'Answer:');
  const text = afterLabel(inTags(plain));
  return (inBox(text) ?? text).trim();
}

const LATEX_OPERATORS: Record<string, string> = { times: '*', cdot: '*', ast: '*', div: '/' };
const LATEX_SPACING =
  /\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle|(?:begin|end)\{[a-z*]+\})(?![a-z])|\\[()[\],;:! ]|\\(?=\*)|[$&`]/g;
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

/** Drops LaTeX, Markdown, labels and headings, and changes no number and no operator. */
function withoutMarkup(answer: string): string {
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
export function interpretationsOf(answer: string): string[] {
  const plain = withoutMarkup(answer);
  const texts = [plain.replace(BULLET, ''), plain].flatMap((text) => {
    const grouped = text.replace(/(?<=\d),(?=\d{3}(?!\d))/g, '');
    const decimal = text.replace(/(?<=\d),(?=\d)/g, '.');
    if (/(?<!\d)0,\d/.test(text)) return [decimal, text, grouped];
    return /\d,0\d\d/.test(text) ? [grouped, text, decimal] : [text, grouped, decimal];
  });
  return [...new Set(texts)];
}
