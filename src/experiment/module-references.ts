import type { ModuleReference } from '../problems/problem.js';
import { isRecord } from '../type-guards.js';
import { OPERATOR_KEYS } from './algorithm.js';
import type { Algorithm } from './records.js';

/** The absolute paths of users' modules, by digest. */
export type ModulePaths = Readonly<Record<string, string>>;

export function namesModule(value: unknown): value is ModuleReference {
  return isRecord(value) && typeof value.module === 'string';
}

/** The modules that a problem and some algorithms name. */
export function modulePathsOf(problem: unknown, algorithms: readonly Algorithm[]): ModulePaths {
  const operators = algorithms.flatMap((algorithm) => OPERATOR_KEYS.map((key) => algorithm[key]));
  const references = [problem, ...operators].filter(namesModule);
  return Object.fromEntries(references.map(({ digest, module }) => [digest, module]));
}

/** A copy of a problem or an algorithm with each reference to a module replaced. */
export function withModules<Holder>(
  holder: Holder,
  replace: (old: ModuleReference) => Partial<ModuleReference>,
): Holder {
  if (namesModule(holder)) return { ...holder, ...replace(holder) };
  const copy = { ...holder } as Record<string, unknown>;
  for (const key of OPERATOR_KEYS) {
    if (namesModule(copy[key])) copy[key] = withModules(copy[key], replace);
  }
  return copy as Holder;
}

export function withModulePaths<Holder>(holder: Holder, replace: (path: string) => string): Holder {
  return withModules(holder, ({ module }) => ({ module: replace(module) }));
}
