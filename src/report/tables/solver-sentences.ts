import { least } from 'd3-array';
import { methodName, provenUpToText } from '../../analysis/summary/proof.js';
import type { SolverRace, Summary } from '../../analysis/summary/summary.js';
import { percent } from '../../analysis/summary/wording.js';
import { formatCount, formatNumber, plural } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';

/** Times closer than this are within the clock's noise. */
const LEVEL = 1.2;
const UNIT = ' operator applications';

function costText(applications: number | null, ms: number, unit = ''): string {
  return `${applications === null ? '' : `${formatNumber(applications)}${unit} and `}${formatNumber(ms)} ms`;
}

function timesText(ratio: number): string {
  return `${formatNumber(Number(ratio.toPrecision(2)))} times as quick`;
}

/** Who wins against the quickest method. A search cannot while it leaves some instance unsolved. */
function outcomeText({ solver, leader }: SolverRace, name: string, instanceName: string): string {
  const slowness = (leader.timing.ertMs as number) / solver.timing.ms;
  const method = methodName(solver.method);
  const wins = [
    ...(slowness >= LEVEL ? [`${method} is ${timesText(slowness)}`] : []),
    ...(leader.unsolved > 0
      ? [
          `${name} never succeeded on ${formatCount(leader.unsolved)} of the ${plural(solver.instances, instanceName)}`,
        ]
      : []),
  ];
  const worksLess =
    leader.unsolved === 0 && leader.applications !== null && leader.applications < solver.expressions;
  if (wins.length > 0) return `the exact solver wins${worksLess ? ' on time' : ''}: ${wins.join(', and ')}`;
  if (slowness > 1 / LEVEL) return `${name} is about as quick as ${method}, which also proves its answer`;
  return `${name} is ${timesText(1 / slowness)} as ${method}, but proves nothing`;
}

function raceSentence({ races, lead, instances }: Summary, { errorName, instanceName }: Presenter): string {
  // Only methods that solved the same instances can be set against one figure of the leader's.
  const reach = Math.max(...races.map(({ solver }) => solver.instances));
  const widest = races.filter(({ solver }) => solver.instances === reach);
  const quickest = least(widest, ({ solver }) => solver.timing.ms) as SolverRace;
  const where =
    reach < instances.length ? `On the ${plural(reach, instanceName)} with a proven optimum, ` : '';
  const goal = `the proven ${errorName}${where && ' there'}`;
  const { applications, timing } = quickest.leader;
  const name = lead?.name ?? 'the search';
  if (timing.ertMs === null) {
    const {
      expressions,
      method,
      timing: { ms },
    } = quickest.solver;
    return `${where}the exact solver wins: ${name} never reached ${goal}, for which ${methodName(method)} needs ${costText(expressions, ms, UNIT)}.`;
  }
  const rivals = widest.map(
    ({ solver }) =>
      `${costText(applications === null ? null : solver.expressions, solver.timing.ms)} for ${methodName(solver.method)}`,
  );
  return `${where}${outcomeText(quickest, name, instanceName)}. To reach ${goal}, ${name} needs ${costText(applications, timing.ertMs, UNIT)}, against ${rivals.join(', and ')}.`;
}

function boundSentence(
  { boundedProof, instances, lead, algorithms }: Summary,
  { instanceName }: Presenter,
): string[] {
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

/** The leading algorithm against the exact solver, in the figures of the summary's table. */
export function solverSentences(summary: Summary, presenter: Presenter): string[] {
  return [
    ...(summary.races.length > 0
      ? [raceSentence(summary, presenter).replace(/^the exact/, 'The exact')]
      : []),
    ...boundSentence(summary, presenter),
  ];
}
