import { Genome } from './genome.js';
import type { SearchKit } from './searches/search.js';

/** Applies the operators, then the size limit and repair. A child that fails either becomes its mother. */
export class Breeder {
  private readonly kit: SearchKit;
  private readonly crossed: Genome;

  constructor(kit: SearchKit) {
    this.kit = kit;
    this.crossed = Genome.withCapacity(kit.representation.maxSize);
  }

  breed(parents: readonly Genome[], select: () => number, child: Genome): void {
    const { random, settings, crossover } = this.kit;
    const mother = parents[select()];
    const { crossoverRate, mutationRate } = settings;
    // One draw decides both, independently: where it falls within its side of crossoverRate is uniform too.
    const draw = random.fraction();
    const crosses = draw < crossoverRate;
    const mutates = crosses
      ? draw < crossoverRate * mutationRate
      : 1 - draw <= (1 - crossoverRate) * mutationRate;
    if (!crosses) {
      if (mutates) this.mutate(mother, child);
      else child.copy(mother);
      return;
    }
    const crossed = mutates ? this.crossed : child;
    crossed.length = 0;
    crossover(mother, parents[select()], crossed);
    this.settle(crossed, mother);
    if (mutates) this.mutate(crossed, child);
  }

  mutate(parent: Genome, child: Genome): void {
    child.length = 0;
    this.kit.mutation(parent, child);
    this.settle(child, parent);
  }

  private settle(child: Genome, parent: Genome): void {
    if (child.overflows || !this.kit.representation.repair(child)) child.copy(parent);
  }
}
