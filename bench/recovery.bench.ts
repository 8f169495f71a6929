// How many known laws `fit` recovers from 500 rows, of which it holds a quarter back. It makes fit's runs on one
// thread, without the proof, and counts the processor's time. The environment gives the options:
//   LAWS         tuning, report, or the path of a file like theirs; several with commas (report)
//   NOISE        shares of the target's root mean square, with commas (0,0.01)
//   SECONDS      for each law (8)
//   EVALUATIONS  for each law, in place of the seconds, which makes the counts repeat exactly
//   OPTIONS      an algorithm's options for every run, as JSON
//   READING      sum or product, to make runs of that reading alone
//   SEED         draws other rows, and seeds the search (1)
//   ONLY         names of laws, with commas
//   QUICK        if set, ends a fit once its recommendation is the law, which a later run might have displaced
//   WHOLE        if set, times the built command by the clock instead, as a whole process with its proof

import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { makeRun, runKindsOf } from '../src/experiment/fit-runs.js';
import { RunSeries } from '../src/experiment/fit-series.js';
import type { RegressionBest } from '../src/problems/regression/answer.js';
import { resultOf } from '../src/problems/regression/fit-result.js';
import { parseFormula } from '../src/problems/regression/formula/formula.js';
import { grammarOf, lossesFor } from '../src/problems/regression/setup.js';
import { figure, printRow } from './measure.js';
import { drawLaw, type KnownLaw, readLaws, recovers } from './regression/recovery.js';
import { cpuSeconds, median } from './regression/search.js';

const {
  LAWS = 'report',
  NOISE = '0,0.01',
  SECONDS = '8',
  EVALUATIONS,
  OPTIONS = '{}',
  SEED = '1',
  READING,
  ONLY,
  QUICK,
  WHOLE,
} = process.env;
const TRAINING_ROWS = 375;

function attempt(law: KnownLaw, noise: number) {
  const setup = { ...grammarOf({}), train: drawLaw(law, TRAINING_ROWS, noise, SEED), test: null };
  const fresh = drawLaw(law, 200, 0, SEED, 'fresh');
  const isLaw = ({ rpn }: RegressionBest): boolean =>
    recovers(parseFormula(rpn, setup.operators), law, fresh);
  const losses = lossesFor(setup, 'auto');
  const kinds = runKindsOf(setup, losses).filter(
    ({ options }) => !READING || READING === (options.reading ?? 'sum'),
  );
  for (const kind of kinds) kind.options = { ...kind.options, ...JSON.parse(OPTIONS) };
  const started = cpuSeconds();
  const isLate = (): boolean => !EVALUATIONS && cpuSeconds() - started > Number(SECONDS);
  const series = new RunSeries(setup, kinds, SEED, Number(EVALUATIONS ?? Infinity));
  const recommended = (): RegressionBest => resultOf({ setup, searched: setup, losses }, series).best;
  for (let order = series.next(); order && !isLate(); order = series.next()) {
    const outcome = makeRun(setup, order, (live) => isLate() && live.stop());
    series.record(order, outcome);
    if (QUICK && noise > 0 && outcome.front.some(isLaw) && isLaw(recommended())) break;
  }
  const best = recommended();
  const seconds = cpuSeconds() - started;
  const isFound = isLaw(best);
  if (!isFound || ONLY) {
    const verdict = isFound ? 'found' : series.fronts.flat().some(isLaw) ? 'passed over' : 'missed';
    console.log(`  ${law.name}, ${verdict}, ${figure(seconds)} s: ${best.expression.slice(0, 150)}`);
  }
  return { isFound, seconds };
}

function attemptWhole(law: KnownLaw, noise: number) {
  const { names, inputs, target } = drawLaw(law, 500, noise, SEED);
  const rows = Array.from(target, (value, row) => [...inputs.map((column) => column[row]), value]);
  const file = '.cache/bench/law.csv';
  writeFileSync(file, [[...names, 'y'], ...rows].join('\n'));
  const started = performance.now();
  const flags = ['--json', '--workers', '1', '--seconds', SECONDS, '--seed', SEED];
  const output = execFileSync(process.execPath, ['dist/cli.cjs', 'fit', file, ...flags], { stdio: 'pipe' });
  const seconds = (performance.now() - started) / 1000;
  const formula = parseFormula(JSON.parse(String(output)).best.rpn, grammarOf({}).operators);
  return { isFound: recovers(formula, law, drawLaw(law, 200, 0, SEED, 'fresh')), seconds };
}

for (const set of LAWS.split(',')) {
  const all = readLaws(set.includes('.') ? set : `bench/regression/laws-${set}.jsonl`);
  const laws = all.filter(({ name }) => !ONLY || ONLY.split(',').includes(name));
  for (const noise of NOISE.split(',').map(Number)) {
    const attempts = laws.map((law) => (WHOLE ? attemptWhole : attempt)(law, noise));
    const found = attempts.filter(({ isFound }) => isFound).length;
    printRow(
      `${set.replace(/.*\//, '')}, noise ${100 * noise}%`,
      `${found} of ${laws.length}`,
      `${figure((100 * found) / laws.length)}%`,
      `median ${figure(median(attempts.map(({ seconds }) => seconds)))} s`,
    );
  }
}
