import { expect, test } from 'vitest';
import { InputError } from '../../src/errors.js';
import { compile } from '../../src/library/compile.js';
import { evolve } from '../../src/library/evolve.js';

test('a compiled Boolean formula is wrong on as many rows as its error says', () => {
  const table = '0111010011010010';
  const gates = ['and', 'or', 'nand', 'nor', 'not', 'xor', 'if'];
  const problem = { type: 'boolean', gates, functions: ['even-parity-3', { table }] } as never;
  const options = { instance: `table-${table}`, exact: false, preset: 'textbook', population: 60 } as const;
  const [generation] = evolve(problem as { type: 'boolean'; functions: string }, options);
  const members = generation.population();
  expect(members).toHaveLength(60);
  for (const { program } of members) {
    const formula = compile(program.rpn, { type: 'boolean' });
    const isWrong = (output, row) =>
      formula(...[0, 1, 2, 3].map((bit) => (row >> bit) & 1)) !== (output === '1');
    expect([...table].filter(isWrong), program.rpn).toHaveLength(program.error);
  }
});

test('a regression benchmark is evolved, and its formula compiled', () => {
  const problem = { type: 'regression', data: 'nguyen-1' } as const;
  const { best } = evolve(problem, { exact: false }).result();
  expect(compile(best.rpn, problem)(0.5)).toBeCloseTo(0.5 + 0.25 + 0.125);
  expect(compile('x y -', { type: 'regression', data: 'nguyen-9' })(5, 2)).toBe(3);
  expect(compile('-1e-7 dry_mass sqrt *', { type: 'regression', variables: ['age', 'dry mass'] })(1, 4)).toBe(
    -2e-7,
  );
});

test.each([
  [() => evolve({ type: 'regression', data: { file: 'a.csv' } }), 'reads no file'],
  [() => evolve({ type: 'hash' } as never), 'Give any other to runExperiment'],
  [() => evolve({ type: 'boolean', function: 'majority-3' } as never), 'Did you mean "functions"?'],
  [() => evolve({ type: 'boolean', functions: 'majority-3' }, { instance: 'majority' }), 'no instance named'],
  [() => compile('a', { type: 'regression', data: { file: 'a.csv' } }), "variables: ['age', 'water']"],
  [() => compile('x0 y and', { type: 'boolean' }), '"y" (token 2)'],
])('call %# is refused', (call, cause) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(cause);
});
