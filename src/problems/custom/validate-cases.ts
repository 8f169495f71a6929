import { formatCount, plural, shortened } from '../../format.js';
import { casesOf, sameValue } from './cases.js';
import type { Case, Definition } from './definition.js';
import { vocabularyOf } from './vocabulary.js';

const MAX_CASES = 1_000_000;
const LONGEST_QUOTED = 60;
const EXAMPLE = '{ inputs: [1, 2], output: 3 }';

/** Equal values have equal text, and different ones seldom do. */
function textOf(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => {
    if (part instanceof Map || part instanceof Set) return [...part].sort();
    if (typeof part === 'bigint' || typeof part === 'function') return String(part);
    const isPlain = part?.constructor === Object;
    return isPlain ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  });
}

function quoted(value: unknown): string {
  return shortened(textOf(value), LONGEST_QUOTED);
}

function faultInCase(item: Partial<Case<unknown>> | null, variables: readonly string[]): string | undefined {
  if (!Array.isArray(item?.inputs) || item.output === undefined)
    return `must be an object such as ${EXAMPLE}`;
  if (item.inputs.length !== variables.length) {
    return `has ${plural(item.inputs.length, 'input')}, but the problem has ${plural(variables.length, 'variable')}`;
  }
  const missing = item.inputs.indexOf(undefined);
  if (missing >= 0) return `has no value for ${variables[missing]}`;
  const { output } = item;
  return typeof output === 'number' && !Number.isFinite(output)
    ? `has the output ${output}, which is not finite`
    : undefined;
}

function faultInList(cases: unknown, place: string, variables: readonly string[]): string | undefined {
  if (!Array.isArray(cases) || cases.length === 0 || cases.length > MAX_CASES) {
    return `${place} must be a list of 1 to ${formatCount(MAX_CASES)} objects such as ${EXAMPLE}`;
  }
  const firstByInputs = new Map<string, number>();
  for (const [index, item] of (cases as Case<unknown>[]).entries()) {
    const fault = faultInCase(item, variables);
    if (fault) return `${place}.${index} ${fault}`;
    const text = textOf(item.inputs);
    const first = firstByInputs.get(text);
    if (first === undefined) firstByInputs.set(text, index);
    else if (sameValue(cases[first].inputs, item.inputs) && !sameValue(cases[first].output, item.output)) {
      const outputs = `${quoted(cases[first].output)} and ${quoted(item.output)}`;
      return `${place}.${first} and ${place}.${index} have the same inputs ${quoted(item.inputs)} but different outputs, ${outputs}, so no program can meet both`;
    }
  }
  return undefined;
}

/** A problem is scored in exactly one way. */
export function faultInScoring({ score, cases, instances = [] }: Definition): string | undefined {
  if (score) return cases === undefined ? undefined : 'give score or cases, not both';
  if (cases !== undefined || instances.some((instance) => 'cases' in instance)) return undefined;
  return `score must be a function (program, instance) => error, unless there are cases such as [${EXAMPLE}]`;
}

export function faultInCases(definition: Definition): string | undefined {
  const { score, cases, instances = [] } = definition;
  if (score) return undefined;
  const { variables } = vocabularyOf(definition);
  let fault = cases === undefined ? undefined : faultInList(cases, 'cases', variables);
  for (const [index, instance] of instances.entries()) {
    const list = casesOf(definition, instance);
    if (list === undefined || list !== cases) {
      fault ??= faultInList(list, `instances.${index}.cases`, variables);
    }
  }
  return fault;
}
