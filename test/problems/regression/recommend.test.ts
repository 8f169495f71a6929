import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/engine/random.js';
import { variablesOf } from '../../../src/problems/regression/formula/formula.js';
import { recommend } from '../../../src/problems/regression/recommend.js';
import { grammarOf, lossesFor } from '../../../src/problems/regression/setup.js';
import { parseRpn } from './formulas.js';

/** `draw` gives a row's x, z and target. */
function setupOf(rows, draw) {
  const random = new Random('rows');
  const between = (low, high) => low + (high - low) * random.fraction();
  const drawn = Array.from({ length: rows }, (_, row) => draw(between, row));
  const [x, z, target] = [0, 1, 2].map((column) => Float64Array.from(drawn, (values) => values[column]));
  const train = { names: ['x', 'z'], variables: ['x', 'z'], inputs: [x, z], targetName: 'y', target };
  return { ...grammarOf({}), train, test: null };
}

const tableOf = (rows, law) =>
  setupOf(rows, (between) => {
    const [x, z] = [between(1, 3), between(1, 3)];
    return [x, z, law(x, z, between(-1, 1))];
  });

const choose = (setup, rpns) =>
  recommend(
    rpns.map((rpn) => ({ rpn })),
    setup,
    lossesFor(setup, 'auto'),
  );
const columnsOf = ({ best }) => variablesOf(parseRpn(best.rpn)).sort().join('');

describe('the recommended formula', () => {
  it('is neither too short nor longer than the rows can support', () => {
    const setup = tableOf(40, (x, z, noise) => 2.5 * x + z + noise / 2);
    const { best } = choose(setup, ['2.9 x *', '2.5 x * z + 0.01 31 x * sin * + 0.001 x * z * -']);
    expect(best.expression).toMatch(/^2\.\d+ \* x \+ z$/);
  });

  it('has no pole among the data, unless nothing else comes near', () => {
    const rpns = ['z', 'z 0.01 x 2 - / +'];
    expect(
      columnsOf(
        choose(
          tableOf(200, (x, z, noise) => z + 0.01 / (x - 2) + noise / 5),
          rpns,
        ),
      ),
    ).toBe('z');
    expect(
      columnsOf(
        choose(
          tableOf(200, (x, z) => z + 0.01 / (x - 2)),
          rpns,
        ),
      ),
    ).toBe('xz');
  });
});
