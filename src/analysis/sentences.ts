import type { Thrown } from '../engine/task.js';
import { isCountable } from '../experiment/density.js';
import type { InstanceRecord } from '../experiment/records.js';
import { formatCount, listText, plural } from '../format.js';
import type { Presenter } from '../problems/problem.js';
import { type Comparison, isClear, type Judgement, type RateJudgement, winnerOf } from './summary.js';

/** Only all runs make 100%, and only none 0%. */
export function percent(share: number): string {
  // A mean of shares may fall a last digit short of the same share as a quotient.
  const whole = Math.round(share * 100 + 1e-9);
  if (whole === 100 && share < 1) return String(Math.floor(share * 1000) / 10);
  return whole === 0 && share > 0 ? String(Math.ceil(share * 1000) / 10) : String(whole);
}

/** Enough digits that a clear p never reads as 0.05. */
export function pValue(p: number): string {
  if (p < 0.001) return '< 0.001';
  const short = Number(p.toPrecision(2));
  return String(short === 0.05 && p < short ? 0.049 : short);
}

function pText(p: number): string {
  return `p ${p < 0.001 ? '' : '= '}${pValue(p)}`;
}

export function noProofText(reason: string): string {
  return `No proof, since ${reason}.`;
}

export function thrownText({ programs, first }: Thrown): string {
  return `${plural(programs, 'program')} threw, and ranked last. ${first}`;
}

/** The problem's words, and what a success reaches. */
export type Terms = Pick<Presenter, 'errorName' | 'instanceName'> & { goal: string };

/** How failed runs entered the test of cost. */
interface Failures {
  /** By their final errors. */
  areRanked: boolean;
  /** Some ended before a rival's success came, as under a budget of seconds or generations. */
  endEarly: boolean;
}

/** One test in words. */
interface Claim extends Judgement {
  /** What was tested. */
  subject: string;
  /** What the better did to the worse. */
  deed(loser: string): string;
  rider?: string;
  /** The size of the difference, from the side of `a` or of `b`. */
  effect(ofA: boolean): string;
}

type Tested = Omit<Comparison, 'sentence'>;

function a12Effect(a12: number): Claim['effect'] {
  return (ofA) => `A12 ${(ofA ? a12 : 1 - a12).toFixed(2)}`;
}

function costClaim(comparison: Tested, { areRanked, endEarly }: Failures, { errorName, goal }: Terms): Claim {
  const claim = { ...comparison, effect: a12Effect(comparison.a12) };
  if (comparison.measure === 'finalError') {
    const subject = `final ${errorName}`;
    return { ...claim, subject, deed: (loser) => `beats ${loser} on ${subject}` };
  }
  const ifEarly = endEarly ? ', counting a failure as slower than any success' : '';
  return {
    ...claim,
    subject: areRanked ? `evaluations needed and final ${errorName}` : 'evaluations needed',
    deed: (loser) => `reaches the ${goal} in fewer evaluations than ${loser}`,
    rider: areRanked ? ', or ends nearer to it' : ifEarly,
  };
}

function claimsOf(comparison: Tested, failures: Failures, terms: Terms): Claim[] {
  const { success, generalisation, testError } = comparison;
  const claims = [costClaim(comparison, failures, terms)];
  const addRate = (rates: RateJudgement, subject: string, verb: string): void => {
    const [a, b] = [rates.aRate, rates.bRate].map((rate) => `${percent(rate)}%`);
    // Where every run of both succeeded, or none did, the table says all that there is to say.
    if (rates.aRate === rates.bRate && rates.aRate % 1 === 0) return;
    const deed = (loser: string): string => `${verb} more often than ${loser}`;
    claims.push({
      ...rates,
      subject,
      deed,
      effect: (ofA) => (ofA ? `${a} against ${b}` : `${b} against ${a}`),
    });
  };
  if (success) addRate(success, 'success rate', 'succeeds');
  if (generalisation && (generalisation.aRate !== success?.aRate || generalisation.bRate !== success.bRate))
    addRate(generalisation, 'generalisation rate', 'generalises');
  if (testError) {
    const subject = `test ${terms.errorName}`;
    const deed = (loser: string): string => `has a lower ${subject} than ${loser}`;
    claims.push({ ...testError, subject, deed, effect: a12Effect(testError.a12) });
  }
  return claims;
}

function scopeOf({ test, instances }: Judgement, instanceName: string): string {
  if (instances === 1) return '';
  return ` ${test === 'stratified' ? 'on these' : 'over'} ${plural(instances, instanceName)}`;
}

/** Says what each test was of: first the clear differences, then the rest. */
export function sentenceFor(comparison: Tested, failures: Failures, terms: Terms): string {
  const { instanceName } = terms;
  const { a, b, instances } = comparison;
  const claims = claimsOf(comparison, failures, terms);
  if (claims.every(({ verdict }) => verdict === 'too-few')) {
    const units = instances > 1 ? `${instanceName}s (${formatCount(instances)}) and runs` : 'runs';
    return `There is no clear difference between ${a} and ${b}: too few ${units} to tell.`;
  }
  const [clear, unclear] = [claims.filter(isClear), claims.filter((claim) => !isClear(claim))];
  const [first] = [...clear, ...unclear];
  const scope = (claim: Claim): string => scopeOf(claim, instanceName);
  const ownScope = (claim: Claim): string =>
    claim.instances === first.instances ? '' : scope(claim) || ` on one ${instanceName}`;
  const evidence = (claim: Claim, ofA: boolean): string =>
    `(${claim.effect(ofA)}, adjusted ${pText(claim.pAdjusted)})`;
  const wins = clear.map((claim) => {
    const ofA = claim.verdict === 'better';
    const deed = claim.deed(ofA ? b : a);
    const where = claim === first ? scope(claim) : ownScope(claim);
    const winner =
      claim !== first && clear.every(({ verdict }) => verdict === first.verdict) ? '' : `${ofA ? a : b} `;
    return `${winner}${deed}${where}${claim.rider ?? ''} ${evidence(claim, ofA)}`;
  });
  const draws = unclear.map(
    (claim) => `in ${claim.subject}${ownScope(claim)} ${evidence(claim, first.verdict !== 'worse')}`,
  );
  const sentence =
    wins.length === 0
      ? `There is no clear difference between ${a} and ${b}${scope(first)}, ${listText(draws, 'or')}.`
      : `${listText(wins)}${draws.length > 0 ? `; they do not clearly differ ${listText(draws, 'or')}` : ''}.`;
  return clear.some(({ test }) => test === 'stratified')
    ? `${sentence} That speaks of these ${instanceName}s only: they are too few to generalize from.`
    : sentence;
}

/** What the tests within each instance add to a stratified test, in which wins and losses cancel. */
export function singlySentence(within: Comparison[]): string {
  const winners = within.map((comparison) => winnerOf(comparison));
  const wins = [within[0]?.a, within[0]?.b].flatMap((name) => {
    const won = winners.filter((winner) => winner === name).length;
    return won === 0 ? [] : `${name} clearly wins on ${won}`;
  });
  return wins.length === 0 ? '' : ` Taken one by one, ${wins.join(' and ')}.`;
}

/** The programs that an instance's density of solutions is counted among. */
export function sampledText({ instanceName }: Presenter): string {
  return instanceName === 'puzzle'
    ? 'all legal programs'
    : 'the legal programs no longer than the shortest solution';
}

/** A sentence on how to get the densities that are missing, where all could be had. */
export function uncountedText(truths: InstanceRecord[], { instanceName }: Presenter): string {
  const missing = truths.filter(({ density }) => !density).length;
  if (missing === 0 || !truths.every(isCountable)) return '';
  return ` The chance of a blind guess is unknown for ${plural(missing, instanceName)}: try "density: true" in the config.`;
}
