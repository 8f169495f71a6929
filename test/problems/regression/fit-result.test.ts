import { expect, test } from 'vitest';
import { resultOf } from '../../../src/problems/regression/fit-result.js';
import { grammarOf } from '../../../src/problems/regression/setup.js';

test('a square that only the exact solver found is printed as a power', () => {
  const x = Float64Array.of(1, 2, 3, 4, 5, 6, 7, 8);
  const train = { names: ['x'], variables: ['x'], inputs: [x], targetName: 'y', target: x.map((v) => v * v) };
  const truth = { provenFront: [{ rpn: 'x x *' }], provenUpTo: 1 };
  const setup = { ...grammarOf({}), train, test: null };
  const { best, front } = resultOf({ setup, searched: setup, losses: ['squared'] }, { fronts: [], truth });
  expect(best).toMatchObject({ expression: 'x^2', proven: true });
  expect(front.map(({ expression }) => expression)).not.toContain('x * x');
});
