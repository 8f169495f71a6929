import { InputError } from '../../errors.js';
import { once } from './flags.js';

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
