import { frontPointOf } from '../analysis/front.js';
import type { Stop, Survey, SurveyRequest } from '../exact/space.js';
import { prepareInstance, solutionOf } from '../experiment/single-run.js';
import { errorText, formatCount, plural } from '../format.js';
import { presenterOf } from '../problems/kinds.js';
import type { Presenter, ProblemSettings } from '../problems/problem.js';
import { printable } from '../report/tables/text-table.js';
import { aligned, guardAgainstModules, print, printJson } from './output/output.js';
import { lackOfProof } from './output/show-run.js';

const STOPS: Record<Stop, string> = {
  end: 'None is longer.',
  maxOperations: 'problem.exact.maxOperations asks for no more.',
  work: "The next length is past the solver's allowance of work.",
  memory: "The next length is past the solver's limit on memory.",
  precision: 'The next length has more than 2^53 programs. problem.exact.maxOperations gives rounded counts.',
};

function printPrograms(title: string, programs: unknown[], presenter: Presenter): void {
  const rows = programs.map((program) => {
    const { operations, error } = frontPointOf(program, presenter);
    return [String(operations), errorText(error) as string, printable(presenter.view(program).text)];
  });
  print([`\n${title}`, ...aligned([['operations', presenter.errorName, 'program'], ...rows], 2)].join('\n'));
}

export function printSurvey({ space, ranking, counted }: Partial<Survey>, problem: ProblemSettings): void {
  if (!counted) return;
  const presenter = presenterOf(problem);
  if (ranking) printPrograms('The best behaviours, each as its shortest program:', ranking, presenter);
  const text = (count: number): string =>
    Number.isSafeInteger(count) ? formatCount(count) : `~${count.toExponential(5)}`;
  const rows = space?.map(({ operations, programs, behaviours, exact }) =>
    [operations, programs, behaviours, exact].map(text),
  );
  if (rows)
    print(['', ...aligned([['operations', 'programs', 'new behaviours', 'exact'], ...rows], 4)].join('\n'));
  const { upTo, stop, among = 'all legal programs' } = counted;
  const extent =
    upTo < 0 ? 'Nothing was counted.' : `This covers ${among}, up to ${plural(upTo, 'operation')}.`;
  print(`\n${extent} ${STOPS[stop]}`);
}

interface ConfigRequest extends SurveyRequest {
  instance?: string;
  set?: string[];
  json?: boolean;
}

export async function solveConfig(config: string, request: ConfigRequest): Promise<void> {
  guardAgainstModules();
  // A puzzle's space should not wait for the readers of configs to load.
  const { openInstance } = await import('./open-instance.js');
  const { experiment, instances, instance, attachments } = await openInstance(
    config,
    request.instance,
    request.set,
  );
  // `exact: false` spares an experiment the proof, but here the proof is what is asked for.
  const settings: ProblemSettings = { ...experiment.problem, exact: experiment.problem.exact || undefined };
  const solution = solutionOf(prepareInstance({ settings, instance }, attachments), request);
  if (request.json) return printJson(solution);

  const presenter = presenterOf(settings);
  const { optimum, provenFront, provenUpTo } = solution;
  const isPuzzle = settings.type === 'countdown';
  const others =
    instances.length > 1 ? ` (1 of ${formatCount(instances.length)}; --instance names another)` : '';
  print(printable(presenter.label(instance)) + (request.instance === undefined ? others : ''));
  // A puzzle's front is stored without its expressions.
  const front = isPuzzle && optimum ? [optimum] : provenFront;
  if (front.length > 0)
    printPrograms(isPuzzle ? 'The best answer:' : 'The best program of each length:', front, presenter);
  if (optimum) print('No program has less error than the last, and none as good is shorter.');
  else print(lackOfProof({ ...solution, provenUpTo: provenUpTo ?? undefined }, isPuzzle));
  printSurvey(solution, settings);
}
