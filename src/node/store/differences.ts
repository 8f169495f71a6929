import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { difference } from 'd3-array';
import { namesModule } from '../../experiment/algorithm.js';
import { valueText } from '../../experiment/config/validate.js';
import type { Algorithm } from '../../experiment/records.js';
import { isRecord } from '../../type-guards.js';
import type { Manifest } from './manifest.js';

type Setup = Pick<Manifest, 'engineVersion' | 'experiment'>;

function shown(value: unknown): string {
  if (value === undefined) return 'not set';
  return namesModule(value) ? `the module ${basename(value.module)}` : valueText(value);
}

/** One phrase for each key under `key` that differs. A module is known by its digest, wherever it lies. */
function differences(key: string, before: unknown, after: unknown): string[] {
  if (!isRecord(before) || !isRecord(after)) {
    return isDeepStrictEqual(before, after) ? [] : [`${key}: ${shown(before)} → ${shown(after)}`];
  }
  const isModule = 'digest' in before && 'digest' in after && namesModule(after);
  if (isModule && before.digest !== after.digest)
    return [`${key}: ${shown(after)} has changed, or a file that it imports`];
  const names = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  return names
    .filter((name) => !(isModule && name === 'module'))
    .flatMap((name) => differences(key ? `${key}.${name}` : name, before[name], after[name]));
}

/** Differences that would change every run, or every instance's record. */
export function sharedDifferences(before: Setup, after: Setup): string[] {
  const [was, is] = [before, after].map(({ engineVersion, experiment }) => {
    const { seed, budget, stop, countRevisits, density, problem } = experiment;
    return { engineVersion, seed: String(seed), budget, stop, countRevisits, density, problem };
  });
  return differences('', was, is);
}

/** Differences between algorithms of the same name. */
export function algorithmDifferences(before: readonly Algorithm[], after: readonly Algorithm[]): string[] {
  const earlier = new Map(before.map(({ variantOf: _, ...options }) => [options.name, options]));
  return after
    .filter(({ name }) => earlier.has(name))
    .flatMap(({ variantOf: _, ...options }) =>
      differences(`algorithms.${options.name}`, earlier.get(options.name), options),
    );
}

function onlyInOne(noun: string, first: readonly string[], second: readonly string[]): string[] {
  const lacking = (items: readonly string[], others: readonly string[], which: string): string[] =>
    Array.from(difference(items, others), (item) => `the ${noun} ${item} is only in the ${which}`);
  return [...lacking(first, second, 'first'), ...lacking(second, first, 'second')];
}

/** Every difference in the runs that two experiments plan. */
export function experimentDifferences(first: Manifest, second: Manifest): string[] {
  const [firstNames, secondNames] = [first, second].map(({ experiment }) =>
    experiment.algorithms.map(({ name }) => name),
  );
  return [
    ...sharedDifferences(first, second),
    ...differences('repeats', first.experiment.repeats, second.experiment.repeats),
    ...algorithmDifferences(first.experiment.algorithms, second.experiment.algorithms),
    ...onlyInOne('algorithm', firstNames, secondNames),
    ...onlyInOne('instance', first.instanceIds, second.instanceIds),
  ];
}

export const NODE_VERSION_EFFECT =
  'Functions such as Math.pow differ between versions in their last digit, and so may the runs.';

/** Releases of one major version share their JavaScript engine. An unknown version differs from none. */
export function areOtherEngines(version: string | undefined, other: string | undefined): boolean {
  return !!version && !!other && Number.parseInt(version, 10) !== Number.parseInt(other, 10);
}

/** Gives a function that hears which version of Node made each of a folder's runs, and warns once if they differ. */
export function watchNodeVersions(warn?: (message: string) => void): (version: string | undefined) => void {
  let first: string | undefined;
  let hasWarned = false;
  return (version) => {
    first ??= version;
    if (hasWarned || !areOtherEngines(first, version)) return;
    hasWarned = true;
    warn?.(`These results mix runs made by Node ${first} and Node ${version}. ${NODE_VERSION_EFFECT}`);
  };
}
