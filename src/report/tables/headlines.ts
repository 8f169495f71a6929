import { least, min } from 'd3-array';
import { hasThreshold, methodName, provenUpToText } from '../../analysis/proof.js';
import { percent } from '../../analysis/sentences.js';
import {
  type AlgorithmSummary,
  type Comparison,
  type Lead,
  type SolverRace,
  type Summary,
  testsOf,
} from '../../analysis/summary.js';
import { errorText, formatCount, formatNumber, listText, plural } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import { goalText } from './columns.js';
import { byClarity } from './summary-tables.js';

/** Costs closer than this are within the noise. */
const LEVEL = 1.2;
const UNIT = ' operator applications';

function costText(applications: number | null, ms: number, unit = ''): string {
  return `${applications === null ? '' : `${formatNumber(applications)}${unit} and `}${formatNumber(ms)} ms`;
}

function timesText(ratio: number): string {
  return `${formatNumber(Number(Math.max(ratio, 1 / ratio).toPrecision(2)))} times`;
}

/** Who wins on each measure, against the method that is best on it. */
function outcomeText(races: SolverRace[], name: string, instanceName: string): string {
  const [{ leader, solver }] = races;
  const [ofSolver, ofSearch, level]: string[][] = [[], [], []];
  const unsolved = `${formatCount(leader.unsolved)} of the ${plural(solver.instances, instanceName)}`;
  if (leader.unsolved > 0) ofSolver.push(`success (${name} never succeeded on ${unsolved})`);
  for (const [measure, own, best, less] of [
    ['operator applications', leader.applications, min(races, (race) => race.solver.expressions), 'fewer'],
    ['time', leader.timing.ertMs, min(races, (race) => race.solver.timing.ms), 'as quick'],
  ] as const) {
    if (own === null) continue;
    const ratio = own / Number(best);
    const claim = Number.isFinite(ratio + 1 / ratio) ? `${measure} (${timesText(ratio)} ${less})` : measure;
    if (ratio >= LEVEL) ofSolver.push(claim);
    else if (ratio <= 1 / LEVEL) ofSearch.push(claim);
    else level.push(measure);
  }
  return [
    ofSolver.length > 0 && `the exact solver wins on ${listText(ofSolver)}`,
    ofSearch.length > 0 && `${name} wins on ${listText(ofSearch)}, but proves nothing`,
    level.length > 0 && `${name} is about level with the exact solver on ${listText(level)}`,
  ]
    .filter(Boolean)
    .join('; ');
}

/** The leading algorithm against the exact solver, in the figures of the summary's table. */
function raceSentence({ races, lead, instances }: Summary, { errorName, instanceName }: Presenter): string {
  // Only methods that solved the same instances can be set against one figure of the leader's.
  const reach = Math.max(...races.map(({ solver }) => solver.instances));
  const widest = races.filter(({ solver }) => solver.instances === reach);
  const quickest = least(widest, ({ solver }) => solver.timing.ms) as SolverRace;
  const [proven, error] = hasThreshold(instances)
    ? ['length', 'threshold']
    : ['optimum', `proven best ${errorName}`];
  const where =
    reach < instances.length ? `On the ${plural(reach, instanceName)} with a proven ${proven}, ` : '';
  const goal = `the ${error}${where && ' there'}`;
  const { applications, timing, unsolved } = quickest.leader;
  const name = lead?.name ?? 'the search';
  if (unsolved === quickest.solver.instances) {
    const { solver } = quickest;
    return `${where}the exact solver wins on success: ${name} never reached ${goal}, for which ${methodName(solver.method)} needs ${costText(solver.expressions, solver.timing.ms, UNIT)}.`;
  }
  if (timing.ertMs === null) {
    const outcome = unsolved > 0 ? `${where}${outcomeText(widest, name, instanceName)}. ` : '';
    return `${outcome}The table of ${name} has no operator applications or times to set against the exact solver's.`;
  }
  const rivals = widest.map(
    ({ solver }) =>
      `${costText(applications === null ? null : solver.expressions, solver.timing.ms)} for ${methodName(solver.method)}`,
  );
  return `${where}${outcomeText(widest, name, instanceName)}. To reach ${goal}, ${name} needs ${costText(applications, timing.ertMs, UNIT)}, against ${rivals.join(', and ')}.`;
}

function boundSentence(summary: Summary, { instanceName }: Presenter): string[] {
  const { boundedProof, instances, lead, algorithms } = summary;
  if (!boundedProof) return [];
  const { upTo, among, expressions } = boundedProof;
  const where =
    boundedProof.instances < instances.length
      ? `On ${formatCount(boundedProof.instances)} of ${plural(instances.length, instanceName)}, the`
      : 'The';
  const matched = algorithms.find(({ name }) => name === lead?.name)?.frontRate ?? null;
  const front =
    matched === null
      ? ''
      : ` On average a run of ${lead?.name} matches ${percent(matched)}% of the proven front.`;
  return [
    `${where} exact solver's front is ${provenUpToText(upTo)}${among ? `, among ${among}` : ''}, after ${formatNumber(expressions)}${UNIT}${boundedProof.instances > 1 ? ' on average' : ''}. ${among ? 'Another' : 'A longer'} program may be better, so none counts as optimal${where === 'The' ? '' : ' there'}.${front}`,
  ];
}

/** More rivals than this are counted, not named. */
const MOST_NAMED = 3;

/** The name of the figure that ranks the algorithms, and the leader's. */
function figureText(leader: AlgorithmSummary, by: Lead['by'], errorName: string): [string, string | null] {
  const value = leader[by] as number;
  if (by === 'generalisationRate') return ['generalisation rate', `${percent(value)}% of runs`];
  if (by === 'meanRank') return ['mean rank', formatNumber(value)];
  if (by !== 'ert')
    return [`median ${by === 'medianTestError' ? 'test ' : ''}${errorName}`, errorText(value)];
  const rate = percent(leader.closestRate as number);
  return ['ERT', `${formatNumber(value)} evaluations, with success in ${rate}% of runs`];
}

function rivalsText(names: string[], conjunction: string): string {
  return names.length > MOST_NAMED ? plural(names.length, 'other') : listText(names, conjunction);
}

/** An algorithm is said to lead only where the tests put it ahead of every other. */
function leadSentence(lead: Lead, summary: Summary, presenter: Presenter): string {
  const { name, by, clearlyBeats, notSeparated, untested } = lead;
  const leader = summary.algorithms.find((one) => one.name === name) as AlgorithmSummary;
  const [figure, value] = figureText(leader, by, presenter.errorName);
  const rivals = [...clearlyBeats, ...notSeparated, ...untested];
  if (rivals.length === 0) return `The ${figure} of ${name} is ${value}.`;
  const isShared = summary.algorithms.some(
    (one) => one !== leader && one[by] === leader[by] && rivals.includes(one.name),
  );
  const isByRate = by === 'generalisationRate';
  const tieBreak = isShared && isByRate ? ' at the lowest ERT' : '';
  const best = `${isShared ? 'shares' : 'has'} the ${isByRate ? 'highest' : 'lowest'} ${figure} (${value})${tieBreak}`;
  const isStratified = summary.comparisons.some(({ test }) => test === 'stratified');
  const here = isStratified ? ` on these ${presenter.instanceName}s` : '';
  if (clearlyBeats.length === rivals.length) {
    const all = rivals.length > MOST_NAMED ? `all ${formatCount(rivals.length)} others` : listText(rivals);
    return `${name} leads${here}: it ${best}, and clearly beats ${all}.`;
  }
  const doubts = [
    ...(notSeparated.length > 0 ? [`is not clearly ahead of ${rivalsText(notSeparated, 'or')}`] : []),
    ...(untested.length > 0 ? [`was not tested against ${rivalsText(untested, 'or')}`] : []),
  ];
  const beats = clearlyBeats.length > 0 ? ` and clearly beats ${rivalsText(clearlyBeats, 'and')}${here}` : '';
  return `${name} ${best}${beats}, but ${listText(doubts)}.`;
}

/** The leader against its nearest tested rival, or else the clearest comparison. */
function keyComparison({ lead, comparisons }: Summary): Comparison | undefined {
  const rival = lead?.notSeparated[0] ?? lead?.clearlyBeats[0];
  const isKey = ({ a, b }: Comparison): boolean =>
    [a, b].every((name) => name === lead?.name || name === rival);
  return comparisons.find(isKey) ?? byClarity(comparisons)[0];
}

function comparisonSentences(summary: Summary): string[] {
  const comparison = keyComparison(summary);
  if (!comparison) return [];
  if (testsOf(comparison).some(({ verdict }) => verdict !== 'too-few')) return [comparison.sentence];
  const isAllPairs = summary.comparisons.length >= summary.algorithms.length;
  return [`${comparison.sentence} Add repeats${isAllPairs ? ', or name a baseline' : ''}.`];
}

function sweepSentences(summary: Summary, presenter: Presenter): string[] {
  const { sweeps, lead } = summary;
  if (sweeps.length === 0) return [];
  const others = sweeps.filter(({ name }) => name !== lead?.name).slice(0, MOST_NAMED);
  const fresh = `fresh ${presenter.instanceName === 'puzzle' ? 'puzzles (see deal --exclude)' : `${presenter.instanceName}s or seeds`}`;
  return [
    ...others.map((sweep) => `In the sweep ${sweep.sweep}, ${leadSentence(sweep, summary, presenter)}`),
    `A sweep's best setting is picked by these very runs, so its figure is optimistic until rerun on ${fresh}.`,
  ];
}

/** What a reader should take from the summary: who leads, what the tests say, and how the exact solver compares. */
export function headlines(summary: Summary, presenter: Presenter): string[] {
  const { lead, algorithms, races, runs } = summary;
  if (runs === 0) return ['No run has finished yet.'];
  const allFailed =
    algorithms.some(({ closestRate }) => closestRate === 0) && algorithms.every(({ ert }) => ert === null);
  const noneHold = !allFailed && algorithms.every(({ generalisationRate }) => generalisationRate === 0);
  const noSuccess = allFailed ? `No run reached the ${goalText(summary, presenter)}. ` : '';
  const failure = noneHold ? 'No success held on the test set. ' : noSuccess;
  const opening = lead
    ? leadSentence(lead, summary, presenter)
    : 'Half or more of the runs of every algorithm found no legal program.';
  return [
    `${failure}${opening}`,
    ...comparisonSentences(summary),
    ...sweepSentences(summary, presenter),
    ...(races.length > 0 ? [raceSentence(summary, presenter).replace(/^the exact/, 'The exact')] : []),
    ...boundSentence(summary, presenter),
  ];
}
