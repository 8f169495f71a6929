import { type Bits, functionText, type HashFunction, hexadecimal, type Step } from './steps.js';

export const LANGUAGES = ['c', 'js'] as const;
type Language = (typeof LANGUAGES)[number];

/** One step as a statement of C, on an unsigned `x` of that width. */
function cStatement({ name, constant }: Step, bits: Bits): string {
  const word = `0x${hexadecimal(constant, bits)}`;
  return {
    xorr: `x ^= x >> ${constant};`,
    xorl: `x ^= x << ${constant};`,
    mul: `x *= ${word}U;`,
    add: `x += ${word}U;`,
    xor: `x ^= ${word}U;`,
    rot: `x = x << ${constant} | x >> ${bits - constant};`,
    not: 'x = ~x;',
    addl: `x += x << ${constant};`,
    subl: `x -= x << ${constant};`,
  }[name];
}

function jsStatement({ name, constant }: Step, bits: Bits): string {
  const word = `0x${hexadecimal(constant, bits)}`;
  const value = {
    xorr: `(x ^ (x >>> ${constant}))`,
    xorl: `(x ^ (x << ${constant}))`,
    mul: `Math.imul(x, ${word})`,
    add: `(x + ${word})`,
    xor: `(x ^ ${word})`,
    rot: `((x << ${constant}) | (x >>> ${bits - constant}))`,
    not: '~x',
    addl: `(x + (x << ${constant}))`,
    subl: `(x - (x << ${constant}))`,
  }[name];
  return `x = ${value} ${jsTruncation(bits)};`;
}

function jsTruncation(bits: Bits): string {
  return bits === 16 ? '& 0xffff' : '>>> 0';
}

/** A complete source file that defines `hash`. */
export function sourceOf(hash: HashFunction, language: Language): string {
  const { bits, steps } = hash;
  const comment = `// ${functionText(hash)}`;
  const lines =
    language === 'c'
      ? [
          '#include <stdint.h>',
          '',
          comment,
          `uint${bits}_t hash(uint${bits}_t x) {`,
          ...steps.map((step) => `  ${cStatement(step, bits)}`),
        ]
      : [
          comment,
          'function hash(x) {',
          `  x = x ${jsTruncation(bits)};`,
          ...steps.map((step) => `  ${jsStatement(step, bits)}`),
        ];
  return [...lines, '  return x;', '}'].join('\n');
}
