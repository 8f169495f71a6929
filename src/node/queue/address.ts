import { isIP } from 'node:net';
import type { RedisOptions } from 'ioredis';
import { InputError } from '../../errors.js';

const REDIS_PORT = 6379;

export interface Address {
  /** The URL without its user and password, for messages. */
  label: string;
  options: Pick<RedisOptions, 'host' | 'port' | 'username' | 'password' | 'tls'> & { db: number };
}

/** The URL itself is never quoted: in a malformed one, any part may be the password. */
function refuse(fault: string): never {
  throw new InputError(
    `The queue's URL ${fault}. Its form is redis://HOST:PORT/DATABASE, or rediss://… for TLS.\n` +
      'USER:PASSWORD@ may stand before the host, with any of / ? # % percent-encoded.',
  );
}

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text) || undefined;
  } catch {
    return refuse('has a stray %');
  }
}

export function parseAddress(text: string): Address {
  if (!/^\s*rediss?:\/\//i.test(text)) refuse('does not start with redis:// or rediss://');
  if (!URL.canParse(text)) refuse('cannot be read');
  const url = new URL(text);
  if (url.hostname === '') refuse('names no host');
  if (url.port === '0') refuse('names port 0');
  if (!/^(\/\d{0,9})?$/.test(url.pathname) || url.search || url.hash) {
    refuse('has something other than a database number after the host');
  }
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const port = Number(url.port || REDIS_PORT);
  const db = Number(url.pathname.slice(1));
  return {
    label: `${url.protocol}//${url.hostname}:${port}${db === 0 ? '' : `/${db}`}`,
    options: {
      host,
      port,
      db,
      username: decoded(url.username),
      password: decoded(url.password),
      // Hosted servers pick their certificate by name, which Node does not send unasked.
      tls: url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
    },
  };
}
