import { mean } from 'd3-array';
import type { Presenter } from '../../problems/problem.js';
import { a12 } from '../stats/a12.js';
import { fisher } from '../stats/fisher.js';
import { holm } from '../stats/holm.js';
import { lowestMannWhitneyP, mannWhitney } from '../stats/mann-whitney.js';
import { lowestWilcoxonP, wilcoxon } from '../stats/wilcoxon.js';
import { type Costs, logCostAdvantage } from './costs.js';
import { sentenceFor } from './sentences.js';
import type { Comparison } from './summary.js';

const SIGNIFICANCE = 0.05;
/** Differences are rounded to this many parts in one, so that equal ones tie whatever their arithmetic. */
const PRECISION = 1e10;

/** One test, before the correction that depends on the others. */
export interface Trial extends Pick<Comparison, 'a' | 'b' | 'test' | 'p' | 'measure' | 'instances' | 'a12'> {
  /** Positive where `a` is ahead. */
  direction: number;
  /** What the clearest outcome of so many instances or runs would give. */
  lowestP: number;
  fisherP: number | null;
  /** Whether failed runs are told apart by their final errors. */
  ranksFailures: boolean;
}

function rankingOf(costs: Costs[]): Pick<Trial, 'measure' | 'ranksFailures'> {
  const ranksFailures = costs.some(({ isByCost }) => !isByCost);
  const byErrorAlone = ranksFailures && costs.every(({ successes }) => successes === 0);
  return { measure: byErrorAlone ? 'finalError' : 'evaluationsToClosest', ranksFailures };
}

/** On one instance, the run is the unit. */
export function trialWithin(a: string, b: string, ofA: Costs, ofB: Costs): Trial {
  const chance = a12(ofA.sorted, ofB.sorted);
  return {
    a,
    b,
    ...rankingOf([ofA, ofB]),
    instances: 1,
    test: 'mann-whitney',
    p: mannWhitney(ofA.sorted, ofB.sorted),
    a12: chance,
    direction: chance - 0.5,
    lowestP: lowestMannWhitneyP(ofA.sorted.length, ofB.sorted.length),
    fisherP: ofA.hasGoal ? fisher(ofA.successes, ofA.sorted.length, ofB.successes, ofB.sorted.length) : null,
  };
}

/**
 * Over several instances, the instance is the unit. An error may be zero, negative or on any scale, so
 * where errors are compared an instance gives its A12 in place of a mean logarithm.
 */
export function trialAcross(a: string, b: string, shared: [Costs, Costs][]): Trial {
  const ranking = rankingOf(shared.flat());
  const chances = shared.map(([ofA, ofB]) => a12(ofA.sorted, ofB.sorted));
  const advantages = shared.map(([ofA, ofB], index) =>
    ranking.ranksFailures ? chances[index] - 0.5 : logCostAdvantage(ofA, ofB),
  );
  return {
    a,
    b,
    ...ranking,
    instances: shared.length,
    test: 'wilcoxon',
    ...wilcoxon(advantages.map((advantage) => Math.round(advantage * PRECISION))),
    a12: mean(chances) as number,
    lowestP: lowestWilcoxonP(shared.length),
    fisherP: null,
  };
}

function verdictOf(
  { direction, lowestP }: Trial,
  pAdjusted: number,
  familySize: number,
): Comparison['verdict'] {
  if (pAdjusted < SIGNIFICANCE) return direction > 0 ? 'better' : 'worse';
  return lowestP * familySize < SIGNIFICANCE ? 'unclear' : 'too-few';
}

/** Corrects a family of tests together, and says what each of them means. */
export function conclude(family: Trial[], presenter: Presenter): Comparison[] {
  const adjusted = holm(family.map(({ p }) => p));
  const fisherAdjusted = holm(family.flatMap(({ fisherP }) => fisherP ?? [])).values();
  return family.map((trial, index) => {
    const { direction, lowestP, fisherP, ranksFailures, ...test } = trial;
    const comparison = {
      ...test,
      pAdjusted: adjusted[index],
      closestRates:
        fisherP === null
          ? null
          : ({ test: 'fisher', p: fisherP, pAdjusted: fisherAdjusted.next().value as number } as const),
      verdict: verdictOf(trial, adjusted[index], family.length),
    };
    return { ...comparison, sentence: sentenceFor(comparison, ranksFailures, presenter) };
  });
}
