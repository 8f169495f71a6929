import { join } from 'node:path';
import { Lineage, type OperatorUse } from '../engine/lineage.js';
import { modulePathsOf } from '../experiment/algorithm.js';
import { type Ancestor, ancestryOf } from '../experiment/inspect.js';
import { startRun } from '../experiment/live-run.js';
import { formatCount, formatNumber, plural } from '../format.js';
import { loadModules } from '../node/modules/modules.js';
import { ScoreService } from '../node/modules/score-service.js';
import { areOtherEngines, NODE_VERSION_EFFECT } from '../node/store/differences.js';
import { readTables, SCORES_FILE } from '../node/store/files.js';
import { differingFields, findRun } from '../node/store/results.js';
import { presenterOf } from '../problems/kinds.js';
import type { Presenter } from '../problems/problem.js';
import { printable, UNKNOWN } from '../report/tables/text-table.js';
import { defineCommand } from './command.js';
import { switchFlag, word } from './flags/flags.js';
import { aligned, guardAgainstModules, print, printJson, warn } from './output/output.js';
import { showLiveRun } from './output/show-run.js';

/** Of a longer line, only the steps that changed the fitness are printed. */
const EVERY_STEP_UP_TO = 40;

function ancestryLines(ancestry: Ancestor<unknown>[], { errorName, view }: Presenter): string[] {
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

function operatorLines(uses: OperatorUse[]): string[] {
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

export default defineCommand({
  flags: {
    folder: word('A results folder'),
    id: word("The run's id, as in runs.csv"),
    ancestry: switchFlag("Show the best program's ancestry, and how each operator fared"),
  },
  // An id starts with its algorithm's name, which may start with a dash.
  takesDashes: true,
  examples: ['replay results/experiment tree/1-1-2-3-4-75_888/0 --ancestry'],
  async handler({ folder, id, json, ancestry }) {
    guardAgainstModules();
    const { run: stored, job } = await findRun(folder, id);
    const modules = await loadModules(modulePathsOf(job.problem, [job.algorithm]));
    const tables = await readTables(folder, [job.truth.instance]);
    const lineage = ancestry ? new Lineage() : undefined;
    const scores = new ScoreService({ file: join(folder, SCORES_FILE), holds: true }, { onWarning: warn });
    const attachments = new Map([...modules, ...tables, ...scores.attachmentsFor(job.problem)]);
    const live = startRun(job, attachments, { lineage });
    const run = json ? live.finish() : showLiveRun(live);
    const traced = lineage && {
      ancestry: ancestryOf(lineage, live.assembly),
      operators: [...lineage.uses.values()].sort((a, b) => b.uses - a.uses),
    };
    if (traced && !json) {
      const lines = [
        ...ancestryLines(traced.ancestry, presenterOf(job.problem)),
        '',
        ...operatorLines(traced.operators),
      ];
      print(`\n${lines.join('\n')}\n`);
    }
    const differing = differingFields(stored, run);
    const identical = differing.length === 0;
    if (json) printJson({ identical, run, ...traced });
    else
      print(
        identical
          ? 'Identical to the stored run.'
          : `Differs from the stored run in ${differing.join(', ')}.`,
      );
    if (identical) return;
    process.exitCode = 1;
    const [then, now] = [stored.timing.node, process.versions.node];
    if (areOtherEngines(then, now)) {
      warn(`The stored run was made by Node ${then}, and this is Node ${now}. ${NODE_VERSION_EFFECT}`);
    }
  },
});
