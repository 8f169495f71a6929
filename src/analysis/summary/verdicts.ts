import type { Comparison, Judgement } from './summary.js';

export function isClear({ verdict }: Judgement): boolean {
  return verdict === 'better' || verdict === 'worse';
}

export function testsOf(comparison: Comparison): Judgement[] {
  return [comparison, comparison.success, comparison.testError].filter((test) => test !== null);
}

/** The algorithm that some of these tests clearly favour, if none clearly favours the other. */
export function winnerOf(comparison: Comparison, tests = testsOf(comparison)): string | undefined {
  const verdicts = new Set(tests.filter(isClear).map(({ verdict }) => verdict));
  if (verdicts.size !== 1) return undefined;
  return verdicts.has('better') ? comparison.a : comparison.b;
}
