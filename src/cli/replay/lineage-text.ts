import type { OperatorUse } from '../../engine/lineage.js';
import type { Ancestor } from '../../experiment/inspect.js';
import { formatCount, formatNumber, plural } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import { printable, UNKNOWN } from '../../report/tables/text-table.js';
import { aligned } from '../output/aligned.js';

/** Of a longer line, only the steps that changed the fitness are printed. */
const EVERY_STEP_UP_TO = 40;

export function ancestryLines(ancestry: Ancestor<unknown>[], { errorName, view }: Presenter): string[] {
  if (ancestry.length === 0) return ['No program was legal, so there is no ancestry.'];
  const changed = ({ error, operations }: Ancestor<unknown>, step: number): boolean =>
    error !== ancestry[step - 1]?.error || operations !== ancestry[step - 1]?.operations;
  const shown = ancestry.length > EVERY_STEP_UP_TO ? ancestry.filter(changed) : ancestry;
  const rows = shown.map(({ generation, evaluation, error, operations, operators, program }) => [
    formatCount(generation),
    formatCount(evaluation),
    error === null ? 'illegal' : formatNumber(error),
    String(operations ?? UNKNOWN),
    operators.join(', '),
    program === null ? '' : view(program).text,
  ]);
  const hidden = ancestry.length - shown.length;
  return [
    "The best program's ancestry, on the side of each first parent:",
    ...aligned([['generation', 'evaluation', errorName, 'operations', 'made by', 'program'], ...rows], 4).map(
      printable,
    ),
    ...(hidden > 0
      ? [`Left out: ${plural(hidden, 'step')} that kept the same fitness. --json has them all.`]
      : []),
  ];
}

export function operatorLines(uses: OperatorUse[]): string[] {
  const rows = uses.map(({ operator, uses, improvements }) => [
    formatCount(uses),
    ...(improvements === null
      ? [UNKNOWN, UNKNOWN]
      : [formatCount(improvements), `${((100 * improvements) / uses).toFixed(1)}%`]),
    operator,
  ]);
  return [
    'How often each operator was used, and how often the child beat its first parent:',
    ...aligned([['used', 'improved', 'share', 'operator'], ...rows], 3),
  ];
}
