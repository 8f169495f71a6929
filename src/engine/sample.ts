import type { DuplicateFinder } from './diversity.js';
import type { GenerationSample } from './history.js';
import type { Population } from './population.js';

// Samples feed charts, and full precision would double the size of a stored run.
function rounded(value: number, digits: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(digits));
}

function errorAt(legalErrors: Float64Array, rank: number): number | null {
  return rank < legalErrors.length ? rounded(legalErrors[rank], 5) : null;
}

export function sampleOf(
  population: Population,
  duplicates: DuplicateFinder,
  { generation, evaluations }: { generation: number; evaluations: number },
): GenerationSample {
  const { size, fitness, genomes } = population;
  const legalErrors = new Float64Array(size);
  let legal = 0;
  let genes = 0;
  let operations = 0;
  for (let index = 0; index < size; index++) {
    genes += genomes[index].length;
    const error = fitness.errors[index];
    if (error === Infinity) continue;
    legalErrors[legal++] = error;
    operations += fitness.lengths[index];
  }
  const sorted = legalErrors.subarray(0, legal).sort();
  duplicates.demoteDuplicates(population);
  return [
    generation,
    evaluations,
    errorAt(sorted, 0),
    errorAt(sorted, (size - 1) >> 1),
    rounded(genes / size, 3),
    legal > 0 ? rounded(operations / legal, 3) : null,
    rounded(duplicates.distinct / size, 2),
    rounded((size - legal) / size, 2),
  ];
}
