import type { OperatorContext } from '../../engine/operators.js';
import type { Population } from '../../engine/population.js';
import type { Generations, Search, SearchContext } from '../../engine/searches/search.js';
import type { Standings } from '../../engine/standings.js';
import { InputError } from '../../errors.js';
import {
  checkedCases,
  checkedStandings,
  checkPosition,
  checkWhole,
  frozenGenome,
  type OwnOperator,
} from './operators.js';

/** A search that scores nothing for this many generations would never use up its budget. */
const MAX_IDLE_GENERATIONS = 1000;

/** A user's search also gets what a user's operator does, to read and write genomes. */
export type OwnSearchContext<Options = Record<string, unknown>> = SearchContext<Options> &
  OperatorContext<Options>;

export type OwnSearch<Options = Record<string, unknown>> = (
  context: OwnSearchContext<Options>,
) => Generations;

/** Thrown through a search that asks for a score when the run is over, so that it need not check. */
class RunOver extends Error {}

/** Stands between one user's search and the engine, which it never gets hold of. */
class SearchGuard {
  /** The population that was scored into since the last generation, if any. */
  scoredInto: Population | undefined;
  private readonly populations: WeakMap<object, Population> = new WeakMap();

  constructor(private readonly engine: SearchContext<unknown>) {}

  /** The engine's population behind one that the search holds. */
  real(helper: string, given: Population): Population {
    const population = this.populations.get(given);
    if (population) return population;
    throw new Error(`${helper} takes a population from createPopulation`);
  }

  context(own: OwnOperator, maxCapacity: number): OwnSearchContext {
    const { engine } = this;
    const sizeFor = (helper: string, into: Population, size = into.capacity): number =>
      checkWhole(helper, 'a size', size, 0, into.capacity);
    return Object.freeze<OwnSearchContext>({
      ...own.context,
      populationSize: engine.populationSize,
      get finished() {
        return engine.finished;
      },
      get epoch() {
        return engine.epoch;
      },
      createPopulation: (capacity = engine.populationSize) =>
        this.view(
          engine.createPopulation(checkWhole('createPopulation', 'a capacity', capacity, 1, maxCapacity)),
        ),
      standingsOf: (population) => checkedStandings(engine.standingsOf(this.real('standingsOf', population))),
      selection: (standings) => engine.selection(this.ranked('selection', standings)),
      fittest: (standings, count) =>
        engine.fittest(
          this.ranked('fittest', standings),
          checkWhole('fittest', 'a count', count, 0, 2 ** 31),
        ),
      restartRule: () => {
        const rule = engine.restartRule();
        return (population) => rule(this.real('the restart rule', population));
      },
      addSuggestion: (into) => engine.addSuggestion(this.target('addSuggestion', into)),
      addRandom: (into) => engine.addRandom(this.target('addRandom', into)),
      addChild: (into, parents, select) =>
        engine.addChild(this.target('addChild', into), ...this.picking('addChild', parents, select)),
      addMutant: (into, parents, member) =>
        engine.addMutant(this.target('addMutant', into), ...this.member('addMutant', parents, member)),
      addSurvivor: (into, source, member) =>
        engine.addSurvivor(this.roomy('addSurvivor', into), ...this.member('addSurvivor', source, member)),
      addGenome: (into, genome) =>
        engine.addGenome(this.target('addGenome', into), own.checkedGenome(genome)),
      fillWithRandom: (into, size) =>
        engine.fillWithRandom(this.open('fillWithRandom', into), sizeFor('fillWithRandom', into, size)),
      fillWithChildren: (into, parents, select, size) =>
        engine.fillWithChildren(
          this.open('fillWithChildren', into),
          ...this.picking('fillWithChildren', parents, select),
          sizeFor('fillWithChildren', into, size),
        ),
    });
  }

  private view(population: Population): Population {
    const inUse = (column: ArrayLike<number>): ArrayLike<number> =>
      (column as Float64Array).subarray(0, population.size);
    const at = (helper: string, position: number): number => checkPosition(helper, position, population.size);
    const view: Population = Object.freeze<Population>({
      capacity: population.capacity,
      get size() {
        return population.size;
      },
      get errors() {
        return inUse(population.errors);
      },
      get lengths() {
        return inUse(population.lengths);
      },
      get keys() {
        return inUse(population.keys);
      },
      get cases() {
        return checkedCases(population);
      },
      isBetter: (index, other) => population.isBetter(at('isBetter', index), at('isBetter', other)),
      genomeOf: (member) => frozenGenome(population.genomeOf(at('genomeOf', member))),
      add: (source, member) => this.roomy('add', view).add(...this.member('add', source, member)),
      replace: (position, source, member) =>
        population.replace(at('replace', position), ...this.member('replace', source, member)),
      clear: () => population.clear(),
    });
    this.populations.set(view, population);
    return view;
  }

  /** For a call that scores. */
  private open(helper: string, into: Population): Population {
    const population = this.real(helper, into);
    if (this.engine.finished) throw new RunOver();
    this.scoredInto = population;
    return population;
  }

  private roomy(helper: string, into: Population): Population {
    const population = this.real(helper, into);
    if (population.size < population.capacity) return population;
    throw new Error(`${helper} needs room, and the population is full at ${population.capacity}`);
  }

  private target(helper: string, into: Population): Population {
    this.open(helper, into);
    return this.roomy(helper, into);
  }

  private member(helper: string, source: Population, member: number): [Population, number] {
    const population = this.real(helper, source);
    return [population, checkPosition(helper, member, population.size)];
  }

  private picking(helper: string, parents: Population, select: () => number): [Population, () => number] {
    const population = this.real(helper, parents);
    if (typeof select !== 'function') throw new Error(`${helper} takes a function that picks a parent`);
    return [population, () => checkPosition(`${helper}, from its parents,`, select(), population.size)];
  }

  /** A search may also rank by standings of its own making. */
  private ranked(helper: string, standings: Standings): Standings {
    if (standings?.size > 0) return this.populations.get(standings) ?? standings;
    throw new Error(`${helper} takes standings that have a member`);
  }
}

/** A user's search as the engine runs it: a mistake in it ends in a message that names it. */
export function guardedSearch(own: OwnOperator, maxCapacity: number): Search<unknown> {
  if (Object.prototype.toString.call(own.factory) !== '[object GeneratorFunction]') {
    throw new InputError(`${own.title} must be a generator: function* (context) { … yield population; }`);
  }
  return function* (engine): Generations {
    const guard = new SearchGuard(engine);
    const generations = (own.factory as Search)(guard.context(own, maxCapacity));
    let arrivals: readonly number[] | undefined;
    for (let begun = false, idle = 0; ; begun = true) {
      guard.scoredInto = undefined;
      let population: Population | undefined;
      try {
        const { done, value } = generations.next(arrivals);
        population = done ? undefined : guard.real('yield', value);
        idle = guard.scoredInto ? 0 : idle + 1;
        if (population?.size === 0) throw new Error('it yielded an empty population');
        if (idle > 0 && !begun) throw new Error('it scored nothing in its first generation');
        if (idle > MAX_IDLE_GENERATIONS)
          throw new Error(`it scored nothing for ${MAX_IDLE_GENERATIONS} generations`);
      } catch (error) {
        if (!(error instanceof RunOver)) throw own.failure(error);
      }
      if (!population) break;
      arrivals = yield population;
    }
    if (guard.scoredInto) yield guard.scoredInto;
  };
}

/** Gives types to a search of your own, and returns it as it is. */
export function defineSearch<Options = Record<string, unknown>>(
  search: OwnSearch<Options>,
): OwnSearch<Options> {
  return search;
}
