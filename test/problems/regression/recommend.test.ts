import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/engine/random.js';
import { evaluate, variablesOf } from '../../../src/problems/regression/formula/formula.js';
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
    { setup, searched: setup, losses: lossesFor(setup, 'auto') },
  );
const columnsOf = ({ best }) => variablesOf(parseRpn(best.rpn)).sort().join('');

describe('the recommended formula', () => {
  it('is neither too short nor longer than the rows can support', () => {
    const setup = tableOf(40, (x, z, noise) => 2.5 * x + z + noise / 2);
    const { best } = choose(setup, ['2.9 x *', '2.5 x * z + 0.01 31 x * sin * + 0.001 x * z * -']);
    expect(best.expression).toMatch(/^2\.\d+ \* x \+ ([\d.]+ \* )?z$/);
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

  it('does not explode at a combination of usual inputs that no row has', () => {
    // The inputs rise together, so no row is near x = 1, z = 3.
    const setup = setupOf(200, (between) => {
      const [x, gap] = [between(1, 3), between(-0.2, 0.2)];
      return [x, x + gap, 2.5 * x + 0.05 * Math.exp(12 * gap) + between(-0.3, 0.3)];
    });
    const { best } = choose(setup, ['2.5 x * 0.05 12 z x - * exp * +', '1.7 x * 0.8 z * + 0.1 +']);
    const [value] = evaluate(parseRpn(best.rpn), (name) => Float64Array.of(name === 'x' ? 1 : 3), 1);
    expect(columnsOf({ best })).toBe('xz');
    expect(value).toBeLessThan(10);
  });

  it('takes the repeats of a setting for one witness', () => {
    const means = [0.3, -1.2, 0.8, 1.1, -0.4, 0.1, 1.5, 0.2, 0.9, 1.3];
    const rowsAt = (jitter) =>
      setupOf(200, (between, row) => [(row % 10) + jitter * row, 1, means[row % 10] + between(-0.05, 0.05)]);
    expect(columnsOf(choose(rowsAt(0), ['0.2 x * 0.3 -']))).toBe('');
    expect(columnsOf(choose(rowsAt(1e-6), ['0.2 x * 0.3 -']))).toBe('x');
  });

  it('sees a difference between only two settings', () => {
    const setup = setupOf(40, (between, row) => [row % 2, 1, 5 + 3 * (row % 2) + between(-1, 1)]);
    expect(columnsOf(choose(setup, ['3 x * 5 +']))).toBe('x');
  });

  it('does not chase an outlier', () => {
    const setup = setupOf(30, (between, row) => [row / 29, 1, (row === 29 ? 7 : 0) + between(-1, 1)]);
    expect(columnsOf(choose(setup, ['7 x 120.3 ^ *', '7 x 120.3 ^ * 0.1 +']))).toBe('');
  });

  it.each([
    ['relative', (value, noise) => value * Math.exp(noise / 3)],
    ['squared', (value, noise) => value + 2 * noise],
    ['squared', (value) => Number(value.toPrecision(7))],
  ])('is fitted by the %s loss where the errors are of that kind (%#)', (wanted, measured) => {
    const setup = setupOf(60, (between) => {
      const x = 10 ** between(0, 3);
      return [x, 1, measured(3.4 * x ** 0.75, between(-1, 1))];
    });
    const { loss, best, front } = choose(setup, ['3 x 0.8 ^ *', '0.6 x *', '0.6 x * 20 +']);
    expect(loss).toBe(wanted);
    expect(best.expression).toMatch(/^3\.\d+ \* x\^0\.7\d+$/);
    expect(front).toContain(best);
    expect(front.map(({ error }) => error)).toEqual(front.map(({ error }) => error).sort((a, b) => b - a));
  });
});
