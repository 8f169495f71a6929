import type { DuplicateFinder } from './diversity.js';
import type { GenerationSample } from './history.js';
import type { Population } from './population.js';

// Samples feed charts, and full precision would double the size of a stored run.
function rounded(value: number, digits: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(digits));
}

/** The value of that rank, by quickselect: sorting would take a twentieth of a textbook run. It overwrites `values`. */
function valueOfRank(values: Float64Array, rank: number): number {
  let [count, wanted] = [values.length, rank];
  for (;;) {
    const pivot = values[count >> 1];
    let [lower, equal] = [0, 0];
    for (let index = 0; index < count; index++) {
      lower += +(values[index] < pivot);
      equal += +(values[index] === pivot);
    }
    if (wanted >= lower && wanted < lower + equal) return pivot;
    const side = wanted < lower ? -1 : 1;
    if (side > 0) wanted -= lower + equal;
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const value = values[index];
      values[kept] = value;
      kept += +(side * value > side * pivot);
    }
    count = kept;
  }
}

export function sampleOf(
  population: Population,
  duplicates: DuplicateFinder,
  { generation, evaluations }: { generation: number; evaluations: number },
): GenerationSample {
  const { size, fitness, genomes } = population;
  const legalErrors = new Float64Array(size);
  let legal = 0;
  let best = Infinity;
  let genes = 0;
  let operations = 0;
  for (let index = 0; index < size; index++) {
    genes += genomes[index].length;
    const error = fitness.errors[index];
    if (error === Infinity) continue;
    legalErrors[legal++] = error;
    if (error < best) best = error;
    operations += fitness.lengths[index];
  }
  const middle = (size - 1) >> 1;
  duplicates.demoteDuplicates(population);
  return [
    generation,
    evaluations,
    legal > 0 ? rounded(best, 5) : null,
    legal > middle ? rounded(valueOfRank(legalErrors.subarray(0, legal), middle), 5) : null,
    rounded(genes / size, 3),
    legal > 0 ? rounded(operations / legal, 3) : null,
    rounded(duplicates.distinct / size, 2),
    rounded((size - legal) / size, 2),
  ];
}
