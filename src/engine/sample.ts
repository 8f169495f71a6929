import type { GenerationSample } from './history.js';
import type { PopulationTable } from './population.js';
import { valueOfRank } from './quickselect.js';

// Samples feed charts, and full precision would double the size of a stored run.
function rounded(value: number, digits: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(digits));
}

export function sampleOf(
  population: PopulationTable,
  generation: number,
  evaluations: number,
): GenerationSample {
  const { size, errors, lengths, genomes } = population;
  const legalErrors = new Float64Array(size);
  let legal = 0;
  let best = Infinity;
  let genes = 0;
  let operations = 0;
  for (let index = 0; index < size; index++) {
    genes += genomes[index].length;
    const error = errors[index];
    if (error === Infinity) continue;
    legalErrors[legal++] = error;
    if (error < best) best = error;
    operations += lengths[index];
  }
  // A user's search may end with its population cleared.
  const members = Math.max(1, size);
  const middle = (members - 1) >> 1;
  return {
    generation,
    evaluations,
    bestError: legal > 0 ? rounded(best, 5) : null,
    medianError: legal > middle ? rounded(valueOfRank(legalErrors.subarray(0, legal), middle), 5) : null,
    size: rounded(genes / members, 3),
    length: legal > 0 ? rounded(operations / legal, 3) : null,
    diversity: rounded(population.findDuplicates().distinct / members, 2),
    illegalShare: rounded((size - legal) / members, 2),
  };
}
