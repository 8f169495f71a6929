import { formatCount, plural } from '../format.js';
import { surveyOnThreads } from '../node/census/threads.js';
import { MAX_WORKERS } from '../node/threads.js';
import { makeFolder } from '../node/user-files.js';
import {
  type Census,
  type CensusJob,
  type Counts,
  censusOf,
  checkCensus,
} from '../problems/countdown/census/census.js';
import { targetRange } from '../problems/countdown/deal/draw.js';
import { deckOf } from '../problems/countdown/deck.js';
import { defineCommand } from './command.js';
import { switchFlag, textFlag, wholeFlag } from './flags/flags.js';
import { DRAW_FLAGS, RULE_FLAGS, rulesFromFlags } from './flags/puzzle-flags.js';
import { print, printJson, warn } from './output/output.js';
import { progressBar } from './output/progress.js';

const COMPLETE_SETS_SHOWN = 5;

function solvableText({ solvable, puzzles }: Counts): string {
  // Rounded down, so that 100% means all.
  const percent = Math.floor((10_000 * solvable) / puzzles) / 100;
  return `${formatCount(solvable)} of ${formatCount(puzzles)} (${percent.toFixed(2)}%)`;
}

function rangeLines({ solvableSets, completeSets, hardestTargets }: Census): string[] {
  const examples = completeSets.slice(0, COMPLETE_SETS_SHOWN).map((numbers) => `  ${numbers.join(' ')}`);
  return [
    '\nHardest targets:',
    ...hardestTargets.map(({ target, solvable }) => `  ${target}: reached by ${plural(solvable, 'set')}`),
    `\nSets that reach some target: ${formatCount(solvableSets)}`,
    `Sets that reach every target: ${formatCount(completeSets.length)}`,
    ...examples,
    ...(completeSets.length > examples.length ? ['  … (--json and --out list them all)'] : []),
  ];
}

function censusText(census: Census): string {
  const { sets, size, targets, equations, levels, byLargeTiles } = census;
  const isRange = targets.first < targets.last;
  const against = isRange ? `targets ${targets.first} to ${targets.last}` : `the target ${targets.first}`;
  const lines = [
    `${plural(sets, 'set')} of ${plural(size, 'number')} against ${against}`,
    `Solvable: ${solvableText(census)}`,
  ];
  if (equations !== undefined) lines.push(`Equations: ${formatCount(equations)}`);
  if (levels !== undefined) lines.push(`Levels: ${formatCount(levels)}`);
  if (byLargeTiles) {
    lines.push('\nBy large tiles:', ...byLargeTiles.map((row) => `  ${row.large}: ${solvableText(row)}`));
  }
  return [...lines, ...(isRange ? rangeLines(census) : [])].join('\n');
}

export default defineCommand({
  flags: {
    ...RULE_FLAGS,
    size: DRAW_FLAGS.size,
    targets: DRAW_FLAGS.targets,
    countEquations: switchFlag('Also count equations and levels'),
    out: textFlag('A folder for the tables as CSV, and a chart'),
    workers: wholeFlag('Threads (default: one per core, and 8 at most)', 1, MAX_WORKERS),
  },
  examples: [
    'census --out results/census # Every round of Countdown',
    'census --rules 24 # Every hand of 24',
    'census --rules 4=10 --count-equations # How many levels 4=10 has',
  ],
  async handler(flags) {
    const rules = rulesFromFlags(flags);
    const { size = deckOf(rules).size, countEquations = false, out } = flags;
    const job: CensusJob = { rules, size, targets: targetRange(flags.targets, rules), countEquations };
    checkCensus(job);
    // Before the work, so that a bad path costs nothing.
    if (out !== undefined) await makeFolder(out);
    const progress = progressBar('sets');
    const survey = await surveyOnThreads(job, progress.update, flags.workers).finally(progress.stop);
    const census = censusOf(job, survey);
    // A failed write should not cost the counts.
    try {
      if (out !== undefined) {
        const { writeCensus } = await import('../node/census/files.js');
        const names = await writeCensus(out, census, survey.sets);
        if (!flags.json) warn(`Wrote ${names.join(', ')} to ${out}`);
      }
    } finally {
      if (flags.json) printJson(census);
      else print(censusText(census));
    }
  },
});
