import { InputError, messageOf } from '../errors.js';
import { formatCount, formatNumber, plural } from '../format.js';
import { biasOf, exactAvalanche, noiseFloor, sampledAvalanche } from '../problems/hash/avalanche.js';
import {
  functionText,
  type HashFunction,
  LANGUAGES,
  parseFunction,
  sourceOf,
} from '../problems/hash/steps.js';
import { defineCommand } from './command.js';
import { choiceFlag, textFlag, wholeFlag, word } from './flags/flags.js';
import { print, printJson } from './output/output.js';

const DEFAULT_SAMPLES = 2 ** 24;
const MAX_SAMPLES = 2 ** 30;

function readFunction(text: string, bits: '16' | '32' | undefined): HashFunction {
  try {
    return parseFunction(text, bits === '32' ? 32 : 16);
  } catch (error) {
    if (bits !== undefined || !/ 16 bits/.test(messageOf(error))) throw error;
    throw new InputError(`${messageOf(error)} For a 32-bit function, add --bits 32.`);
  }
}

type Measured = { bias: number } & (
  | { exact: true }
  | { exact: false; samples: number; seed: string; noiseFloor: number }
);

function measure(
  hash: HashFunction,
  { samples = DEFAULT_SAMPLES, seed = '1' }: { samples?: number; seed?: string },
): Measured {
  if (hash.bits === 16) return { bias: biasOf(exactAvalanche(hash)), exact: true };
  const avalanche = sampledAvalanche(hash, samples, seed);
  const { pairs } = avalanche;
  return { bias: biasOf(avalanche), exact: false, samples: pairs, seed, noiseFloor: noiseFloor(pairs) };
}

export default defineCommand({
  flags: {
    function: word(
      'Steps with commas between: xorr:N, xorl:N, rot:N, addl:N, subl:N, mul:HEX, add:HEX, xor:HEX, not',
    ),
    bits: choiceFlag('The width of the function (default 16)', ['16', '32']),
    samples: wholeFlag(`Inputs to try at 32 bits (default ${formatCount(DEFAULT_SAMPLES)})`, 1, MAX_SAMPLES),
    seed: textFlag('Picks those inputs (default 1)'),
    emit: choiceFlag('Print the function as source', LANGUAGES),
  },
  examples: [
    'bias xorr:8,mul:88b5,xorr:7,mul:db2d,xorr:9 --bits 16',
    'bias xorr:16,mul:7feb352d,xorr:15,mul:846ca68b,xorr:16 --bits 32 --emit c',
  ],
  handler(flags) {
    const hash = readFunction(flags.function, flags.bits);
    if (hash.bits === 16 && (flags.samples !== undefined || flags.seed !== undefined)) {
      throw new InputError('--samples and --seed are for 32 bits. At 16, every input is tried.');
    }
    const source = flags.emit && sourceOf(hash, flags.emit);
    if (source && !flags.json) return print(source);
    const score = measure(hash, flags);
    const [text, operations] = [functionText(hash), hash.steps.length];
    if (flags.json) return printJson({ ...score, function: text, bits: hash.bits, operations, source });
    print(`${text} (${hash.bits} bits, ${plural(operations, 'step')})`);
    print(
      score.exact
        ? `Bias ${score.bias.toFixed(6)}, exact. Lower is better.`
        : `Bias ${formatNumber(score.bias)} on ${formatCount(score.samples)} sampled inputs, where an ideal function shows ${formatNumber(score.noiseFloor)} (the noise floor).`,
    );
  },
});
