import { BUILT_IN_SEARCHES } from '../engine/searches/searches.js';
import type { Task } from '../engine/task.js';
import { type AlgorithmSettings, reads } from './algorithm.js';
import type { ResolvedOptions } from './presets.js';

const OWNED_BY_SEARCHES = new Set(Object.values(BUILT_IN_SEARCHES).flatMap((entry) => entry.reads));

/** Options that matter only through another: that one, and the values under which they do. */
const DEPENDENT: Record<string, { on: 'selection' | 'mutation'; values: unknown[] }> = {
  tournament: { on: 'selection', values: ['tournament', 'double-tournament'] },
  truncation: { on: 'selection', values: ['truncation'] },
  parsimony: { on: 'selection', values: ['double-tournament'] },
  mutationWeights: { on: 'mutation', values: ['mixed'] },
};

function nameOf(value: unknown): string {
  return typeof value === 'string' ? value : 'of your own';
}

/** Why an option changes nothing in this algorithm's runs, if it does not. */
function whyIdle(option: string, settings: AlgorithmSettings, task: Task): string | undefined {
  if (task.ignores?.some((ignored) => ignored === option)) return 'on this problem';
  const dependency = DEPENDENT[option];
  const owned = dependency?.on ?? option;
  if (OWNED_BY_SEARCHES.has(owned) && !reads(settings, owned))
    return `under search ${nameOf(settings.search)}`;
  if (dependency && !dependency.values.includes(settings[dependency.on])) {
    return `under ${dependency.on} ${nameOf(settings[dependency.on])}`;
  }
  // Walks, and perhaps a user's search, mutate without asking the rate.
  const usesRates = typeof settings.search === 'string' && reads(settings, 'mutationRate');
  if (usesRates && owned === 'mutation' && settings.mutationRate === 0) return 'at mutationRate 0';
  if (option === 'crossover' && settings.crossoverRate === 0) return 'at crossoverRate 0';
  return undefined;
}

/**
 * A sentence for each reason why options that were chosen have no effect. One counts as chosen where it is
 * swept or differs from its default, since a results folder's config writes every option out.
 */
export function idleOptionWarnings(
  settings: AlgorithmSettings,
  task: Task,
  { defaults, swept = [] }: { defaults: ResolvedOptions; swept?: string[] },
): string[] {
  const byReason = new Map<string, string[]>();
  for (const [option, usual] of Object.entries(defaults)) {
    const differs = JSON.stringify(settings[option as keyof AlgorithmSettings]) !== JSON.stringify(usual);
    const chosen = differs || swept.some((key) => key.split('.')[0] === option);
    const reason = chosen && whyIdle(option, settings, task);
    if (reason) byReason.set(reason, [...(byReason.get(reason) ?? []), option]);
  }
  return Array.from(byReason, ([reason, options]) => {
    return `${options.join(', ')} ${options.length > 1 ? 'have' : 'has'} no effect ${reason}.`;
  });
}

/** `largest` is the most genes that a program may have on any instance. */
export function maxSizeWarnings({ maxSize, representation }: AlgorithmSettings, largest: number): string[] {
  if (maxSize === 'auto' || maxSize <= largest) return [];
  const effect = representation === 'tree' ? `so it runs as ${largest}` : 'so the rest can only be dead code';
  return [`maxSize ${maxSize} is above this problem's largest program of ${largest} genes, ${effect}.`];
}
