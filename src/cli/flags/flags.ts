import { InputError } from '../../errors.js';
import { formatCount } from '../../format.js';
import { DECIMAL_MARKS } from '../../tables/cells.js';

export function once(name: string, value: string | string[]): string {
  if (Array.isArray(value)) throw new InputError(`--${name} is given more than once.`);
  return value;
}

/** A flag that takes one piece of text. */
export function textFlag(name: string, describe: string) {
  const coerce = (value: string | string[]): string => {
    const text = once(name, value);
    if (text === '') throw new InputError(`--${name} needs a value.`);
    return text;
  };
  return { type: 'string', requiresArg: true, describe, coerce } as const;
}

/** A flag that takes one piece of text each time that it is given. */
export function repeatedFlag(describe: string) {
  const coerce = (value: string | string[]): string[] => [value].flat();
  return { type: 'string', requiresArg: true, describe, coerce } as const;
}

/** A flag whose text is read by `parse`, which gives undefined for what it cannot read. */
export function parsedFlag<Value>(
  name: string,
  describe: string,
  wanted: string,
  parse: (text: string) => Value | undefined,
) {
  const coerce = (given: string | string[]): Value => {
    const text = once(name, given);
    const value = parse(text.trim());
    if (value !== undefined) return value;
    throw new InputError(`--${name} must be ${wanted}, not "${text}".`);
  };
  return { ...textFlag(name, describe), coerce };
}

/** A flag that takes one of a few words, in any letter case. */
export function choiceFlag<Choice extends string>(
  name: string,
  describe: string,
  choices: readonly Choice[],
) {
  const listed = choices.join(', ');
  return parsedFlag(name, `${describe}: ${listed}`, `one of ${listed}`, (text) =>
    choices.find((choice) => choice.toLowerCase() === text.toLowerCase()),
  );
}

/** A flag that takes a whole number. It is read from its text, so that a huge one is never rounded. */
export function wholeFlag(name: string, describe: string, min: number, max = Number.MAX_SAFE_INTEGER) {
  const wanted = `a whole number from ${formatCount(min)} to ${formatCount(max)}`;
  return parsedFlag(name, describe, wanted, (text) =>
    /^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined,
  );
}

export const decimalFlag = {
  ...choiceFlag('decimal', '', DECIMAL_MARKS),
  describe: 'The decimal mark, . or , where a number such as 1,234 is ambiguous',
};

const VARIABLE = 'COUNTDOWN_GP_QUEUE';

/** `--queue`, whose value may be left to the environment, where `ps` does not show a password. */
export function queueFlag(purpose: string) {
  const coerce = (value: string | string[]): string => queueUrl(once('queue', value));
  return { type: 'string', describe: `${purpose}. Without a URL, that in $${VARIABLE}`, coerce } as const;
}

export function queueUrl(given?: string): string {
  const url = given || process.env[VARIABLE];
  if (url) return url;
  throw new InputError(`Name a Redis with --queue redis://HOST:PORT, or in the variable ${VARIABLE}.`);
}
