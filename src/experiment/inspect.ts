import type { Birth, Lineage } from '../engine/lineage.js';
import type { PopulationTable } from '../engine/population.js';
import type { Assembly } from './assemble.js';

/** A program of a generation. */
export interface Member<Best> {
  /** In the form of a run's `best`. Null, like its error and operations, for an illegal program. */
  program: Best | null;
  error: number | null;
  operations: number | null;
  /** Genes in its genome, dead code included. */
  size: number;
  /** Whether another member behaves alike and is no worse. */
  duplicate: boolean;
}

/** A step on the mother's side of the best program's ancestry. */
export interface Ancestor<Best> extends Pick<Member<Best>, 'program' | 'error' | 'operations'> {
  evaluation: number;
  generation: number;
  /** What made it from the step before. */
  operators: string[];
  /** The other parent of a crossover. */
  father: Best | null;
}

export function membersOf<Best>(
  population: PopulationTable,
  { evaluator, representation }: Assembly<Best>,
): Member<Best>[] {
  const { isDuplicate } = population.findDuplicates();
  return population.genomes.slice(0, population.size).map((genome, member) => {
    const error = population.errors[member];
    const legal = error < Infinity;
    return {
      program: legal
        ? evaluator.scorer.describe(representation.express(genome), population.roots[member], error)
        : null,
      error: legal ? error : null,
      operations: legal ? population.lengths[member] : null,
      size: genome.length,
      duplicate: isDuplicate[member] === 1,
    };
  });
}

/** From the first ancestor to the best program itself. */
export function ancestryOf<Best>(lineage: Lineage, { evaluator }: Assembly<Best>): Ancestor<Best>[] {
  const line: Birth[] = [];
  for (let birth = lineage.best; birth; birth = birth.mother) line.push(birth);
  return line.reverse().map(({ evaluation, generation, operators, scored, father }) => {
    const program = evaluator.describe(scored);
    const [error, operations] = program === null ? [null, null] : [scored.error, scored.length];
    return {
      evaluation,
      generation,
      operators,
      program,
      error,
      operations,
      father: father ? evaluator.describe(father) : null,
    };
  });
}
