import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { toRpn } from '../../../src/engine/program-tree.js';
import { migrateRun } from '../../../src/experiment/migrate.js';
import { loadExperiment } from '../../../src/node/config/load.js';
import { runExperiment } from '../../../src/node/runners/run-experiment.js';
import { Polisher } from '../../../src/problems/regression/fitting/polisher.js';
import { parseFormula } from '../../../src/problems/regression/formula/formula.js';
import { DEFAULT_OPERATORS } from '../../../src/problems/regression/formula/operators.js';
import { setupOf } from '../../../src/problems/regression/instance.js';
import { regressionKind } from '../../../src/problems/regression/kind.js';
import { Predictor } from '../../../src/problems/regression/model.js';
import { grammarOf } from '../../../src/problems/regression/setup.js';
import { scratchFolder } from '../../support/cli.js';
import { writeIn } from '../../support/experiment.js';
import { warmCli } from '../../support/warm-cli.js';
import { dataOf } from './formulas.js';

const cli = warmCli();
const FIXTURES = 'test/fixtures/regression';
const EIGHT = ['+', '-', '*', '/', 'sin', 'cos', 'exp', 'log'];

async function operatorsByInstance(config: string) {
  const { experiment, instances } = await loadExperiment(config);
  return instances.map((instance) => [
    instance.id,
    setupOf(experiment.problem, instance, new Map()).operators,
  ]);
}

describe('an operator that is added later', () => {
  it('leaves the predictions of a released model alone, though its columns are called abs and max', async () => {
    const { stdout } = await cli(
      `predict ${FIXTURES}/model-86090c3.json ${FIXTURES}/operator-names.csv --json`,
    );
    const valuesIn = (text: string) =>
      text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).prediction);
    expect(valuesIn(stdout)).toEqual(valuesIn(readFileSync(`${FIXTURES}/predictions-86090c3.jsonl`, 'utf8')));
  });

  it("does not take the place of a model's variable", () => {
    // As if the model had been saved before there was a square root.
    const model = { inputs: ['sqrt'], variables: ['sqrt'], best: { rpn: 'sqrt 2 *' }, front: [] };
    expect([...new Predictor(model).predict([{ name: 'sqrt', values: Float64Array.of(9) }], 1)]).toEqual([
      18,
    ]);
  });

  it('leaves a column of its name a column where it is not in use', () => {
    const train = { ...dataOf(9, (x) => 2 * x), variables: ['^', 'abs'] };
    const polisher = new Polisher(train, grammarOf({ operators: ['*'] }), 9);
    expect(toRpn(polisher.polish(parseFormula('2.1 ^ *', ['*'])))).toBe('2 ^ *');
  });

  it('changes no stored experiment, released or new, when it joins the defaults', async () => {
    const folder = scratchFolder();
    const problem = { type: 'regression', data: ['nguyen-1', 'vladislavleva-8'], exact: false };
    const config = { repeats: 1, budget: { evaluations: 20 }, algorithms: [{ population: 10 }], problem };
    await runExperiment(writeIn(folder, 'new.json', config), {
      out: join(folder, 'out'),
      workers: 1,
      report: false,
    });
    const expected = (others: string[]) => [
      ['nguyen-1', EIGHT],
      ['vladislavleva-8', others],
    ];
    DEFAULT_OPERATORS.push('sin');
    try {
      expect(await operatorsByInstance(`${FIXTURES}/experiment-86090c3.json`)).toEqual(
        expected([...EIGHT, 'sqrt']),
      );
      expect(await operatorsByInstance(join(folder, 'out', 'experiment.json'))).toEqual(
        expected(DEFAULT_OPERATORS.slice(0, -1)),
      );
    } finally {
      DEFAULT_OPERATORS.pop();
    }
  });
});

it("keys the code on a released run's card by the file's own names", () => {
  const { best } = JSON.parse(readFileSync(`${FIXTURES}/model-86090c3.json`, 'utf8'));
  const run = migrateRun({ applications: 1, best });
  const { forms } = regressionKind
    .presenter({ type: 'regression', operators: DEFAULT_OPERATORS })
    .view(run.best);
  expect(forms[1].lines[0]).toContain('row["wet mass"]');
});
