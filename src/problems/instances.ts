// What every problem does with the instances that a config lists.

import { InputError } from '../errors.js';
import { firstFew, formatCount, plural } from '../format.js';
import type { ExpandContext, Instance } from './problem.js';

/** So many puzzles, written out in experiment.json, still make a config within its limits. */
const MAX_INSTANCES = 500_000;

export function checkInstanceCount(count: number, place: string): void {
  if (count <= MAX_INSTANCES) return;
  throw new InputError(
    `${place}: ${formatCount(count)} instances are past the limit of ${formatCount(MAX_INSTANCES)}.`,
  );
}

/** The first of each id. A warning names the others, each of which is a `noun`. */
export function withoutRepeats<Item extends Instance>(
  instances: Item[],
  noun: string,
  labelOf: (instance: Item) => string,
  warn: ExpandContext['warn'],
): Item[] {
  const byId = new Map<string, Item>();
  const repeats: string[] = [];
  for (const instance of instances) {
    if (byId.has(instance.id)) repeats.push(labelOf(instance));
    else byId.set(instance.id, instance);
  }
  if (repeats.length > 0)
    warn(`Dropped ${plural(repeats.length, `repeated ${noun}`)}: ${firstFew(repeats, 3)}.`);
  return [...byId.values()];
}
