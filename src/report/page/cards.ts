import { frontPointOf } from '../../analysis/front.js';
import { isBounded, meetsThreshold, provenUpToText } from '../../analysis/proof.js';
import type { InstanceRecord } from '../../experiment/records.js';
import { capitalised, errorText, formatCount, plural } from '../../format.js';
import type { Presenter } from '../../problems/problem.js';
import { INK } from '../charts/style.js';
import type { ProgramCard } from './page-data.js';

/** `Distance 0, 3 operations.`, with the test error where there is one. */
export function qualityText(best: unknown, presenter: Presenter): string {
  const { errorName } = presenter;
  const { error, operations, testError } = frontPointOf(best, presenter);
  const tested = testError === undefined ? '' : `, test ${errorName} ${errorText(testError) ?? 'not finite'}`;
  return `${capitalised(errorName)} ${errorText(error)}${tested}, ${plural(operations, 'operation')}.`;
}

function claimOf(truth: InstanceRecord, { errorName, conditions }: Presenter): string {
  if (meetsThreshold(truth))
    return `The shortest program within the threshold of ${truth.threshold}: a longer one may have a lower ${errorName}.`;
  const limits = [conditions?.(truth.instance), truth.provenAmong && `among ${truth.provenAmong}`];
  const scope = limits.flatMap((limit) => (limit ? ` ${limit}` : [])).join(',');
  return isBounded(truth)
    ? `${capitalised(provenUpToText(truth.provenUpTo ?? 0))}${scope}: a longer program may be better.`
    : `Proven best${scope}.`;
}

/** The exact solver's best program, with how far its proof goes. Undefined where it has none. */
export function solverCard(truth: InstanceRecord, presenter: Presenter): ProgramCard | undefined {
  const best = truth.optimum ?? truth.provenFront?.at(-1);
  if (best === undefined) return undefined;
  const [solver] = truth.solvers;
  const cost =
    solver && `It took ${formatCount(solver.expressions)} operator applications (${solver.method}).`;
  return {
    name: solver ? 'Exact solver' : 'Known optimum',
    colour: INK,
    facts: [qualityText(best, presenter), ...(solver ? [`${claimOf(truth, presenter)} ${cost}`] : [])],
    view: presenter.view(best),
  };
}
