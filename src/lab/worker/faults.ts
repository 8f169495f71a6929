import { InputError, messageOf } from '../../errors.js';
import type { KeyPath } from '../../experiment/config/validate.js';
import { shortened } from '../../format.js';
import type { Fault } from '../messages.js';
import { RACER_FIELDS, racerNames, type Settings } from '../settings.js';

const LONGEST_MESSAGE = 600;

/** A message begins with its place, which here is a field's name between these marks. */
const PLACE = /^⟦(.*?)⟧: /;
export const placeOfField = (name: string): string => `⟦${name}⟧`;

export function inField<Value>(name: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw new InputError(`${placeOfField(name)}: ${messageOf(error)}`);
  }
}

/** The field that holds a config's key. */
export function placeOfKey(path: KeyPath): string {
  const [top, second, third] = path.map(String);
  if (top === 'algorithms') return placeOfField(`${second}.${third ?? 'racer'}`);
  if (top === 'problem') return placeOfField(second === 'operators' ? 'functions' : (third ?? 'problem'));
  return placeOfField(second ?? top ?? 'problem');
}

/** The field for a message about the problem as a whole. */
function problemField(message: string, settings: Settings): string {
  if (settings.problem === 'boolean') return settings.function === 'table' ? 'table' : 'function';
  if (settings.problem !== 'data') return 'numbers';
  const isQuoted = (name: string): boolean => message.includes(`no column "${name.trim()}"`);
  if (settings.column && isQuoted(settings.column)) return 'column';
  return settings.ignore?.split(',').some(isQuoted) ? 'ignore' : 'data';
}

function fieldsFor(place: string, message: string, settings: Settings): string[] {
  const named = racerNames(settings).findIndex((name) => message.startsWith(`${name}: `));
  const racer = /^\d+/.exec(place)?.[0] ?? (named < 0 ? undefined : named);
  if (racer === undefined) return [place, problemField(message, settings)];
  const isOwnField = /\.(racer|more)$|^problem$/.test(place) || place.split('.')[1] in RACER_FIELDS;
  return [isOwnField ? place : `${racer}.more`, `${racer}.racer`];
}

export function faultsIn(error: unknown, settings: Settings): Fault[] {
  return messageOf(error)
    .split(/\n(?=⟦)/)
    .map((line) => {
      const place = PLACE.exec(line)?.[1];
      const message = shortened(line.replace(PLACE, '').replace(/^problem\.\w+: /, ''), LONGEST_MESSAGE);
      return { fields: place === undefined ? [] : fieldsFor(place, message, settings), message };
    });
}
