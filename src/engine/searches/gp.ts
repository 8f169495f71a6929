import type { Generations, SearchContext } from './search.js';

/** Generational GP: the elites survive, children take the other places, and a stale run starts afresh. */
export function* geneticProgramming(context: SearchContext<{ elites: number }>): Generations {
  const shouldRestart = context.restartRule();
  let parents = context.createPopulation();
  context.fillWithRandom(parents);
  yield parents;

  for (let next = context.createPopulation(); ; next.clear()) {
    if (shouldRestart(parents)) {
      context.fillWithRandom(next);
    } else {
      const standings = context.standingsOf(parents);
      for (const elite of context.fittest(standings, context.options.elites)) {
        context.addSurvivor(next, parents, elite);
      }
      context.fillWithChildren(next, parents, context.selection(standings));
    }
    [parents, next] = [next, parents];
    yield parents;
  }
}
