import { logChoose, twoSided } from './distributions.js';

/** Tables as likely as the observed one must count, whatever the rounding. */
const TOLERANCE = 1 + 1e-7;

/** The two-sided p of Fisher's exact test that two rates are equal: the chance of a table no likelier than this. */
export function fisher(aSuccesses: number, aTrials: number, bSuccesses: number, bTrials: number): number {
  const successes = aSuccesses + bSuccesses;
  const logTables = logChoose(aTrials + bTrials, successes);
  const chanceOf = (ofA: number): number =>
    Math.exp(logChoose(aTrials, ofA) + logChoose(bTrials, successes - ofA) - logTables);
  const observed = chanceOf(aSuccesses);
  let asRare = 0;
  let all = 0;
  for (let ofA = Math.max(successes - bTrials, 0); ofA <= Math.min(successes, aTrials); ofA++) {
    const chance = chanceOf(ofA);
    if (chance <= observed * TOLERANCE) asRare += chance;
    all += chance;
  }
  return twoSided(asRare / all / 2);
}
