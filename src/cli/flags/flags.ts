import type { Options } from 'yargs';
import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';
import { DECIMAL_MARKS } from '../../tables/cells.js';

/** A flag, or a word that a command's usage names, as yargs describes one. */
export interface Flag<Value = unknown> extends Options {
  /** Makes its value of what was typed. `label` is its name in a message. */
  read?(given: string | string[], label: string): Value;
  /** It goes only with one of these others, and with none of those. */
  needs?: string[];
  excludes?: string[];
}

function oneText(given: string | string[], label: string): string {
  if (Array.isArray(given)) throw new InputError(`${label} is given more than once.`);
  if (given === '') throw new InputError(`${label} needs a value.`);
  return given;
}

export function word(describe: string): Flag<string> {
  return { type: 'string', nargs: 1, describe };
}

export function words(describe: string): Flag<string[]> {
  return { type: 'string', array: true, describe };
}

export function required<Value>(flag: Flag<Value | undefined>): Flag<Value> {
  return { ...flag, demandOption: true } as Flag<Value>;
}

export function switchFlag(describe: string): Flag<boolean | undefined> {
  return { type: 'boolean', describe };
}

/** A flag that takes one piece of text. */
export function textFlag(describe: string): Flag<string | undefined> {
  return { type: 'string', requiresArg: true, describe, read: oneText };
}

/** A flag that takes one piece of text each time that it is given. */
export function repeatedFlag(describe: string): Flag<string[] | undefined> {
  const read = (given: string | string[], label: string): string[] =>
    [given].flat().map((one) => oneText(one, label));
  return { ...textFlag(describe), read };
}

/** A flag whose text is read by `parse`, which gives undefined for what it cannot read. */
export function parsedFlag<Value>(
  describe: string,
  wanted: string,
  parse: (text: string) => Value | undefined,
): Flag<Value | undefined> {
  const read = (given: string | string[], label: string): Value => {
    const value = parse(oneText(given, label).trim());
    if (value !== undefined) return value;
    throw new InputError(`${label} must be ${wanted}, not "${given}".`);
  };
  return { ...textFlag(describe), read };
}

/** A flag that takes one of a few words, in any letter case. */
export function choiceFlag<const Choice extends string>(
  describe: string,
  choices: readonly Choice[],
): Flag<Choice | undefined> {
  const listed = choices.join(', ');
  return parsedFlag(`${describe}: ${listed}`, `one of ${listed}`, (text) =>
    choices.find((choice) => choice.toLowerCase() === text.toLowerCase()),
  );
}

/** A flag that takes a whole number. It is read from its text, so that a huge one is never rounded. */
export function wholeFlag(describe: string, min: number, max = 2 ** 53 - 1): Flag<number | undefined> {
  return parsedFlag(describe, `a whole number from ${formatCount(min)} to ${formatCount(max)}`, (text) =>
    /^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined,
  );
}

export const decimalFlag = {
  ...choiceFlag('', DECIMAL_MARKS),
  describe: 'The decimal mark, . or , where a number such as 1,234 is ambiguous',
};

const VARIABLE = 'COUNTDOWN_GP_QUEUE';

/** `--queue`, whose value may be left to the environment, where `ps` does not show a password. */
export function queueFlag(purpose: string): Flag<string | undefined> {
  const describe = `${purpose}. Without a URL, that in $${VARIABLE}`;
  return { type: 'string', describe, read: (given, label) => queueUrl(given && oneText(given, label)) };
}

export function queueUrl(given?: string): string {
  const url = given || process.env[VARIABLE];
  if (url) return url;
  throw new InputError(`Name a Redis with --queue redis://HOST:PORT, or in the variable ${VARIABLE}.`);
}
