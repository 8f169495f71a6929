// An algorithm's options with its preset filled in, and the modules that it names.

import * as z from 'zod';
import { array, boolean, int, json, literal, number, record, strictObject, string, union } from 'zod';
import { type Option, SELECTING } from '../engine/descriptors.js';
import { sampleSize } from '../engine/downsampling.js';
import { USUAL_ISLANDS } from '../engine/searches/islands.js';
import {
  type AlgorithmOptions,
  CROSSOVER_NAMES,
  OPERATOR_KEYS,
  OPTIONS,
  type OperatorKey,
  presetOptions,
  type ResolvedOptions,
  SEARCHES,
  SELECTIONS,
  type SearchSettings,
} from '../engine/settings.js';
import { InputError } from '../errors.js';
import { listText } from '../format.js';
import type { ModuleReference, TuningOf } from '../problems/problem.js';
import { isRecord } from '../type-guards.js';

function forEachOption(derive: (option: Option) => unknown): object {
  return Object.fromEntries(Object.entries(OPTIONS).map(([name, option]) => [name, derive(option)]));
}

const USUAL = forEachOption(({ usual }) => usual) as ResolvedOptions;

type Shape = { [Name in keyof typeof OPTIONS]: z.ZodType<AlgorithmOptions[Name], AlgorithmOptions[Name]> };

/** Handing over `z` itself would keep all of zod in the bundle, with its sixty languages. */
const BUILDERS = { array, boolean, int, json, literal, number, record, strictObject, string, union };

/** An algorithm's options as a config gives them, without its name and sweep. */
export const algorithmOptionsSchema = z
  .strictObject(forEachOption(({ schema, meaning }) => schema(BUILDERS).describe(meaning)) as Shape)
  .partial();

/** Every option written out, and every module known by its digest. */
export type AlgorithmSettings = SearchSettings & {
  [Key in OperatorKey]: Extract<ResolvedOptions[Key], string> | ModuleReference;
};

/** What a run is given. The library passes a user's operator as the function itself. */
export type RunSettings = SearchSettings & {
  [Key in OperatorKey]: ResolvedOptions[Key] | ((context: never) => unknown);
};

/** Whether an algorithm's search reads one of the options that not every search has. */
export function reads({ search }: Pick<RunSettings, 'search'>, option: string): boolean {
  if (typeof search !== 'string') return SELECTING.includes(option);
  return SEARCHES[search].reads.includes(option) || option in SEARCHES[search].options;
}

/** The built-in selection that an algorithm's search calls, if it calls one. */
export function selectionOf(
  settings: Pick<RunSettings, 'search' | 'selection'>,
): (typeof SELECTIONS)[keyof typeof SELECTIONS] | undefined {
  const { selection } = settings;
  return typeof selection === 'string' && reads(settings, 'selection') ? SELECTIONS[selection] : undefined;
}

/** Programs times cases, where 32 cases in bits count as one. Two generations of these take 400 MB. */
export const MAX_CASE_ERRORS = 25_000_000;

/** How many programs a generation holds at most. */
export function programsHeld(settings: RunSettings): number {
  const { population, offspring, islands } = settings;
  const children = reads(settings, 'offspring') && offspring !== 'auto' ? offspring : 0;
  return Math.max(population, children) * (reads(settings, 'islands') ? (islands?.count ?? 1) : 1);
}

/** What an algorithm that has no name is called. */
export function defaultNameOf({
  search = 'gp',
  representation = 'tree',
}: Partial<Pick<RunSettings, 'search' | 'representation'>>): string {
  if (search === 'gp') return representation;
  return typeof search === 'string' ? search : 'own-search';
}

function withoutUndefined<Options extends object>(options: Options): Options {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Options;
}

/** An option has the value that is given, or else the problem's tuning, the preset's or its usual one. */
export function withPreset(options: AlgorithmOptions, tuningOf?: TuningOf): ResolvedOptions {
  const { preset = USUAL.preset, representation = USUAL.representation, search = USUAL.search } = options;
  const { standard, sampled, cases = 0, ...onAllCases } = tuningOf?.(representation) ?? {};
  const share = reads({ search }, 'downsample') ? (options.downsample ?? 1) : 1;
  const best = { ...onAllCases, ...(share < 1 && sampled) };
  const tuned = { textbook: undefined, standard, best }[preset];
  const chosen = { ...presetOptions(preset, representation), ...tuned, ...withoutUndefined(options) };
  const all = { ...USUAL, ...chosen };
  const { elites, population, islands } = all;
  const resolved = {
    ...all,
    // In a small population the default must still leave most places to children.
    elites: options.elites ?? Math.min(elites, population - 1, Math.ceil((population * 3) / 10)),
    preferShorter: chosen.preferShorter ?? !selectionOf(all)?.ignoresLength,
    islands: islands && { ...USUAL_ISLANDS, ...withoutUndefined(islands) },
    mutationWeights: {
      ...USUAL.mutationWeights,
      ...tuned?.mutationWeights,
      ...withoutUndefined(options.mutationWeights ?? {}),
    },
  };
  const isGuessed = options.selection === undefined && selectionOf(resolved)?.byCase;
  const fits = sampleSize(cases, share) * programsHeld(resolved) <= MAX_CASE_ERRORS;
  return isGuessed && !fits ? withPreset({ ...options, selection: 'tournament' }, tuningOf) : resolved;
}

/** Fills in the preset. Throws an InputError for options that contradict each other. */
export function resolveOptions(options: AlgorithmOptions, tuningOf?: TuningOf): ResolvedOptions {
  const resolved = withPreset(options, tuningOf);
  const { representation, crossover, elites, population, mutationWeights, islands, start } = resolved;
  const crossovers: readonly string[] = CROSSOVER_NAMES[representation];
  if (typeof crossover === 'string' && crossover !== 'tailored' && !crossovers.includes(crossover)) {
    throw new InputError(
      `crossover must be ${listText([...crossovers], 'or')} for ${representation}, not "${crossover}".`,
    );
  }
  if (elites >= population) {
    throw new InputError(
      `elites (${elites}) must be less than population (${population}), or nothing is bred.`,
    );
  }
  if (islands && islands.migrants > population) {
    throw new InputError(`islands.migrants (${islands.migrants}) must not pass population (${population}).`);
  }
  if (start.length > population * (islands?.count ?? 1)) {
    throw new InputError(`start has ${start.length} programs, more than fit in population (${population}).`);
  }
  if (Object.values(mutationWeights).every((weight) => weight === 0)) {
    throw new InputError('mutationWeights needs at least one weight above 0.');
  }
  return resolved;
}

/** The absolute paths of users' modules, by digest. */
export type ModulePaths = Readonly<Record<string, string>>;

export function namesModule(value: unknown): value is ModuleReference {
  return isRecord(value) && typeof value.module === 'string';
}

/** The modules that a problem and some algorithms name. */
export function modulePathsOf(problem: unknown, algorithms: readonly AlgorithmSettings[]): ModulePaths {
  const operators = algorithms.flatMap((algorithm) => OPERATOR_KEYS.map((key) => algorithm[key]));
  const references = [problem, ...operators].filter(namesModule);
  return Object.fromEntries(references.map(({ digest, module }) => [digest, module]));
}

/** A copy of a problem or an algorithm with the path of each module replaced. */
export function withModulePaths<Holder>(holder: Holder, replace: (path: string) => string): Holder {
  if (namesModule(holder)) return { ...holder, module: replace(holder.module) };
  const copy = { ...holder } as Record<string, unknown>;
  for (const key of OPERATOR_KEYS) {
    if (namesModule(copy[key])) copy[key] = withModulePaths(copy[key], replace);
  }
  return copy as Holder;
}
