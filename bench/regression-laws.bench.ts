// Laws with up to three variables and three constants, from 100 exact rows, in at most five seconds of CPU.
// Only the shapes of the first, second and fourth were used in tuning.

import { errorOf } from '../src/problems/regression/answer.js';
import { parseFormula } from '../src/problems/regression/formula/formula.js';
import { formulaText } from '../src/problems/regression/formula/notation.js';
import { DEFAULT_OPERATORS, OPERATORS } from '../src/problems/regression/formula/operators.js';
import { DEFAULT_MAX_SIZE, toleranceOf } from '../src/problems/regression/setup.js';
import { figure, printRow } from './measure.js';
import { law, lawData } from './regression/made-data.js';
import { cpuSeconds, median, searchFor, startSearch } from './regression/search.js';

const SECONDS = 5;
const SEEDS = 3;
const GRAMMAR = {
  operators: DEFAULT_OPERATORS,
  constants: 'fit',
  maxSize: DEFAULT_MAX_SIZE,
  test: null,
} as const;

const LAWS = [
  law('5.137 -1.291 x * exp * 0.4472 y * +', 0, 3, 2),
  law('12.61 x * 0.3185 x + /', 0.05, 4, 1),
  law('0.7213 x * y * 2.914 z + /', 0.5, 5, 3),
  law('3.482 0.4113 x 1.618 - / exp *', 2, 6, 1),
  law('2.006 x y / sqrt * 0.3317 z * -', 0.5, 8, 3),
  law('4.669 1.414 x * y + sin *', 0, 4, 2),
  law('1.732 x 0.5772 + log * 2.236 y / +', 0.5, 6, 2),
  law('7.389 1 0.2718 x x * * + /', -5, 5, 1),
  law('9.81 x * 1 -0.693 y * exp - *', 0.2, 5, 2),
  law('0.866 x * -2.303 y * z / exp *', 1, 4, 3),
];

printRow('law', 'short and exact', 'median seconds', 'evaluations');
for (const each of LAWS) {
  const size = each.rpn.split(' ').length;
  const fresh = lawData(each, 1000, 'fresh');
  const runs = Array.from({ length: SEEDS }, (_, seed) => {
    const train = lawData(each, 100, `rows ${seed}`);
    const started = cpuSeconds();
    const run = startSearch({ ...GRAMMAR, train }, String(seed));
    let [judged, isFound] = [run.lastImprovement, false];
    searchFor(run, SECONDS, () => {
      const best = run.bestError <= toleranceOf(train) && judged !== run.lastImprovement ? run.best : null;
      judged = run.lastImprovement;
      // Ten digits on fresh points leave no constant wrong in its fifth.
      isFound =
        best !== null &&
        best.size <= size &&
        errorOf(parseFormula(best.rpn, OPERATORS), fresh) <= toleranceOf(fresh);
      return isFound;
    });
    return { isFound, seconds: cpuSeconds() - started, evaluations: run.evaluations };
  });
  printRow(
    formulaText(parseFormula(each.rpn, OPERATORS)),
    `${runs.filter(({ isFound }) => isFound).length} of ${SEEDS}`,
    figure(median(runs.map(({ seconds }) => seconds))),
    figure(median(runs.map(({ evaluations }) => evaluations))),
  );
}
