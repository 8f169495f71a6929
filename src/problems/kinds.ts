import { countdownKind } from './countdown/kind.js';
import type { Presenter, ProblemKind } from './problem.js';

export const problemSchema = countdownKind.schema;

export function problemKindOf(_problem: unknown): ProblemKind {
  return countdownKind as ProblemKind;
}

export function presenterOf(settings: unknown): Presenter {
  return problemKindOf(settings).presenter(settings);
}
