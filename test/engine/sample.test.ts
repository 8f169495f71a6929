import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DuplicateFinder } from '../../src/engine/diversity.js';
import { Population } from '../../src/engine/population.js';
import { sampleOf } from '../../src/engine/sample.js';

it('samples the best and the median error that sorting gives', () => {
  const error = fc.oneof(fc.nat(5), fc.nat(1000), fc.constant(Infinity));
  fc.assert(
    fc.property(fc.array(error, { minLength: 1, maxLength: 60 }), (errors) => {
      const population = new Population(errors.length, 1);
      for (const each of errors) population.add(Float64Array.of(each, 0, 0, each));
      const sorted = errors.toSorted((a, b) => a - b).map((each) => (each < Infinity ? each : null));
      const sample = sampleOf(population, new DuplicateFinder(errors.length), {
        generation: 0,
        evaluations: 0,
      });
      expect(sample.slice(2, 4)).toEqual([sorted[0], sorted[(errors.length - 1) >> 1]]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
