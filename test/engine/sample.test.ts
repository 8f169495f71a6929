import fc from 'fast-check';
import { expect, it } from 'vitest';
import { nextSampledGeneration, recordSample, sampleOf } from '../../src/engine/history.js';
import { PopulationTable } from '../../src/engine/population.js';

it('keeps every generation of a short run, and few of a long one', () => {
  const keptOf = (last) => {
    const history = { improvements: [], generations: [] };
    for (let generation = 0; generation < last; generation = nextSampledGeneration(generation))
      recordSample(history, { generation });
    recordSample(history, { generation: last });
    return history.generations.map(([generation]) => generation);
  };
  expect(keptOf(50)).toEqual([...Array(51).keys()]);
  expect(keptOf(70)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 13, 17, 22, 29, 38, 49, 64, 70]);
  expect(keptOf(1e6)).toHaveLength(28);
});

it('samples the best and the median error that sorting gives', () => {
  const error = fc.oneof(fc.nat(5), fc.nat(1000), fc.constant(Infinity));
  fc.assert(
    fc.property(fc.array(error, { minLength: 1, maxLength: 60 }), (errors) => {
      const population = new PopulationTable(errors.length, { maxSize: 1 });
      for (const each of errors) population.admit(Float64Array.of(each, 0, 0, each));
      const sorted = errors.toSorted((a, b) => a - b).map((each) => (each < Infinity ? each : null));
      const { bestError, medianError } = sampleOf(population, 0, 0);
      expect([bestError, medianError]).toEqual([sorted[0], sorted[(errors.length - 1) >> 1]]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
