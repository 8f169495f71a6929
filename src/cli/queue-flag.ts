import { InputError } from '../errors.js';

const VARIABLE = 'COUNTDOWN_GP_QUEUE';

/** `--queue`, whose value may be left to the environment, where `ps` does not show a password. */
export function queueFlag(purpose: string) {
  const coerce = (value: string | string[] | false): string => {
    if (value === false) throw new InputError('There is no --no-queue. Leave --queue out.');
    if (Array.isArray(value)) throw new InputError('--queue is given more than once.');
    return queueUrl(value);
  };
  return { type: 'string', describe: `${purpose}. Without a URL, that in $${VARIABLE}`, coerce } as const;
}

export function queueUrl(given?: string): string {
  const url = given || process.env[VARIABLE];
  if (url) return url;
  throw new InputError(`Name a Redis with --queue redis://HOST:PORT, or in the variable ${VARIABLE}.`);
}
